#include "engine/effect.h"

#include "scenes/shader/shader.h"

GLenum effect_under_format(GLenum format) {
    return format == GL_RGBA8 ? GL_RGBA8 : GL_RGBA16;
}

bool effect_begin(Effect *effect, const Shot *shot, Shot *under, Error *error) {
    const Frame *frame = &shot->frame;
    *under = *shot;
    under->frame.piece = (Rectangle){.width = frame->width, .height = frame->height};
    under->target = &effect->under;
    return target_reserve(&effect->under, frame->width, frame->height,
                          effect_under_format(shot->target->format), error);
}

bool effect_draw(Effect *effect, PassRunner *runner, const Params *params, const Shot *shot, Error *error) {
    return projector_draw(&effect->projector, runner,
                          &(Showing){effect_of(params), params, shot, &effect->under}, error);
}

void effect_free(Effect *effect) {
    target_free(&effect->under);
    projector_free(&effect->projector);
}
