// The terrain scene at 1080p.
#include "bench.h"

#include "base/basics.h"
#include "base/path.h"
#include "noise_candidates.h"
#include "params/row.h"

#include <stddef.h>
#include <stdio.h>

static const Work FRAME = {1920, 1080, 0};

// 401 by 401 vertices unless changed, with sky, clouds, water and shadows, filling two thirds of the picture.
#define LAND(...)                                                                                            \
    ((Ours){.preset = "/dev/null",                                                                           \
            .assignments =                                                                                   \
                PARAM_WORDS("scene=terrain", "noise.octaves=8", "water.level=10", "camera.antialias=off",    \
                            "orbit.elevation=18", "orbit.distance=0.6", __VA_ARGS__)})

// This density leaves just over 50,000 on the dry part of the land.
#define PINES(...)                                                                                           \
    LAND("pine.density=0.374", "pine.threshold=0", "pine.heights=0 30", "pine.slopes=0 90", "pine.size=3",   \
         __VA_ARGS__)

bool bench_terrain(const Bench *bench, Error *error) {
    enum { BARE = 1, FOREST = 3 };
    Comparison comparison = {0};
    const bool ok =
        enter_rival(&comparison, "webgl-noise", FRAME, bench->webgl_noise, error) &&
        enter_ours(&comparison, "the bare land", FRAME, LAND(NULL), (Candidate){.most_time = 8}, error) &&
        enter_ours(&comparison, "island, antialiased and forested", FRAME, (Ours){.preset = "island"},
                   (Candidate){.most_time = 20}, error) &&
        enter_ours(&comparison, "50,000 trees", FRAME, PINES(NULL),
                   (Candidate){.against = BARE, .most_time = 3}, error) &&
        enter_ours(&comparison, "the same with cards", FRAME, PINES("terrain.tree_cards=40"),
                   (Candidate){.against = FOREST, .most_time = 1}, error) &&
        enter_ours(&comparison, "4097 x 4097 vertices", FRAME,
                   LAND("terrain.vertices=4097", "terrain.spacing=0.09765625"),
                   (Candidate){.against = BARE, .most_time = 3}, error) &&
        // Drift makes heights, normals and shadows anew for each frame, as a moved slider does.
        enter_ours(&comparison, "a frame that recomputes the land", FRAME, LAND("terrain.drift=1"),
                   (Candidate){.against = BARE, .most_time = 2}, error) &&
        comparison_run(&comparison, "Terrain at 1920 x 1080", divide_up(bench->rounds, 2), error);
    comparison_free(&comparison);
    char path[PATH_MAX];
    Usage usage;
    if (!ok || !path_format(path, error, "%s/land.png", bench->scratch) ||
        !run_program(PARAM_WORDS(OUR_PROGRAM, "render", "island", "--set", "terrain.vertices=4097", "--set",
                                 "terrain.spacing=0.09765625", "-o", path),
                     &usage, error))
        return false;
    printf("\nThe island with 4097 x 4097 vertices peaks at %.0f MB; at most 1000: %s\n",
           usage.peak_megabytes, verdict(usage.peak_megabytes < 1000));
    return true;
}
