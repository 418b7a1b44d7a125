// Waves and keyframes, as src/engine/modulation.c and keying.c have them. Seconds are the page's.
//
// A mover is one number that moves. Without a `layer`, all layers share it. A keyframe is a second, a value and
// the curve into it. One that `isRelative` moves on from the value that the page starts with.

import {wrap} from "./runner.js";

// Each gives a height from -1 to 1 after x periods, and the area under it. A loop has `repeats` periods.
const centered = x => wrap(x + 0.5, 1) - 0.5;
const SHAPES = {
    sine(x) {
        const angle = 2 * Math.PI * wrap(x, 1);
        return [Math.sin(angle), -Math.cos(angle) / (2 * Math.PI)];
    },
    triangle(x) {
        const fromTop = centered(x - 0.25);
        return [1 - 4 * Math.abs(fromTop), fromTop * (1 - 2 * Math.abs(fromTop))];
    },
    saw: x => [2 * centered(x), centered(x) ** 2],
    square: x => [centered(x) >= 0 ? 1 : -1, Math.abs(centered(x))],
    noise: (x, repeats) => [[0.618034, 0.45], [1, 0.35], [2.414214, 0.2]].reduce((total, [free, share], i) => {
        const frequency = repeats ? Math.max(Math.round(free * repeats), 1) / repeats : free;
        const [height, area] = SHAPES.sine((x + 0.37 * i) * frequency);
        return [total[0] + share * height, total[1] + share * area / frequency];
    }, [0, 0]),
};
const CURVES = [x => x, x => x * x * (3 - 2 * x), () => 0];

export function sumWaves({waves}, seconds) {
    const total = {height: 0, area: 0};
    for (const {shape, period, depth, phase, loop, start} of waves) {
        const repeats = loop && Math.max(Math.round(loop / period), 1), length = loop ? loop / repeats : period;
        const [height, area] = SHAPES[shape](phase + (start + seconds) / length, repeats);
        total.height += depth * height;
        total.area += depth * length * area;
    }
    return total;
}

// The place of the first that is after this second, or their count.
export function nextKeyframe(keyframes, seconds) {
    let low = 0, high = keyframes.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        [low, high] = keyframes[middle][0] <= seconds ? [middle + 1, high] : [low, middle];
    }
    return low;
}

export function keyedValue({keyframes, value}, seconds) {
    const place = nextKeyframe(keyframes, seconds), from = keyframes[place - 1], to = keyframes[place];
    if (!from || !to)
        return (from ?? to)?.[1] ?? value;
    return from[1] + (to[1] - from[1]) * CURVES[to[2]]((seconds - from[0]) / (to[0] - from[0]));
}

// The matrix of src/scenes/color.c, by columns.
function foldGrade(matrix, degrees, saturation, brightness) {
    const LUMA = [0.213, 0.715, 0.072];
    const QUARTER_TURN = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];
    const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2], angle = degrees * Math.PI / 180;
    const chroma = (color, scale, turn) => color.map((own, row) =>
        dot(LUMA, color) * (1 - scale) + own * scale + turn * dot(QUARTER_TURN[row], color));
    return [0, 1, 2].flatMap(column => {
        const color = [0, 3, 6].map(row => matrix[row + column] * brightness);
        return chroma(chroma(color, Math.cos(angle), Math.sin(angle)), saturation, 0);
    });
}

// The node with the keys of this second. Those of the first stay in `firstKeys`. A rate keeps its value, since
// it moves its phase instead.
export function applyMovers(node, movers, seconds) {
    const keys = {...node.keys};
    for (const mover of movers.filter(({name, isRate}) => name in keys && !isRate)) {
        const {name, part, low, high} = mover, numbers = [keys[name]].flat();
        const limit = number => Math.min(Math.max(number, low), high);
        const at = second => keyedValue(mover, second) + sumWaves(mover, second).height;
        numbers[part] = limit(at(seconds) + (mover.isRelative ? numbers[part] - limit(at(0)) : 0));
        keys[name] = numbers.length > 1 ? numbers : numbers[0];
    }
    const grade = foldGrade(keys.color_matrix, keys.color_hue, keys.color_saturation, keys.color_brightness);
    const lastGrade = foldGrade(keys.grade_matrix, keys.grade_hue, keys.grade_saturation, keys.grade_brightness);
    return {...node, movers, firstKeys: node.keys, keys, grade, lastGrade};
}
