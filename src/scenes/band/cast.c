#include "scenes/band/cast.h"

#include <stdlib.h>

static const char *path_of(const Params *params, const char *name) {
    return params_value(params, "walker", name)->path;
}

static Gait *gait_of(const Model *model, const Params *params, Error *error) {
    const char *motion = path_of(params, "motion");
    const double *frames = params_numbers(params, "walker", "frames");
    const GaitRecipe recipe = {motion[0] ? motion : NULL, frames[0], frames[1],
                               !params_choice(params, "walker", "ik")};
    Gait *gait = gait_create(model, &recipe, error);
    if (!gait)
        error_prefix(error, "walker.motion: ");
    return gait;
}

static void destroy(Puppet *puppet) {
    if (puppet)
        puppet_free(puppet);
    free(puppet);
}

static Puppet *puppet_of(const Params *params, Error *error) {
    Puppet *puppet = calloc(1, sizeof *puppet);
    if (puppet ? puppet_load(puppet, path_of(params, "model"), error) : FAIL_MEMORY(error))
        return puppet;
    error_prefix(error, "walker.model: ");
    destroy(puppet);
    return NULL;
}

bool cast_update(Cast *cast, const Params *params, Error *error) {
    const double *frames = params_numbers(params, "walker", "frames");
    const uint64_t model_print = text_fingerprint(path_of(params, "model"), 1);
    uint64_t gait_print = text_fingerprint(path_of(params, "motion"), model_print);
    gait_print = number_fingerprint(frames[0], number_fingerprint(frames[1], gait_print));
    gait_print = number_fingerprint(params_number(params, "walker", "ik"), gait_print);
    if (gait_print == cast->gait_print)
        return true;

    Puppet *puppet = model_print == cast->model_print ? cast->puppet : puppet_of(params, error);
    Gait *gait = puppet ? gait_of(&puppet->model, params, error) : NULL;
    if (gait)
        gait_destroy(cast->gait);
    if (puppet != cast->puppet)
        destroy(gait ? cast->puppet : puppet);
    if (gait)
        *cast = (Cast){puppet, gait, model_print, gait_print};
    return gait != NULL;
}

void cast_free(Cast *cast) {
    gait_destroy(cast->gait);
    destroy(cast->puppet);
    *cast = (Cast){0};
}

bool cast_check_files(const Params *params, int *culprit, Text *warnings, Error *error) {
    const char *path = path_of(params, "model");
    Model model = {0};
    *culprit = params_index(params, "walker", "model");
    if (!(path[0] ? model_load(&model, path, error) : model_built_in(&model, error))) {
        error_prefix(error, "walker.model: ");
        return false;
    }
    puppet_check_textures(&model);
    text_add(warnings, text_string(&model.warnings));
    *culprit = params_index(params, "walker", "motion");
    Gait *gait = gait_of(&model, params, error);
    gait_destroy(gait);
    model_free(&model);
    return gait != NULL;
}
