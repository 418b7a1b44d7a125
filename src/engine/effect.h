// An ISF filter over any scene.
#pragma once

#include "scenes/shader/projector.h"

// Zero is "nothing yet".
typedef struct {
    Target under;
    Projector projector;
} Effect;

// The format in which the scene draws, for an effect that draws into a target of this one.
GLenum effect_under_format(GLenum format);

// The shot that the scene has to draw for `shot`: all of the picture, into the effect's own target.
bool effect_begin(Effect *effect, const Shot *shot, Shot *under, Error *error);

bool effect_draw(Effect *effect, PassRunner *runner, const Params *params, const Shot *shot, Error *error);
void effect_free(Effect *effect);
