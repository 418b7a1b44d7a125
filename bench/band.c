// The band scene, and the characters that walk on it.
#include "bench.h"

#include "base/basics.h"
#include "base/path.h"
#include "drawers.h"
#include "model/gait.h"
#include "params/row.h"

#include <stdio.h>
#include <stdlib.h>

static const Work FRAME = {1920, 1080, 0};

typedef struct {
    Model model;
    Gait *gait;
} Poser;

static bool pose(void *state, double time, Error *error) {
    return gait_pose(((Poser *)state)->gait, time).is_visible || FAIL(error, "is not to be seen");
}

static bool load(void *path, double time, Error *error) {
    (void)time;
    Model model = {0};
    const bool ok = model_load(&model, path, error);
    model_free(&model);
    return ok;
}

#define CROWD(count) ((Ours){.preset = "mobius", .assignments = PARAM_WORDS("walker.count=" #count)})

bool bench_band(const Bench *bench, Error *error) {
    enum { MOBIUS = 1, SIXTEEN };
    char path[PATH_MAX];
    Poser poser = {0};
    Race race = {0};
    const bool ok =
        path_format(path, error, "%s/large.pmx", bench->scratch) && large_model_write(path, error) &&
        model_load(&poser.model, path, error) &&
        (poser.gait = gait_create(&poser.model, &(GaitRecipe){0}, error)) &&
        enter_rival(&race, "webgl-noise", FRAME, bench->webgl_noise, error) &&
        enter_ours(&race, "mobius", FRAME, CROWD(1), (Contestant){.most_time = 4}, error) &&
        enter_ours(&race, "16 walkers", FRAME, CROWD(16), (Contestant){.against = MOBIUS, .most_time = 16},
                   error) &&
        enter_ours(&race, "64 walkers", FRAME, CROWD(64), (Contestant){.against = SIXTEEN, .most_time = 4},
                   error) &&
        race_enter(&race, (Contestant){.state = &poser, .run = pose, .against = MOBIUS, .most_time = 0.05},
                   "a pose of 300 bones with IK", error) &&
        race_run(&race, "The band at 1920 x 1080", divide_up(bench->rounds, 2), error);
    race_free(&race);
    gait_destroy(poser.gait);
    model_free(&poser.model);
    const bool loaded =
        ok &&
        enter_command(&race, "start-up (info)", PARAM_WORDS(OUR_PROGRAM, "info"), (Contestant){0}, error) &&
        race_enter(&race, (Contestant){.state = path, .run = load, .most_time = 2}, "reading 50,000 vertices",
                   error) &&
        race_run(&race, "Loading a model", bench->rounds, error);
    race_free(&race);
    return loaded;
}
