// The host's share of shaders/view/lighting.glsl, and the map of the sun's shadows.
#pragma once

#include "scenes/scene.h"
#include "scenes/sky.h"
#include "view/projection.h"

// Zero is "not made yet".
typedef struct {
    Texture map;
    Projection projection;
} Shadows;

// Makes and clears the map, and fills `draw` for drawing what lies in the box through `shadows->projection`.
bool shadows_begin(Shadows *shadows, const Params *params, const Bounds *box, int side, Draw *draw,
                   Error *error);
Draw shadows_draw(const Shadows *shadows); // that `draw` again, to add to the map

// Sets a sampler, and the matrix from a position to the map's place and depth.
void shadows_upload(Program *program, Uniform map, Uniform to_map, const Shadows *shadows);

typedef struct {
    const Projection *projection;
    const Shadows *shadows; // NULL while they are being drawn, or off
    const Sky *sky;
    double reach;     // if not 0, the distance at which the land ends, where the physical sky's air hides all
    double size;      // of the scene, over which sky.haze is measured
    double origin[2]; // the x and z of the world that positions count from
    double time;
    bool is_underground; // then a lamp at the eye shines instead of the sun
    double lamp_reach;
    const double *lamp_color;
} Lighting;

void lighting_define(const Params *params, bool has_shadows, bool is_underground, Text *defines);

// Sets the program's `lighting` and its shadows.
void lighting_upload(Program *program, const Lighting *lighting, const Params *params);

// The projection for a frame's piece.
Projection frame_projection(const SceneFrame *scene_frame, const View *view);
