#include "terrain_support.h"

#include "gpu/gl.h"
#include "gpu/readback.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 96, PIXELS = WIDTH * HEIGHT };

typedef struct {
    unsigned char pixels[PIXELS][4];
} Picture;

#define WOODED(...)                                                                                          \
    TERRAIN_WITH("sun.shadows=on", "water.level=9", "pine.density=0.02", "pine.heights=0 30", __VA_ARGS__)

// In pieces of at most this size.
static Picture draw(Renderer *renderer, const Params *params, double seconds, int width, int height) {
    Picture picture;
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){width, height, .format = FORMAT_RGBA8}, &error));
    for (int y = 0; y < HEIGHT; y += height) {
        for (int x = 0; x < WIDTH; x += width) {
            const Rectangle piece = {x, y, min_int(width, WIDTH - x), min_int(height, HEIGHT - y)};
            const Frame frame = {.seconds = seconds, .width = WIDTH, .height = HEIGHT, .piece = piece};
            MUST(renderer_draw(renderer, params, &frame, &target, &error));
            MUST(texture_read(&target, (Rectangle){0, 0, piece.width, piece.height}, WIDTH,
                              picture.pixels[y * WIDTH + x], &error));
        }
    }
    texture_free(&target);
    return picture;
}

static Picture whole(Renderer *renderer, const Params *params, double seconds) {
    return draw(renderer, params, seconds, WIDTH, HEIGHT);
}

static int pixels_apart(Picture a, Picture b, int tolerance) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        int largest = 0;
        for (int channel = 0; channel < 3; channel++)
            largest = max_int(largest, abs(a.pixels[i][channel] - b.pixels[i][channel]));
        count += largest > tolerance;
    }
    return count;
}

// A fresh renderer that need not compile, since it borrows the programs of another.
static Renderer *borrower_of(Renderer *lender) {
    Renderer *renderer = new_renderer();
    pass_runner_free(renderer_runner(renderer));
    *renderer_runner(renderer) = *renderer_runner(lender);
    return renderer;
}

static void dismiss(Renderer *borrower) {
    *renderer_runner(borrower) = (PassRunner){0};
    renderer_destroy(borrower);
}

static void pieces_equal_the_whole_within_the_golden_tolerance(void **state) {
    Params looks[] = {
        WOODED("terrain.vertices=801", "terrain.spacing=0.25"),
        WOODED("camera.mode=drone"),
        WOODED("camera.mode=tour", "terrain.form=island", "sky.clouds=0.5", "camera.antialias=on"),
        WOODED("sky.model=physical", "sky.clouds=0.5", "water.reflections=on", "terrain.form=island",
               "orbit.elevation=8"),
        WOODED("terrain.extent=endless", "terrain.view_distance=600", "camera.mode=tour",
               "gullies.strength=1"),
        WOODED("terrain.material=natural", "ground.occlusion=0.7", "erosion.strength=1",
               "erosion.resolution=65", "water.rivers=2", "water.lakes=on", "water.level=3")};
    for (int i = 0; i < COUNT_OF(looks); i++) {
        const Picture picture = whole(*state, &looks[i], 1);
        assert_in_range(pixels_apart(picture, draw(*state, &looks[i], 1, 54, 38), 5), 0, PIXELS / 1000);
        assert_in_range(pixels_apart(picture, draw(*state, &looks[i], 1, 51, 37), 5), 0, PIXELS / 1000);
        params_free(&looks[i]);
    }
}

// The loader's table lets a test stand between the program and the driver.
static struct {
    PFNGLDISPATCHCOMPUTEPROC dispatch;
    PFNGLCLEARBUFFERFVPROC clear;
    PFNGLGETERRORPROC get_error;
    int dispatches, shadow_maps, checks_left;
} spy;

static void count_dispatch(GLuint x, GLuint y, GLuint z) {
    spy.dispatches++;
    spy.dispatch(x, y, z);
}

// Only the shadow map is cleared to a depth of 1.
static void count_shadow_map(GLenum buffer, GLint number, const GLfloat *value) {
    spy.shadow_maps += buffer == GL_DEPTH && *value == 1;
    spy.clear(buffer, number, value);
}

static void only_what_a_change_touches_is_made_again(void **state) {
    static const struct {
        const char *change;
        int dispatches, shadow_maps; // heights, normals and the pines are a dispatch each
    } STEPS[] = {
        {"orbit.heading=10", 0, 0}, {"color.hue=40", 0, 0},      {"terrain.rock_slope=9", 0, 0},
        {"water.foam=2", 0, 0},     {"sun.strength=2", 0, 0},    {"canyon.width=9", 0, 0},
        {"sun.heading=5", 0, 1},    {"pine.size=4", 1, 1},       {"water.level=3", 1, 1},
        {"noise.seed=1", 3, 1},     {"terrain.drift=0.1", 3, 1}, {"orbit.heading=20", 3, 1},
    };
    Params params = WOODED(NULL);
    whole(*state, &params, 0);
    spy.dispatch = glDispatchCompute;
    spy.clear = glClearBufferfv;
    glDispatchCompute = count_dispatch;
    glClearBufferfv = count_shadow_map;
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        spy.dispatches = spy.shadow_maps = 0;
        MUST(params_assign(&params, STEPS[i].change, &error));
        whole(*state, &params, i);
        const int culling = 3 * (1 + STEPS[i].shadow_maps); // of the trees, for each view
        assert_int_equal(spy.dispatches - culling, STEPS[i].dispatches);
        assert_int_equal(spy.shadow_maps, STEPS[i].shadow_maps);
    }
    glDispatchCompute = spy.dispatch;
    glClearBufferfv = spy.clear;
    params_free(&params);
}

static void a_renderer_that_went_through_changes_equals_a_fresh_one(void **state) {
    static const char *const CHANGES[] = {
        "noise.gain=0.9",      "terrain.offset=9 9", "terrain.vertices=70 90",   "terrain.drift=0.1",
        "terrain.drift=0",     "pine.size=11",       "sun.elevation=12",         "color.gradient=0 #f00",
        "terrain.form=island", "water.level=14",     "island.edge=0.03 0.3",     "terrain.form=canyon",
        "canyon.direction=50", "pine.density=0",     "terrain.material=pattern", "surface.seed=4",
        "terrain.form=cave",   "camera.mode=tour",   "cave.ceiling=40",          "terrain.form=open",
        "sky.model=physical",  "sky.turbidity=6",    "sun.elevation=-20",        "camera.exposure=2",
    };
    Params params = WOODED(NULL);
    Picture before = whole(*state, &params, 2);
    for (int i = 0; i < COUNT_OF(CHANGES); i++) {
        MUST(params_assign(&params, CHANGES[i], &error));
        Renderer *fresh = borrower_of(*state);
        const Picture after = whole(*state, &params, 2);
        if (pixels_apart(after, whole(fresh, &params, 2), 0) || !pixels_apart(after, before, 5))
            fail_msg("%s", CHANGES[i]);
        before = after;
        dismiss(fresh);
    }
    params_free(&params);
}

static void move_each_slider(Renderer *renderer, Params *params, const char *except) {
    const ProgramCache *programs = renderer_runner(renderer)->programs;
    world_of(renderer, params);
    const int built = program_cache_built(programs);
    for (int i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        const ParamValue before = param->value;
        if (i >= params->layer_rows || strcmp(param->section, "layer1") == 0 || !params_belongs(params, i) ||
            strcmp(param->key, except) == 0 ||
            (!row_is_continuous(param->row) && strcmp(param->key, "noise.seed") != 0))
            continue;
        const ParamRange slider = param->row->slider.high ? param->row->slider : (ParamRange){0, 1};
        ParamValue value = before;
        for (int part = 0; part < value.count; part++)
            value.numbers[part] = blend(slider.low, slider.high, row_is_continuous(param->row) ? 0.37 : 1);
        MUST(params_set(params, i, &value, &error));
        bool ready = false;
        MUST(renderer_prepare(renderer, params, FORMAT_RGBA8, &ready, &error));
        if (!ready || program_cache_built(programs) != built)
            fail_msg("%s", param->key);
        MUST(params_set(params, i, &before, &error));
    }
}

// Switching a feature on or off may compile, so each slider stays away from zero. Erosion and drift exclude
// each other.
static void moving_a_slider_compiles_nothing(void **state) {
    Params params = WOODED("terrain.terraces=3", "terrain.erosion=1", "noise.warp=1", "sky.clouds=0.5",
                           "noise.warp_scale=2", "noise.cell_smoothing=0.1", "gullies.strength=0.5",
                           "ground.occlusion=0.5", "erosion.resolution=65", "water.rivers=1");
    move_each_slider(*state, &params, "erosion.strength");
    MUST(params_assign(&params, "erosion.strength=0.5", &error));
    move_each_slider(*state, &params, "terrain.drift");
    params_free(&params);
}

static void what_was_prepared_draws_without_compiling(void **state) {
    Params params = WOODED("terrain.form=cave", "terrain.material=texture", "camera.mode=drone");
    for (bool ready = false; !ready;)
        MUST(renderer_prepare(*state, &params, FORMAT_RGBA8, &ready, &error));
    const int built = program_cache_built(renderer_runner(*state)->programs);
    world_of(*state, &params);
    assert_int_equal(program_cache_built(renderer_runner(*state)->programs), built);
    params_free(&params);
}

static GLenum run_out_of_memory(void) {
    return spy.checks_left-- == 0 ? GL_OUT_OF_MEMORY : spy.get_error();
}

static void each_lack_of_memory_is_a_message_and_the_next_frame_is_whole(void **state) {
    Params params = WOODED(NULL);
    const Picture wanted = whole(*state, &params, 0);
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){WIDTH, HEIGHT, .format = FORMAT_RGBA8}, &error));
    spy.get_error = glGetError;
    int failures = 0;
    for (bool drew = false; !drew; failures += !drew) {
        Renderer *renderer = borrower_of(*state);
        Error error;
        spy.checks_left = failures;
        glGetError = run_out_of_memory;
        drew = renderer_draw(renderer, &params, &(Frame){.width = WIDTH, .height = HEIGHT}, &target, &error);
        glGetError = spy.get_error;
        assert_true(drew ? spy.checks_left >= 0 : strstr(error.message, "ran out of memory") != NULL);
        assert_int_equal(pixels_apart(whole(renderer, &params, 0), wanted, 0), 0);
        dismiss(renderer);
    }
    assert_true(failures >= 10);
    texture_free(&target);
    params_free(&params);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_equal_the_whole_within_the_golden_tolerance),
        cmocka_unit_test(only_what_a_change_touches_is_made_again),
        cmocka_unit_test(a_renderer_that_went_through_changes_equals_a_fresh_one),
        cmocka_unit_test(moving_a_slider_compiles_nothing),
        cmocka_unit_test(what_was_prepared_draws_without_compiling),
        cmocka_unit_test(each_lack_of_memory_is_a_message_and_the_next_frame_is_whole),
    };
    return run_with_renderer(tests, COUNT_OF(tests));
}
