#include "scenes/drape.h"

#include "base/basics.h"
#include "scenes/color.h"
#include "scenes/noise.h"
#include "scenes/pattern/pattern.h"

#include <string.h>

enum { LEAST_SIDE = 1024, MOST_SIDE = 4096 };

// A table in which the pattern scene finds the surface's keys as its own. The grade comes later, with the
// whole picture's.
static bool as_pattern(const Params *params, Params *pattern, Error *error) {
    bool ok = params_copy(pattern, params, error);
    for (int i = 0; ok && i < params->count; i++) {
        const Param *param = &params->items[i];
        const char *name = param->row->name;
        if (param->group == &NOISE_PARAMS || param->group == &PATTERN_PARAMS) {
            ok = params_set(pattern, i, params_value(params, "surface", name), error);
        } else if (param->group == &COLOR_PARAMS && strcmp(name, "gradient") != 0 &&
                   strcmp(name, "blend") != 0) {
            const ParamValue plain = param_default(param);
            ok = params_set(pattern, i, &plain, error);
        }
    }
    return ok;
}

bool drape_check(const Params *params, int *culprit, Error *error) {
    return pattern_check_basis(params, "surface", "surface", culprit, error);
}

bool drape_prepare(PassRunner *runner, const Params *params, bool *ready, Error *error) {
    Params pattern = {0};
    const bool ok = as_pattern(params, &pattern, error) &&
                    PATTERN_SCENE.prepare(runner, &pattern, GL_RGBA8, ready, error);
    params_free(&pattern);
    return ok;
}

bool drape_update(Drape *drape, PassRunner *runner, const Params *params, const Shot *shot, double shape,
                  Error *error) {
    const double side = clamp(min_int(shot->frame.width, shot->frame.height), LEAST_SIDE, MOST_SIDE);
    const int width = (int)ceil(side * fmin(shape, 1)), height = (int)ceil(side / fmax(shape, 1));
    const double moment[] = {
        shot->time, shot->loop.length, shot->loop.phase, params_number(params, "time", "loop"), width,
        height};
    uint64_t print =
        params_fingerprint(params, &COLOR_PARAMS, params_fingerprint(params, &SURFACE_NOISE_PARAMS, 0));
    print = params_fingerprint(params, &SURFACE_PATTERN_PARAMS, print);
    for (int i = 0; i < COUNT_OF(moment); i++)
        print = number_fingerprint(moment[i], print);
    if (print == drape->print)
        return true;

    const Shot flat = {
        .frame = {.width = width, .height = height, .piece = {.width = width, .height = height}},
        .time = shot->time,
        .loop = shot->loop,
        .target = &drape->target};
    Params pattern = {0};
    const bool ok = target_reserve_mipmapped(&drape->target, width, height, GL_RGBA8, error) &&
                    as_pattern(params, &pattern, error) && PATTERN_SCENE.draw(runner, &pattern, &flat, error);
    params_free(&pattern);
    if (ok)
        glGenerateTextureMipmap(drape->target.texture);
    drape->print = ok ? print : 0;
    return ok;
}
