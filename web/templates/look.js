{{scripts}}
const LOOK = {
name: "{{id}}",
title: "{{name}}",
description: "{{summary}}",
hasAlpha: {{has_alpha}}, moves: {{moves}}, start: {{start}},
rows: {
{{rows}}},
offKeys: [{{off_keys}}],
movers: [{{movers}}],
pictures: [{{pictures}}],
pieces: [{{pieces}}],
graph: {{graph}},
createKeys: () => new Keys(LOOK),
createRunner: (gl, keys) => new Runner(gl, LOOK, keys),
};
addLook(LOOK);
