// The frames round a playlist's switch, against the usual frame of the slower of its two looks.
#include "bench.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "engine/path_choice.h"
#include "engine/preset.h"
#include "engine/show.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, FADE_FRAMES = 8, MOST_RATIO = 3 };

typedef struct {
    const char *name, *from, *to, *assignment; // the last changes `to`
} Switch;

static const Switch SWITCHES[] = {
    {"a morph", "aurora", "aurora", "color.hue=120"},
    {"a cross-fade of patterns", "aurora", "lava", NULL},
    {"two of the fastest", "original", "overlap", NULL},
    {"a pattern to terrain", "aurora", "island", NULL},
};

typedef struct {
    Renderer *renderer;
    Fader fader;
    Texture target;
    FadeSource looks[2];
} Fixture;

static bool time_frame(Fixture *fixture, double share, double *seconds, Error *error) {
    fixture->looks[0].seconds = fixture->looks[1].seconds += 1.0 / 60;
    const double start = stopwatch_now();
    const bool ok = fader_draw(&fixture->fader, fixture->renderer, fixture->looks, share,
                               &(Frame){.width = WIDTH, .height = HEIGHT}, &fixture->target, error);
    gpu_finish();
    *seconds = stopwatch_now() - start;
    return ok;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool time_usual(Fixture *fixture, double share, int rounds, double *median, Error *error) {
    double times[COMPARISON_MOST_ROUNDS];
    for (int i = 0; i < rounds; i++)
        if (!time_frame(fixture, share, &times[i], error))
            return false;
    qsort(times, (size_t)rounds, sizeof *times, compare);
    *median = times[rounds / 2];
    return true;
}

static bool measure(Fixture *fixture, const char *name, int rounds, Error *error) {
    double before = 0, after = 0, slowest = 0, seconds = 0;
    bool ok =
        time_frame(fixture, 0, &seconds, error) && time_usual(fixture, 0, rounds, &before, error) &&
        fader_warm(fixture->renderer, fixture->looks[1], &(Frame){.width = WIDTH, .height = HEIGHT}, error);
    gpu_finish();
    for (int i = 1; ok && i <= FADE_FRAMES; i++) {
        ok = time_frame(fixture, (double)i / FADE_FRAMES, &seconds, error);
        slowest = fmax(slowest, seconds);
    }
    if (!ok || !time_usual(fixture, 1, rounds, &after, error))
        return false;
    const double usual = fmax(before, after);
    printf("| %-26s | %8.2f | %8.2f | %.2f; at most %d: %s |\n", name, 1000 * usual, 1000 * slowest,
           slowest / usual, MOST_RATIO, verdict(slowest <= MOST_RATIO * usual));
    return true;
}

// Each has a renderer of its own, so that it finds nothing ready.
static bool run_switch(const Switch *pair, int rounds, Error *error) {
    Preset from = {0}, to = {0};
    Fixture fixture = {renderer_create_auto(PATH_AUTO, error),
                       .looks = {{&from.params, .bank = 0}, {&to.params, .bank = 1}}};
    const bool ok =
        fixture.renderer && preset_open(&from, pair->from, error) && preset_open(&to, pair->to, error) &&
        (!pair->assignment || params_assign(&to.params, pair->assignment, error)) &&
        texture_reserve(&fixture.target, (TextureDesc){WIDTH, HEIGHT, .format = FORMAT_RGBA8}, error) &&
        measure(&fixture, pair->name, rounds, error);
    texture_free(&fixture.target);
    fader_free(&fixture.fader);
    renderer_destroy(fixture.renderer);
    preset_free(&from);
    preset_free(&to);
    return ok;
}

bool bench_switch(const Bench *bench, Error *error) {
    printf("\n| A switch at %d x %d | Usual ms | Slowest ms | Ratio |\n"
           "|---|--:|--:|---|\n",
           WIDTH, HEIGHT);
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(SWITCHES); i++)
        ok = run_switch(&SWITCHES[i], bench->rounds, error);
    return ok;
}
