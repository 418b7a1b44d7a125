// The members of Steps that src/compose/steps.c works out.

import {wrap} from "./runner.js";

const GRAIN_ANGLE = 0.55, GRAIN_FRAMES = 65536;

function grainFrame({grain_rate: rate, grain_phase: phase, time_loop: loop}, seconds) {
    const count = Math.max(Math.round(rate * loop), 1);
    const frames = loop && rate ? wrap(phase + count * (seconds / loop) + 1e-6, count)
                                : phase + rate * seconds;
    return Math.floor(wrap(frames, GRAIN_FRAMES) + 1e-6);
}

export function stepValues({size, side, last, seconds, look}, {keys, isOpaque, lastGrade}) {
    const background = keys._background, alpha = isOpaque ? 1 : background[3];
    const start = keys.vignette_radius ** 2, grainPixels = side * keys.grain_size;
    return {
        "u_steps.middle": last.map(pixel => pixel / 2),
        "u_steps.grade": lastGrade,
        background: [...background.slice(0, 3).map(channel => channel * alpha), alpha],
        cell_pixels: side * keys.halftone_size,
        to_corner: size.map(length => 2 / length ** 2),
        vignette_ramp: [start, 1 / (1 - start)],
        grain_axis: [Math.cos, Math.sin].map(part => part(GRAIN_ANGLE) / Math.max(grainPixels, 1)),
        grain_depth: keys.grain_strength * Math.min(grainPixels, 1),
        grain_frame: grainFrame(keys, look.start + seconds),
    };
}
