#include "support.h"

#include "../../bench/field_grid.h"
#include "base/basics.h"
#include "engine/clock.h"
#include "engine/path_choice.h"
#include "engine/renderer.h"
#include "gpu/headless.h"
#include "gpu/readback.h"
#include "scenes/field.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 360, BYTES = 4 * WIDTH * HEIGHT };

static Renderer *renderer_on(RenderPath path) {
    Renderer *renderer = NULL;
    MUST((renderer = renderer_create_auto(path, &error)));
    return renderer;
}

// Draws the picture in pieces of at most this size. The caller frees the pixels.
static unsigned char *draw(Renderer *renderer, const Params *params, double seconds, int width, int height) {
    unsigned char *pixels = malloc(BYTES);
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){width, height, .format = FORMAT_RGBA8}, &error));
    for (int y = 0; y < HEIGHT; y += height) {
        for (int x = 0; x < WIDTH; x += width) {
            const Rectangle piece = {x, y, min_int(width, WIDTH - x), min_int(height, HEIGHT - y)};
            const Frame frame = {.seconds = seconds, .width = WIDTH, .height = HEIGHT, .piece = piece};
            MUST(renderer_draw(renderer, params, &frame, &target, &error));
            MUST(texture_read(&target, (Rectangle){0, 0, piece.width, piece.height}, WIDTH,
                              pixels + (ptrdiff_t)4 * (y * WIDTH + x), &error));
        }
    }
    texture_free(&target);
    return pixels;
}

// Frees both pictures.
static int largest_difference(unsigned char *a, unsigned char *b) {
    int largest = 0;
    for (int i = 0; i < BYTES; i++)
        largest = max_int(largest, abs(a[i] - b[i]));
    free(a);
    free(b);
    return largest;
}

static void pieces_equal_the_whole_byte_for_byte(void **state) {
    (void)state;
    Params looks[] = {PARAMS_WITH("noise.octaves=4", "pattern.red=1 1 1", "pattern.green=0.5 1 1",
                                  "pattern.blue=1 0.7 1", "pattern.rotation=20", "pattern.relief=1"),
                      PARAMS_WITH("time.loop=4", "pattern.tile=on", "noise.warp=0.3"),
                      PARAMS_WITH("pattern.paint=mesh", "noise.warp=0.3", "pattern.grain=0.2",
                                  "pattern.stars=2", "pattern.center=0.2 0.1", "pattern.zoom=3")};
    for (int i = 0; i < COUNT_OF(looks); i++) {
        for (RenderPath path = PATH_FRAGMENT; path <= PATH_COMPUTE; path++) {
            Renderer *renderer = renderer_on(path);
            unsigned char *whole = draw(renderer, &looks[i], 1, WIDTH, HEIGHT);
            assert_int_equal(largest_difference(whole, draw(renderer, &looks[i], 1, 101, 67)), 0);
            renderer_destroy(renderer);
        }
        params_free(&looks[i]);
    }
}

// Makes the change live, after an hour. The picture stays at that moment, and differs a second later.
static void expect_no_jump(Renderer *renderer, Params *params, const char *key, const char *text) {
    const int index = params_find(params, key);
    Params before = {0};
    ParamValue value;
    MUST(params_copy(&before, params, &error));
    MUST(value_parse(params->items[index].row, span_of(text), &value, &error));
    MUST(clock_steer(params, index, &value, 3600, &error));
    for (int later = 0; later <= 1; later++) {
        const int difference = largest_difference(draw(renderer, &before, 3600 + later, WIDTH, HEIGHT),
                                                  draw(renderer, params, 3600 + later, WIDTH, HEIGHT));
        assert_true(later ? difference > 50 : difference <= 1);
    }
    params_free(&before);
}

static void changing_a_rate_after_an_hour_makes_no_jump(void **state) {
    (void)state;
    static const char *const CHANGES[][2] = {
        {"time.speed", "-0.7"},     {"pattern.red", "3 2 5"}, {"pattern.green", "2 4 0"},
        {"pattern.blue", "5 3 -1"}, {"pattern.spin", "11.1"}, {"pattern.drift", "0.3 -2"},
    };
    Renderer *renderer = renderer_on(PATH_AUTO);
    Params params = PARAMS_WITH("time.speed=0.3", "time.start=5");
    for (int i = 0; i < COUNT_OF(CHANGES); i++)
        expect_no_jump(renderer, &params, CHANGES[i][0], CHANGES[i][1]);
    params_free(&params);
    renderer_destroy(renderer);
}

// Each travel here, from 6.4 to 8.9, is two whole periods and gradients that circle as widely as they can.
static void steering_a_loop_within_its_whole_periods_makes_no_jump(void **state) {
    (void)state;
    Renderer *renderer = renderer_on(PATH_AUTO);
    Params params = PARAMS_WITH("time.loop=6.5", "time.phase=0.2", "pattern.red=3 2 1", "pattern.green=2 4 1",
                                "pattern.blue=5 3 1");
    expect_no_jump(renderer, &params, "time.loop", "8.9");
    expect_no_jump(renderer, &params, "time.loop", "6.7");

    Params before = {0};
    MUST(params_copy(&before, &params, &error));
    MUST(clock_steer(&params, params_find(&params, "time.speed"), &(ParamValue){.count = 1, .numbers = {1.1}},
                     3600, &error));
    MUST(clock_steer(&params, params_find(&params, "pattern.red"),
                     &(ParamValue){.count = 3, .numbers = {3, 2, 1.1}}, 3600, &error));
    assert_int_equal(largest_difference(draw(renderer, &before, 3600, WIDTH, HEIGHT),
                                        draw(renderer, &params, 3600, WIDTH, HEIGHT)),
                     0);
    params_free(&before);
    params_free(&params);
    renderer_destroy(renderer);
}

// Scattered points share nothing, so they are the measure for a grid whose blocks do.
static void expect_grid_near_points(Renderer *renderer, const Params *params, double spacing) {
    enum { SIDE = 256, COUNT = SIDE * SIDE };
    static double points[COUNT][3];
    static float on_grid[COUNT], at_points[COUNT];
    const FieldGrid grid = {{3.3, -7.1, 1e6}, {spacing, spacing}};
    for (int i = 0; i < COUNT; i++) {
        const div_t place = div(i, SIDE);
        points[i][0] = grid.corner[0] + place.rem * spacing;
        points[i][1] = grid.corner[1] + place.quot * spacing;
        points[i][2] = grid.corner[2];
    }
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){SIDE, SIDE, .format = FORMAT_R32F}, &error));
    MUST(field_draw(renderer_runner(renderer), params, &grid, &target, &error));
    MUST(texture_read(&target, (Rectangle){0, 0, SIDE, SIDE}, SIDE, on_grid, &error));
    MUST(field_sample(renderer_runner(renderer), params, points[0], COUNT, at_points, &error));
    for (int i = 0; i < COUNT; i++)
        assert_true(fabsf(on_grid[i] - at_points[i]) <= 5e-5F);
    texture_free(&target);
}

static void sharing_a_patch_stays_within_its_bound(void **state) {
    (void)state;
    Params looks[] = {PARAMS_WITH(NULL), PARAMS_WITH("noise.basis=webgl"), PARAMS_WITH("noise.octaves=8"),
                      PARAMS_WITH("noise.warp=0.3", "noise.octaves=2")};
    Renderer *renderer = renderer_on(PATH_COMPUTE);
    for (int i = 0; i < COUNT_OF(looks); i++) {
        for (int step = 0; step < 12; step++)
            expect_grid_near_points(renderer, &looks[i], 0.001 * pow(1.35, step));
        params_free(&looks[i]);
    }
    renderer_destroy(renderer);
}

// llvmpipe's compute path packs the bytes itself, while the driver converts to 16 bits.
static void bytes_are_the_rounded_colors(void **state) {
    (void)state;
    enum { SIDE = 48, VALUES = 4 * SIDE * SIDE };
    static unsigned char bytes[VALUES];
    static uint16_t colors[VALUES];
    Params params = PARAMS_WITH("pattern.paint=gradient", "color.gradient=0.3 #ff800040, 0.7 #0060ffff",
                                "background=transparent", "color.dither=off");
    Renderer *renderer = renderer_on(PATH_COMPUTE);
    for (int deep = 0; deep < 2; deep++) {
        Texture target = {0};
        MUST(texture_reserve(
            &target, (TextureDesc){SIDE, SIDE, .format = deep ? FORMAT_RGBA16 : FORMAT_RGBA8}, &error));
        MUST(renderer_draw(renderer, &params, &(Frame){.width = SIDE, .height = SIDE}, &target, &error));
        MUST(texture_read(&target, texture_whole(&target), SIDE, deep ? (void *)colors : bytes, &error));
        texture_free(&target);
    }
    int translucent = 0;
    for (int i = 0; i < VALUES; i++) {
        assert_true(fabs(bytes[i] - colors[i] / 257.0) <= 0.51);
        translucent += i % 4 == 3 && bytes[i] < 255;
    }
    assert_true(translucent > SIDE);
    params_free(&params);
    renderer_destroy(renderer);
}

static int programs_after_drawing(Renderer *renderer, const Params *params) {
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){64, 64, .format = FORMAT_RGBA8}, &error));
    MUST(renderer_draw(renderer, params, &(Frame){.width = 64, .height = 64}, &target, &error));
    texture_free(&target);
    return program_cache_built(renderer_runner(renderer)->programs);
}

static void moving_a_slider_compiles_nothing_and_programs_are_kept(void **state) {
    (void)state;
    Renderer *renderer = renderer_on(PATH_AUTO);
    Params plain = PARAMS_WITH(NULL);
    Params params =
        PARAMS_WITH("noise.warp=1", "pattern.tilt=1 1", "pattern.folds=1", "pattern.contours=1",
                    "pattern.relief=1", "pattern.paint=gradient", "time.loop=1", "noise.warp_scale=2",
                    "noise.cell_smoothing=1", "pattern.swirl=1", "pattern.shear=1", "pattern.grain=1",
                    "pattern.metal=1", "pattern.film=1", "pattern.stars=1");
    assert_int_equal(programs_after_drawing(renderer, &plain), 1);
    for (int i = 0; i < params.count; i++) {
        const Param *param = &params.items[i];
        const bool switches_step = i >= params.layer_rows ? strcmp(param->section, "time") != 0
                                                          : strcmp(param->key, "layer1.opacity") == 0;
        if (switches_step || (!row_is_continuous(param->row) && strcmp(param->key, "noise.seed") != 0))
            continue;
        const ParamRange slider = param->row->slider.high ? param->row->slider : (ParamRange){0, 1};
        for (int thirds = 1; thirds <= 3; thirds++) {
            ParamValue value = param->value;
            for (int part = 0; part < value.count; part++)
                value.numbers[part] = fmin(slider.low + (slider.high - slider.low) * thirds / 3, slider.high);
            MUST(params_set(&params, i, &value, &error));
            assert_int_equal(programs_after_drawing(renderer, &params), 2);
        }
    }
    assert_int_equal(programs_after_drawing(renderer, &plain), 2);
    params_free(&params);
    params_free(&plain);
    renderer_destroy(renderer);
}

static void memory_stays_flat(void **state) {
    (void)state;
    Params params = PARAMS_WITH(NULL);
    for (RenderPath path = PATH_FRAGMENT; path <= PATH_COMPUTE; path++) {
        Renderer *renderer = renderer_on(path);
        Texture target = {0};
        MUST(texture_reserve(&target, (TextureDesc){8, 8, .format = FORMAT_RGBA8}, &error));
        // A leak shows in every stretch of frames; a driver that takes another buffer, in one.
        int stretches_that_grew = 0;
        for (int stretch = 0; stretch < 8; stretch++) {
            const size_t before = mallinfo2().uordblks;
            for (int i = 0; i < 400; i++) {
                const Frame frame = {.seconds = i / 60.0, .width = 8, .height = 8};
                MUST(renderer_draw(renderer, &params, &frame, &target, &error));
                gpu_finish();
            }
            stretches_that_grew += mallinfo2().uordblks > before + 4000;
        }
        assert_in_range(stretches_that_grew, 0, 4);
        texture_free(&target);
        renderer_destroy(renderer);
    }
    params_free(&params);
}

static void a_compile_error_names_the_real_file(void **state) {
    (void)state;
    Error error;
    ProgramCache *programs = program_cache_create(&error);
    const ProgramDesc desc = {.defines = "#define ns_Gradient 1\n",
                              .common = "shaders/lib/noise.glsl",
                              .compute = "shaders/pass/pass.comp",
                              .waits = true};
    Program *program = NULL;
    assert_false(program_cache_get(programs, &desc, &program, &error));
    assert_non_null(strstr(error.message, "shader: shaders/lib/hash.glsl:"));
    program_cache_destroy(programs);
}

int main(void) {
    Error error;
    Headless *context = headless_create(&error);
    if (!context) {
        print_error("%s\n", error.message);
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_equal_the_whole_byte_for_byte),
        cmocka_unit_test(changing_a_rate_after_an_hour_makes_no_jump),
        cmocka_unit_test(steering_a_loop_within_its_whole_periods_makes_no_jump),
        cmocka_unit_test(sharing_a_patch_stays_within_its_bound),
        cmocka_unit_test(bytes_are_the_rounded_colors),
        cmocka_unit_test(moving_a_slider_compiles_nothing_and_programs_are_kept),
        cmocka_unit_test(memory_stays_flat),
        cmocka_unit_test(a_compile_error_names_the_real_file),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    headless_destroy(context);
    return failures;
}
