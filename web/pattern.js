// A pattern. All its Settings are uniforms, as in src/scenes/pattern/pattern.c, and its
// layers of noise are shifted from where their steady motion has them.

import {keyedValue, nextKeyframe, sumWaves} from "./movers.js";
import {heading, motionValues} from "./pattern_motion.js";

// Between keyframes, a product of three is a polynomial of degree 9 at most, for which this rule is exact.
const GAUSS_LEGENDRE = [[0, 0.5688888888888889], ...[-1, 1].flatMap(sign =>
    [[sign * 0.5384693101056831, 0.4786286704993665], [sign * 0.9061798459386640, 0.2369268850561891]])];

// From second 0. `valueAt` is smooth between the keyframes of `factors`. `last` keeps the call before, so
// that a frame adds only its own step.
function integrate(valueAt, factors, seconds, last) {
    const end = Math.max(last.seconds, seconds), sign = Math.sign(seconds - last.seconds);
    for (let from = Math.min(last.seconds, seconds); from < end;) {
        const to = Math.min(end, ...factors.map(({keyframes}) => keyframes[nextKeyframe(keyframes, from)]?.[0] ?? end));
        const half = (to - from) / 2;
        for (const [place, weight] of GAUSS_LEGENDRE)
            last.area += sign * half * weight * valueAt(from + half * (1 + place));
        from = to;
    }
    last.seconds = seconds;
    return last.area;
}

// What has been added since second 0, beyond the steady motion: to the loop's phase, in loops; and through
// gained(), to the phase of any rate.
function gainsAt({keys, firstKeys, movers, motion, integrals}, seconds) {
    const find = (name, part = 0) => movers.find(mover => mover.name === name && mover.part === part) ??
        {value: [keys[name]].flat()[part], waves: [], keyframes: []};
    const waveArea = mover => sumWaves(mover, seconds).area - sumWaves(mover, 0).area;
    const speed = find("time_speed"), master = find("time_master"), steady = speed.value * master.value;
    const paceAt = second => keyedValue(speed, second) * keyedValue(master, second);
    const keyedArea = (label, valueAt, ...more) =>
        integrate(valueAt, [speed, master, ...more], seconds, integrals[label] ??= {seconds: 0, area: 0});

    const added = waveArea(speed) * master.value + waveArea(master) * speed.value +
        keyedArea("time", second => paceAt(second) - steady);
    const started = keys.time_start - firstKeys.time_start, length = steady * motion.loop;
    const time = !motion.loop ? started + added : keys.time_loop_mode ? started : 0; // a lattice has no start
    return {
        loops: keys.time_phase - firstKeys.time_phase + (length ? added / length : 0),
        gained(rateName, phaseName, part = 0, phasePart = part) {
            const rate = find(rateName, part), phaseOf = table => [table[phaseName]].flat()[phasePart];
            const excessAt = second => (keyedValue(rate, second) - rate.value) * paceAt(second);
            return phaseOf(keys) - phaseOf(firstKeys) + rate.value * time + waveArea(rate) * steady +
                keyedArea(rateName + part, excessAt, rate);
        },
    };
}

const CHANNEL_KEYS = ["pattern_red", "pattern_green", "pattern_blue"];

// As src/scenes/pattern/pattern_motion.c.
function shiftMotion(node, seconds) {
    const {motion, keys, firstKeys, tables, rates} = node, {loops, gained} = gainsAt(node, seconds);
    const offset = [0, 1].map(axis => gained("pattern_drift", "pattern_offset", axis));
    const points = CHANNEL_KEYS.slice(0, tables.spans.length / 2).map((name, channel) => [
        ...offset.map((moved, axis) => (keys[name][axis] - firstKeys[name][axis]) / 2 - moved),
        gained(name, "pattern_phase", 2, channel),
    ]);
    const cycled = gained("pattern_cycle", "pattern_cycle_phase");
    const sheared = gained("pattern_shear_rate", "pattern_shear_phase");
    const roamed = gained("pattern_spot_rate", "pattern_spot_phase");
    const shears = tables.shears.length / 4, pace = number => 0.7 + 0.6 * (number * 0.6180339887498949 % 1);
    const spotPace = number => pace(number % 2 ? number : 0); // across, spots move alike
    const phaseGain = number => number < shears ? (number % 2 ? -1 : 1) * pace(number) * sheared
                                                : spotPace(number - shears) * roamed;
    return {
        ...motion,
        phase: motion.phase + loops,
        rotation: motion.rotation + (keys.pattern_tile ? 0 : gained("pattern_spin", "pattern_rotation") / 360),
        phases: motion.phases.map(([start, ...rest], i) => [start + ([0, cycled][i] ?? phaseGain(i - 2)), ...rest]),
        shifts: motion.frequencies.map((frequencies, row) => {
            const scales = [...frequencies, rates[row % rates.length]];
            return points[Math.floor(row / rates.length) % points.length].map((moved, axis) => moved * scales[axis]);
        }),
    };
}

export function drawPattern(runner, node) {
    const {keys, firstKeys, tables} = node, {size, side, seconds} = runner, tiles = keys.pattern_tile;
    const values = motionValues(shiftMotion(node, seconds), seconds);
    const zoom = Math.max(keys.pattern_zoom, 1e-3), unit = tables.stretches[0] ? size : [side, side];
    const [cosine, sine] = values.heading.map(part => tiles ? part : part / zoom);
    const weights = Array.from({length: tables.octaves.length / 2}, (_, octave) => keys.noise_gain ** octave);
    const total = weights.reduce((a, b) => a + b);
    const finer = keys.pattern_shear_scale / firstKeys.pattern_shear_scale;
    const steeper = keys.pattern_shear / firstKeys.pattern_shear;
    return runner.finish(node, {
        ...tables,
        ...values,
        u_below: runner.pull(node.inputs[0]),
        octaves: weights.flatMap((weight, octave) => [tables.octaves[2 * octave], weight / total]),
        warp: keys.noise_warp,
        cell_smoothing: keys.noise_cell_smoothing,
        erosion: 0,
        spans: tiles ? tables.spans : tables.spans.map((_, i) => keys[CHANNEL_KEYS[i >> 1]][i % 2]),
        shears: tables.shears.map((number, i) => i % 4 < 2 ? number * finer : number * steeper / finer),
        middle: size.map((length, axis) => (length - 1) / 2 + (tiles ? 0 : keys.pattern_center[axis] * unit[axis])),
        placing: [cosine / unit[0], -sine / unit[0], sine / unit[1], cosine / unit[1]],
        grade: node.grade,
        size,
        contour_pixels: keys.pattern_contour_width * side / 1000,
        relief_pixels: keys.pattern_relief * side * zoom / 10,
        toward_light: heading(keys.pattern_light / 360),
    });
}
