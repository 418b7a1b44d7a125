// As src/compose/displace_node.c.

const BASELINE = 1 / 256, SLOPE_RUN = 0.25;

export function drawDisplace(runner, node) {
    const {side, last} = runner, baseline = Math.max(Math.round(BASELINE * side), 1);
    return runner.finish(node, {
        u_lower: runner.pull(node.inputs[0]),
        u_own: runner.pull(node.inputs[1]),
        lower_corner: [0, 0],
        own_corner: [0, 0],
        last,
        reach: node.keys.layer1_displace * side,
        baseline,
        slope_scale: SLOPE_RUN * side / (2 * baseline),
    });
}
