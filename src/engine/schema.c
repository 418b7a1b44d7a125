#include "engine/schema.h"

#include "engine/clock.h"
#include "scenes/color.h"
#include "scenes/noise.h"
#include "scenes/scene.h"

bool schema_defaults(Params *params, Error *error) {
    bool ok = params_add(params, &SCENE_PARAMS, error) && params_add(params, &CLOCK_PARAMS, error) &&
              params_add(params, &NOISE_PARAMS, error);
    for (int i = 0; ok && scene_at(i); i++)
        ok = params_add(params, scene_at(i)->params, error);
    if (ok && params_add(params, &COLOR_PARAMS, error))
        return true;
    params_free(params);
    return false;
}
