// What 3D scenes spend on things that are not seen: overdraw, and the host's time for trees.
#include "bench.h"

#include "base/basics.h"
#include "engine/preset.h"
#include "engine/renderer.h"
#include "gpu/gl.h"

#include <stdio.h>

enum { WIDTH = 1920, HEIGHT = 1080 };

#define MOST_OVERDRAW 1.5
#define MOST_GROWTH 2.0 // with a hundred times the trees

typedef struct {
    Preset preset;
    Renderer *renderer;
    Texture target;
} Look;

static bool draw(Look *look, double seconds, Error *error) {
    const Frame frame = {.seconds = seconds, .width = look->target.width, .height = look->target.height};
    return renderer_draw(look->renderer, &look->preset.params, &frame, &look->target, error);
}

// Its first frame has built the land and the shadows. On the compute path, only the scene draws fragments.
static bool look_open(Look *look, const char *preset, const char *const *assignments, int divisor,
                      Error *error) {
    bool ok = preset_open(&look->preset, preset, error);
    for (; ok && *assignments; assignments++)
        ok = params_assign(&look->preset.params, *assignments, error);
    look->renderer = ok ? renderer_create(PATH_COMPUTE, error) : NULL;
    return look->renderer &&
           texture_reserve(&look->target,
                           (TextureDesc){WIDTH / divisor, HEIGHT / divisor, .format = FORMAT_RGBA8}, error) &&
           draw(look, 0, error);
}

static void look_close(Look *look) {
    texture_free(&look->target);
    renderer_destroy(look->renderer);
    preset_free(&look->preset);
}

// A GPU shades the fragments that pass the depth test. Clouds, reflections and shadows have pictures of their
// own, which would count too.
static bool print_overdraw(const char *preset, Error *error) {
    enum { MOMENTS = 6, SECONDS_APART = 20 };
    Look look = {0};
    bool ok = look_open(
        &look, preset,
        PARAM_WORDS("camera.antialias=off", "sky.clouds=0", "water.reflections=off", "sun.shadows=off"), 1,
        error);
    double mean = 0, most = 0;
    for (int i = 0; ok && i < MOMENTS; i++) {
        GLuint query = 0, fragments = 0;
        glGenQueries(1, &query);
        glBeginQuery(GL_SAMPLES_PASSED, query);
        ok = draw(&look, i * SECONDS_APART, error);
        glEndQuery(GL_SAMPLES_PASSED);
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &fragments);
        glDeleteQueries(1, &query);
        mean += fragments / ((double)WIDTH * HEIGHT * MOMENTS);
        most = fmax(most, fragments / ((double)WIDTH * HEIGHT));
    }
    look_close(&look);
    if (ok)
        printf("| %-8s | %.2f | %.2f | at most %g: %s |\n", preset, mean, most, MOST_OVERDRAW,
               verdict(mean <= MOST_OVERDRAW));
    return ok;
}

// The least processor time of this thread for a frame. A software renderer shades vertices on it, so the
// camera looks at the sky.
static bool time_host(const char *density, int rounds, double *seconds, Error *error) {
    Look look = {0};
    bool ok = look_open(&look, "/dev/null",
                        PARAM_WORDS("scene=terrain", "sun.shadows=off", "sky.clouds=0", "camera.mode=drone",
                                    "camera.position=0 60 0", "camera.pitch=80", "pine.threshold=0",
                                    "pine.heights=0 100", "pine.slopes=0 90", density),
                        8, error);
    *seconds = INFINITY;
    for (int i = 0; ok && i < rounds; i++) {
        gpu_finish();
        const double start = thread_seconds();
        ok = draw(&look, 0, error);
        *seconds = fmin(*seconds, thread_seconds() - start);
    }
    look_close(&look);
    return ok;
}

bool bench_culling(const Bench *bench, Error *error) {
    puts("\n| Shaded fragments a pixel | Mean | Most | Target |\n|---|--:|--:|---|");
    double few = 0, many = 0;
    if (!print_overdraw("island", error) || !print_overdraw("alpine", error) ||
        !print_overdraw("cave", error) || !time_host("pine.density=0.062", bench->rounds, &few, error) ||
        !time_host("pine.density=6.2", bench->rounds, &many, error))
        return false;
    printf("\nThe host takes %.2f ms for a frame with 10,000 trees out of view, and %.2f ms with a million; "
           "at most "
           "%g times: %s\n",
           1000 * few, 1000 * many, MOST_GROWTH, verdict(many <= MOST_GROWTH * few));
    return true;
}
