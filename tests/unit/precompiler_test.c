// The player's picture with a precompiler, which the test can hold up.
#include "support.h"

#include "gpu/headless.h"
#include "gpu/readback.h"
#include "player/picture.h"
#include "scenes/terrain/land_maps.h"
#include "scenes/terrain/rivers.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 24, HEIGHT = 16, BYTES = 4 * WIDTH * HEIGHT };

typedef struct {
    Headless *context, *spare;
    pthread_mutex_t hold; // the precompiler gets its context only when this is free
    Picture picture;
    Params first;
    double seconds;
} Stage;

static bool use_when_free(void *state, bool is_current) {
    Stage *stage = state;
    pthread_mutex_lock(&stage->hold);
    pthread_mutex_unlock(&stage->hold);
    return headless_use(stage->spare, is_current);
}

static void start_precompiler(Stage *stage) {
    assert_non_null(stage->picture.precompiler = precompiler_create((SpareContext){stage, use_when_free}));
}

static PictureChange update(Stage *stage, const Params *params, int bank) {
    usleep(2000);
    return picture_update(&stage->picture, &(PictureRequest){params, stage->seconds += 0.01, 0.01, WIDTH,
                                                             HEIGHT, .bank = bank});
}

static PictureChange arrive(Stage *stage, const Params *params, int bank) {
    PictureChange change;
    do
        change = update(stage, params, bank);
    while (stage->picture.is_waiting);
    return change;
}

static int built(const Stage *stage) {
    return program_cache_built(renderer_runner(stage->picture.renderer)->programs);
}

static void assert_shows(const Stage *stage, const Params *params) {
    unsigned char played[BYTES], wanted[BYTES];
    const Frame frame = {stage->seconds, WIDTH, .height = HEIGHT};
    Texture target = {0};
    Renderer *fresh = NULL;
    MUST(fresh = renderer_create(PATH_FRAGMENT, &error));
    MUST(texture_reserve(&target, (TextureDesc){WIDTH, HEIGHT, .format = FORMAT_RGBA8}, &error));
    MUST(renderer_draw(fresh, params, &frame, &target, &error));
    MUST(texture_read(&target, frame_whole(&frame), WIDTH, wanted, &error));
    MUST(texture_read(&stage->picture.target, frame_whole(&frame), WIDTH, played, &error));
    assert_memory_equal(played, wanted, BYTES);
    texture_free(&target);
    renderer_destroy(fresh);
}

static void the_old_look_plays_on_and_nothing_compiles_until_the_precompiler_is_done(void **state) {
    Stage *stage = *state;
    Params skipped = PARAMS_WITH("noise.octaves=3"), next = PARAMS_WITH("noise.octaves=2");
    PictureChange changes[2];
    const int before = built(stage);
    pthread_mutex_lock(&stage->hold);
    start_precompiler(stage);
    changes[0] = update(stage, &skipped, 0);
    changes[1] = update(stage, &next, 0);
    pthread_mutex_unlock(&stage->hold);
    assert_true(changes[0] == PICTURE_NEW && changes[1] == PICTURE_NEW && stage->picture.is_waiting);
    assert_int_equal(built(stage), before);
    assert_shows(stage, &stage->first);

    assert_int_equal(arrive(stage, &next, 0), PICTURE_NEW);
    assert_shows(stage, &next);
    params_free(&skipped);
    params_free(&next);
}

// Each step ends at its first checkpoint. Returns how many there were.
static int warm(Stage *stage, const Params *look, double seconds) {
    WarmUp warm_up = {0};
    int drawing_steps = 0;
    while (!picture_warm(&stage->picture, &warm_up, (FadeSource){look, seconds, .bank = 1})) {
        drawing_steps += warm_up.drawn.count > 0;
        usleep(warm_up.drawn.count ? 0 : 2000);
    }
    return drawing_steps;
}

static void assert_is_whole_after_steps(Stage *stage, Params land, int least_steps) {
    start_precompiler(stage);
    assert_in_range(warm(stage, &land, stage->seconds), least_steps, INT_MAX);
    const int before = built(stage);
    assert_int_equal(update(stage, &land, 1), PICTURE_NEW);
    assert_false(stage->picture.is_waiting);
    assert_int_equal(built(stage), before);
    assert_shows(stage, &land);
    params_free(&land);
}

#define LAND "scene=terrain", "noise.octaves=1", "camera.antialias=off"

// Its shadow map alone has 25 chunks.
static void a_land_that_is_made_ready_in_steps_is_whole(void **state) {
    assert_is_whole_after_steps(
        *state, PARAMS_WITH(LAND, "terrain.vertices=161", "palm.density=0.01", "ground.occlusion=1"), 25);
}

static void a_cave_keeps_its_floor_while_its_ceiling_is_built(void **state) {
    assert_is_whole_after_steps(
        *state, PARAMS_WITH(LAND, "terrain.vertices=161", "terrain.form=cave", "camera.mode=tour"), 12);
}

static void endless_land_is_made_ready_tile_by_tile(void **state) {
    assert_is_whole_after_steps(*state,
                                PARAMS_WITH(LAND, "terrain.extent=endless", "terrain.view_distance=150",
                                            "palm.density=0.01", "camera.mode=tour"),
                                30);
}

static void a_look_that_comes_on_half_built_is_whole(void **state) {
    Stage *stage = *state;
    Params land = PARAMS_WITH(LAND, "terrain.vertices=161", "palm.density=0.01", "ground.occlusion=1");
    start_precompiler(stage);
    for (int steps = 4; steps <= 40; steps += 9) {
        WarmUp warm_up = {0};
        MUST(params_set_number(&land, KEY(noise, seed), steps, &error));
        for (int left = steps; left > 0; left -= warm_up.drawn.count > 0) {
            assert_false(picture_warm(&stage->picture, &warm_up, (FadeSource){&land, .bank = 1}));
            usleep(1000);
        }
        assert_int_equal(arrive(stage, &land, 1), PICTURE_NEW);
        assert_shows(stage, &land);
    }
    params_free(&land);
}

static void assert_same_kind(const Texture *blank, const Texture *solved) {
    assert_true(blank->name && solved->name);
    assert_int_equal(blank->format, solved->format);
    assert_int_equal(blank->desc.filter, solved->desc.filter);
    assert_int_equal(!(blank->width & (blank->width - 1)), !(solved->width & (solved->width - 1)));
}

static void blank_maps_are_of_the_kinds_that_erosion_brings(void **state) {
    PassRunner *runner = renderer_runner(((Stage *)*state)->picture.renderer);
    Params params = PARAMS_WITH(LAND, "erosion.strength=1", "erosion.resolution=65", "water.rivers=1");
    const Land land = land_of(&params, 0);
    MUST(land_solve(runner, &land, &error) && rivers_bind(runner, &land, &error));
    const LandMap *blank = land_maps_blank(runner), *solved = land_maps_find(runner, land.solution);
    assert_same_kind(&blank->heights, &solved->heights);
    assert_same_kind(&blank->drainage, &solved->drainage);
    assert_same_kind(&blank->courses, &solved->courses);
    assert_same_kind(&blank->currents, &solved->currents);
    params_free(&params);
}

static void read_picture(const Stage *stage, unsigned char *bytes) {
    MUST(texture_read(&stage->picture.target, (Rectangle){0, 0, WIDTH, HEIGHT}, WIDTH, bytes, &error));
}

// A look that stands still soon comes from its layer cache. The pool lends a target that is too large.
static void a_fade_from_a_still_look_mixes_pixel_by_pixel(void **state) {
    Stage *stage = *state;
    Params looks[2] = {PARAMS_WITH("time.speed=0", "pattern.zoom=0.05"),
                       PARAMS_WITH("noise.seed=5", "pattern.zoom=0.05")};
    unsigned char ends[2][BYTES], mixed[BYTES];
    PictureRequest request = {.width = WIDTH, .height = HEIGHT};
    TexturePool *pool = &renderer_runner(stage->picture.renderer)->pool;
    for (int i = 0; i < 2; i++) {
        request.params = &looks[request.bank = i];
        MUST(picture_start(&stage->picture, PATH_FRAGMENT, &request, &error));
        read_picture(stage, ends[i]);
    }
    const Texture *large = NULL;
    MUST(large = texture_pool_take(pool, (TextureDesc){WIDTH + 7, HEIGHT + 3, .format = FORMAT_RGBA8}, false,
                                   &error));
    texture_pool_give(pool, large);
    request.outgoing = (FadeSource){&looks[0], .bank = 0};
    for (int step = 1; step <= 3; step++) {
        const double time = request.share = step / 4.0, share = time * time * (3 - 2 * time);
        MUST(picture_start(&stage->picture, PATH_FRAGMENT, &request, &error));
        read_picture(stage, mixed);
        for (int i = 0; i < BYTES; i++)
            assert_true(fabs(mixed[i] - (ends[0][i] + share * (ends[1][i] - ends[0][i]))) <= 1.5);
    }
    params_free(&looks[0]);
    params_free(&looks[1]);
}

static int set_up(void **state) {
    Stage *stage = *state = calloc(1, sizeof *stage);
    Error error;
    if (!stage || !(stage->spare = headless_create(&error)))
        return 1;
    headless_leave(stage->spare);
    pthread_mutex_init(&stage->hold, NULL);
    stage->first = PARAMS_WITH(NULL);
    const PictureRequest request = {&stage->first, .width = WIDTH, .height = HEIGHT};
    return !(stage->context = headless_create(&error)) ||
           !picture_start(&stage->picture, PATH_FRAGMENT, &request, &error);
}

static int tear_down(void **state) {
    Stage *stage = *state;
    picture_free(&stage->picture);
    params_free(&stage->first);
    headless_destroy(stage->context);
    headless_destroy(stage->spare);
    pthread_mutex_destroy(&stage->hold);
    free(stage);
    return 0;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_old_look_plays_on_and_nothing_compiles_until_the_precompiler_is_done),
        TEST(a_land_that_is_made_ready_in_steps_is_whole),
        TEST(a_cave_keeps_its_floor_while_its_ceiling_is_built),
        TEST(endless_land_is_made_ready_tile_by_tile),
        TEST(a_look_that_comes_on_half_built_is_whole),
        TEST(blank_maps_are_of_the_kinds_that_erosion_brings),
        TEST(a_fade_from_a_still_look_mixes_pixel_by_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
