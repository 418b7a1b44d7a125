#include "engine/renderer.h"

#include "engine/clock.h"
#include "engine/exposure.h"
#include "engine/path_choice.h"

#include <stdlib.h>

struct Renderer {
    PassRunner runner;
    Exposure exposure;
};

Renderer *renderer_create(RenderPath path, Error *error) {
    if (path == PATH_AUTO && !path_choose(&path, error))
        return NULL;
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer)
        error_set(error, "out of memory");
    else if (pass_runner_init(&renderer->runner, path, error))
        return renderer;
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    exposure_free(&renderer->exposure);
    pass_runner_free(&renderer->runner);
    free(renderer);
}

bool renderer_prepare(Renderer *renderer, const Params *params, GLenum format, bool *ready, Error *error) {
    int culprit = 0;
    return scene_of(params)->check(params, &culprit, error) &&
           scene_of(params)->prepare(&renderer->runner, params, format, ready, error);
}

bool renderer_draw(Renderer *renderer, const Params *params, const Frame *frame, const Target *target,
                   Error *error) {
    int culprit = 0;
    if (!scene_of(params)->check(params, &culprit, error))
        return false;
    Shot shot = {
        .frame = *frame,
        .time = clock_scene_time(params, frame->seconds),
        .loop.length = params_number(params, "time", "speed") * params_number(params, "time", "loop"),
        .loop.phase = clock_loop_phase(params, frame->seconds),
        .target = target,
    };
    if (frame->piece.width == 0)
        shot.frame.piece = (Rectangle){.width = frame->width, .height = frame->height};
    if (frame->samples > 1 || target->format == GL_RGBA32F)
        return exposure_draw(&renderer->exposure, &renderer->runner, params, &shot, error);
    return scene_of(params)->draw(&renderer->runner, params, &shot, error);
}

PassRunner *renderer_runner(Renderer *renderer) {
    return &renderer->runner;
}

RenderPath renderer_path(const Renderer *renderer) {
    return renderer->runner.path;
}

const char *render_path_name(RenderPath path) {
    static const char *const NAMES[] = {"auto", "fragment", "compute"};
    return NAMES[path];
}
