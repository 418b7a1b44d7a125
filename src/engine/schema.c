#include "engine/schema.h"

#include "base/basics.h"
#include "compose/finish_params.h"
#include "compose/layer_params.h"
#include "compose/time_wrap.h"
#include "engine/clock.h"
#include "params/sound_rows.h"
#include "params/tracks.h"
#include "params/waves.h"
#include "scenes/color.h"
#include "scenes/empty.h"
#include "scenes/noise.h"
#include "scenes/scene_list.h"

static bool add_layer_rows(Params *params, Error *error) {
    unsigned drawn = 0;
    for (int i = 0; scene_at(i); i++)
        drawn |= scene_at(i) == &EMPTY_SCENE ? 0 : 1U << i;
    bool ok = params_add(params, &SCENE_PARAMS, EVERY_SCENE, error) &&
              params_add(params, &LAYER_PARAMS, drawn, error) &&
              params_add(params, &BLEND_PARAMS, drawn, error) &&
              params_add(params, &CLOCK_PARAMS, EVERY_SCENE, error) &&
              params_add(params, &LOOP_MODE_PARAMS, EVERY_SCENE, error) &&
              params_add(params, &TIME_WRAP_PARAMS, EVERY_SCENE, error);
    for (int i = 0; ok && scene_at(i); i++)
        ok = !scene_at(i)->has_noise || params_add(params, &NOISE_PARAMS, 1U << i, error);
    for (int i = 0; scene_at(i); i++)
        for (const ParamGroup *const *group = scene_at(i)->groups; ok && *group; group++)
            ok = params_add(params, *group, 1U << i, error);
    ok = ok && params_add(params, &COLOR_PARAMS, EVERY_SCENE, error);
    params->layer_rows = params->count;
    return ok;
}

static bool add_shared_rows(Params *params, Error *error) {
    static const ParamGroup *const GROUPS[] = {
        &BACKGROUND_PARAMS, &SHARED_CLOCK_PARAMS, &GRADE_PARAMS,     &BLOOM_PARAMS,
        &HALFTONE_PARAMS,   &VIGNETTE_PARAMS,     &GRAIN_PARAMS,     &EFFECT_PARAMS[0],
        &EFFECT_PARAMS[1],  &EFFECT_PARAMS[2],    &EFFECT_PARAMS[3], &TRANSITION_PARAMS,
        &AUDIO_PARAMS,      &TEMPO_PARAMS,        &WAVE_PARAMS,      &KEYFRAME_PARAMS};
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(GROUPS); i++)
        ok = params_add(params, GROUPS[i], EVERY_SCENE, error);
    params->shared_rows = params->count - params->layer_rows;
    return ok;
}

bool schema_defaults(Params *params, Error *error) {
    enum { AMPLE_ROWS = 1024 }; // so that the table is not moved for each group
    if (params_set_capacity(params, AMPLE_ROWS, error) && add_layer_rows(params, error) &&
        add_shared_rows(params, error) && params_set_capacity(params, params->count, error) &&
        params_resolve_keys(params, error))
        return true;
    params_free(params);
    return false;
}
