// Draws the things that stand on the land, with shaders/terrain/prop.vert.
#pragma once

#include "scenes/terrain/forest.h"
#include "view/horizon.h"

extern const ParamGroup PROP_PARAMS;

// The trees' meshes come first: the jitter of their leaves depends on their place in the buffer.
enum {
    PROP_DRONE = SPECIES_COUNT * DETAIL_COUNT,
    PROP_CARDS,
    PROP_COUNT = PROP_CARDS + SPECIES_COUNT * CARD_DETAILS
};

// All the meshes, in one buffer. Zero is "not made yet".
typedef struct {
    VertexArray vertices;
    int starts[PROP_COUNT + 1]; // of each mesh's indices
} Props;

// Those that the projection sees, each as simple as its size on the screen allows. `horizon` may be NULL.
bool props_draw_trees(Props *props, const Params *params, const Forest *forest, const Projection *projection,
                      const Horizon *horizon, const Program *program, Draw draw, Error *error);
bool props_draw_drone(Props *props, const View *view, const Program *program, Draw draw, Error *error);
