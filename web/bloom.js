// As src/compose/bloom_node.c, for a picture that is drawn whole.

const GLOW_ROWS = 270, GLOW_MOST_SIDE = 4000, MOST_LEVELS = 10, GLOW_OCTAVES = 4;

// Up to the last level that has any weight, and at least two.
function weighLevels(radiusTexels) {
    const top = Math.min(Math.log2(radiusTexels / 3), MOST_LEVELS - 0.5);
    const weights = Array.from({length: MOST_LEVELS}, (_, level) => {
        const low = level ? Math.max(level - 0.5, top - GLOW_OCTAVES) : top - GLOW_OCTAVES;
        return Math.max(Math.min(level + 0.5, top) - low, 0) / GLOW_OCTAVES;
    });
    while (weights.length > 2 && weights[weights.length - 1] === 0)
        weights.pop();
    return weights;
}

// The weighted sum of a level and those below it, at its texels or at their corners. The level goes back to the pool.
function sumLevels(runner, [down, up, last], level, [weight, ...rest], atCorners = false) {
    const blur = (shader, coarser, size) => runner.run(shader, {
        u_level: level,
        u_coarser: coarser,
        level_texel: level.size.map(length => 1 / length),
        coarser_texel: coarser.size.map(length => 1 / length),
        weights: [weight, rest.length > 1 ? 1 : rest[0]],
    }, runner.take("light", size));
    const halved = blur(down, level, level.size.map(length => Math.ceil(length / 2)));
    const coarser = rest.length > 1 ? sumLevels(runner, [down, up], halved, rest) : halved;
    const total = blur(atCorners ? last : up, coarser, level.size.map(length => length + atCorners));
    runner.give([level, coarser]);
    return total;
}

export function drawBloom(runner, node) {
    const {size, side, last} = runner, [, extract, ...blurs] = node.shaders;
    const step = Math.max(Math.round(side / GLOW_ROWS), Math.ceil(Math.max(...size) / GLOW_MOST_SIDE));
    const source = {u_picture: runner.pull(node.inputs[0]), corner: [0, 0]};
    const base = runner.take("light", size.map(length => Math.ceil(length / step)));
    runner.run(extract, {...node.keys, ...source, last, step}, base);
    return runner.finish(node, {
        ...source,
        u_glow: sumLevels(runner, blurs, base, weighLevels(node.keys.bloom_radius * side / step), true),
        glow_pixel: [1 / step, 1 / step],
    });
}
