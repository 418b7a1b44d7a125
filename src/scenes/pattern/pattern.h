// Full-screen noise: three channels, or one through a gradient.
#pragma once

#include "scenes/scene.h"

extern const ParamGroup PATTERN_PARAMS, SURFACE_PATTERN_PARAMS; // the second is for a draped pattern
extern const Scene PATTERN_SCENE;

// Adds the #defines that specialize shaders/pattern/pattern.glsl.
void pattern_define(const Params *params, RenderPath path, GLenum format, Text *defines);

// A scene's check(), for the noise's and the pattern's rows in these sections.
bool pattern_check_basis(const Params *params, const char *noise, const char *pattern, int *culprit,
                         Error *error);
