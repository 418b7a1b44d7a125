#include "engine/path_choice.h"

#include "base/basics.h"
#include "base/file.h"
#include "base/path.h"
#include "base/stopwatch.h"
#include "engine/renderer.h"
#include "engine/schema.h"

#include <string.h>

static bool time_path(RenderPath path, const Params *params, const Target *target, double *best,
                      Error *error) {
    Renderer *renderer = renderer_create(path, error);
    const Frame frame = {.width = target->width, .height = target->height};
    bool ok = renderer != NULL;
    *best = INFINITY;
    // The first round compiles, and a GPU takes a few more to raise its clock.
    for (int round = 0; ok && round < 8; round++) {
        const double start = stopwatch_now();
        ok = renderer_draw(renderer, params, &frame, target, error);
        glFinish();
        *best = fmin(*best, stopwatch_now() - start);
    }
    renderer_destroy(renderer);
    return ok;
}

// Times both paths in the current context, which takes up to a second.
static bool path_measure(RenderPath *faster, Error *error) {
    Params params = {0};
    Target target = {0};
    double fragment = 0, compute = 0;
    const bool ok = schema_defaults(&params, error) && params_assign(&params, "noise.octaves=3", error) &&
                    target_reserve(&target, 1920, 1080, GL_RGBA8, error) &&
                    time_path(PATH_FRAGMENT, &params, &target, &fragment, error) &&
                    time_path(PATH_COMPUTE, &params, &target, &compute, error);
    *faster = compute < fragment ? PATH_COMPUTE : PATH_FRAGMENT;
    target_free(&target);
    params_free(&params);
    return ok;
}

static void describe_choice(RenderPath path, Text *line) {
    text_format(line, "%s: noisescape %s on %s, OpenGL %s\n", render_path_name(path), NOISESCAPE_VERSION,
                gl_string(GL_RENDERER), gl_string(GL_VERSION));
}

static RenderPath recall(const Text *memory) {
    RenderPath found = PATH_AUTO;
    for (RenderPath path = PATH_FRAGMENT; path <= PATH_COMPUTE; path++) {
        Text line = {0};
        describe_choice(path, &line);
        if (!line.failed && strstr(text_string(memory), text_string(&line)))
            found = path;
        text_free(&line);
    }
    return found;
}

bool path_choose(RenderPath *faster, Error *error) {
    // bench/run has measured llvmpipe. Machines without a GPU are often fresh containers, which would
    // measure at every start, and whose frames must agree with each other.
    *faster = PATH_COMPUTE;
    if (gl_is_llvmpipe())
        return true;

    Error ignored; // with no usable cache, it is measured each time
    char file[PATH_MAX];
    Text memory = {0};
    const bool has_cache = path_in_user_folder(file, USER_CACHE, "paths", &ignored);
    if (has_cache)
        file_read(file, 1, &memory, &ignored);
    *faster = recall(&memory);
    bool ok = true;
    if (*faster == PATH_AUTO) {
        ok = path_measure(faster, error);
        describe_choice(*faster, &memory);
        if (ok && has_cache && !memory.failed && path_make_folders(file, &ignored))
            file_write(file, memory.data, memory.length, &ignored);
    }
    text_free(&memory);
    return ok;
}
