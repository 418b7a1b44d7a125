export const drawEmpty = (runner, node) => runner.finish(node, {unused: 0});
