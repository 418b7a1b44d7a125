// The host's share of shaders/view/outdoors.glsl, and the map of the sun's shadows.
#pragma once

#include "scenes/scene.h"
#include "view/lens.h"

// Zero is "not made yet".
typedef struct {
    GLuint texture, framebuffer;
    Lens lens;
    int side;
} Shadows;

// Binds and clears the map, for drawing what lies in the box through `shadows->lens`. Its `side` never
// changes. End with shadows_end().
bool shadows_begin(Shadows *shadows, const Params *params, const Bounds *box, int side, Error *error);
void shadows_end(void);
void shadows_free(Shadows *shadows);

typedef struct {
    const Lens *lens;
    const Shadows *shadows; // NULL while they are being drawn, or off
    double size;            // of the scene, over which sky.haze is measured
    double time;
    bool is_underground; // then a lamp at the eye shines instead of the sun
    double lamp_reach;
    const double *lamp_color;
} Outdoors;

void outdoors_define(bool has_shadows, bool is_underground, Text *defines);

// Sets the current program's `outdoors`, and binds the shadows.
void outdoors_upload(const Outdoors *outdoors, const Params *params);

// The lens for a shot's piece.
Lens shot_lens(const Shot *shot, const View *view);
