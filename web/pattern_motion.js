// How a pattern moves, in doubles. Progress counts seconds, or in a loop runs from 0 to 1. Each layer of
// noise leaves its origin at a steady velocity, and the whole cells that it has crossed go into its key.

import {wrap} from "./runner.js";

const AXIS_KEYS = [0xe7fa3b9b, 0xd8392141, 0x5bd6ddff]; // the shader's NS_AXIS_KEYS
const BASES = ["simplex", "webgl", "perlin", "cellular"], WEBGL_CELLS = 289, CELL_PERIOD = 256;

const sum = ([x, y, z]) => x + y + z;
export const heading = turns => [Math.cos(2 * Math.PI * (turns % 1)), Math.sin(2 * Math.PI * (turns % 1))];
const floatBits = numbers => new Uint32Array(new Float32Array(numbers).buffer);

// One element of each array of the shader's Channel.
function layerAt(motion, row, progress) {
    const {loop, periodic, circle, shifts} = motion, basis = BASES[motion.bases[row]], frequencies = motion.frequencies[row];
    const sizes = motion.sizes[row], turns = motion.turns[row];
    const [cosine, sine] = heading(loop ? progress : 0);
    const travel = motion.velocities[row].map((velocity, axis) => velocity * progress + (shifts?.[row][axis] ?? 0));
    travel[0] -= frequencies[0] * (circle[0] * sine - circle[1] * (1 - cosine));
    travel[1] -= frequencies[1] * (circle[1] * sine + circle[0] * (1 - cosine));
    const isGrid = basis === "cellular"; // its z counts periods, which are all alike
    travel[2] /= isGrid ? CELL_PERIOD : 1;
    const skew = basis === "perlin" || isGrid ? 0 : sum(travel) / 3;
    const place = motion.insides[row].map((inside, axis) => inside + travel[axis] + skew);
    const cell = place.map(Math.floor), starts = [0, 0, 0];
    let key = motion.keys[row];
    for (let axis = 0; axis < (isGrid ? 2 : 3); axis++) {
        const steps = periodic && !isGrid ? 6 * cell[axis] - sum(cell) : cell[axis];
        if (sizes[axis] > 0)
            starts[axis] = wrap(motion.starts[row][axis] + steps, sizes[axis]);
        else if (basis === "webgl")
            key += wrap(steps, WEBGL_CELLS) << 10 * axis;
        else
            key += Math.imul(steps, AXIS_KEYS[axis]);
    }
    return {
        origins: [...floatBits(place.map((at, axis) => at - cell[axis])), key >>> 0],
        frequencies,
        sizes,
        starts,
        turns: [turns[0] * cosine, turns[1] * sine, turns[2]],
    };
}

export function motionValues(motion, seconds) {
    const {loop, channels} = motion;
    const progress = loop ? wrap(motion.phase + seconds % loop / loop, 1) : seconds;
    const [cosine, sine] = heading(progress);
    const values = {
        heading: heading(motion.rotation + motion.spin * progress),
        phases: motion.phases.map(([start, rate, a, b]) => wrap(start + rate * progress + a * sine + b * (1 - cosine), 1)),
    };
    motion.keys.forEach((_, row) => {
        const channel = Math.floor(row * channels / motion.keys.length);
        for (const [name, numbers] of Object.entries(layerAt(motion, row, progress)))
            (values[`u_settings.channels[${channel}].${name}`] ??= []).push(...numbers);
    });
    return values;
}
