// Draws a scene several times at offsets within a pixel, and averages the samples in linear light.
#pragma once

#include "scenes/scene.h"

// Textures that are kept between frames. Zero is "none yet".
typedef struct {
    Target sample, sums[2];
} Exposure;

// Like the scene's own draw(), with `shot->frame.samples` samples. A float target receives linear light.
bool exposure_draw(Exposure *exposure, PassRunner *runner, const Params *params, const Shot *shot,
                   Error *error);
void exposure_free(Exposure *exposure);
