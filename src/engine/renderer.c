#include "engine/renderer.h"

#include "engine/clock.h"
#include "engine/path_choice.h"
#include "scenes/scene.h"

#include <stdlib.h>

struct Renderer {
    PassRunner runner;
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
    if (renderer)
        pass_runner_free(&renderer->runner);
    free(renderer);
}

bool renderer_prepare(Renderer *renderer, const Params *params, GLenum format, bool *ready, Error *error) {
    return scene_of(params)->prepare(&renderer->runner, params, format, ready, error);
}

bool renderer_draw(Renderer *renderer, const Params *params, const Frame *frame, const Target *target,
                   Error *error) {
    Shot shot = {.frame = *frame, .time = clock_scene_time(params, frame->seconds), .target = target};
    if (frame->piece.width == 0)
        shot.frame.piece = (Rectangle){.width = frame->width, .height = frame->height};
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
