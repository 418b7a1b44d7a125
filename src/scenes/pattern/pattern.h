// Full-screen noise: three channels, or one that is painted with the gradient.
#pragma once

#include "scenes/pattern/pattern_motion.h"

extern const Scene PATTERN_SCENE;

// Adds the #defines that specialize shaders/pattern/pattern.glsl, but for those of its PassOutput.
void pattern_define(const Params *params, RenderPath path, Text *defines);

// How high a value of 1 stands, at this pattern.relief.
double pattern_relief_pixels(const Params *params, const Frame *frame, double relief);

typedef struct {
    ParamKey basis, tile, mapping;
} PatternKeys;

// A scene's check(), for the pattern's own keys or a surface's.
bool pattern_check_basis(const Params *params, PatternKeys keys, int *culprit, Error *error);
