// Draws the things that stand on the land, with shaders/terrain/prop.vert.
#pragma once

#include "scenes/terrain/tree_culler.h"

extern const ParamGroup PROP_PARAMS;

// The trees' meshes come first: the jitter of their leaves depends on their place in the buffer.
enum {
    PROP_DRONE = SPECIES_COUNT * DETAIL_COUNT,
    PROP_CARDS,
    PROP_COUNT = PROP_CARDS + SPECIES_COUNT * CARD_DETAILS
};

// Zero is "not made yet".
typedef struct {
    VertexArray trees, drone;   // each has all the meshes, and instances of its own
    int starts[PROP_COUNT + 1]; // of each mesh's indices
    TreeCuller culler;
} Props;

// Between them, these draw the trees that the view sees, each as simple as its size on the screen allows.
// Culling changes the runner's program, and best comes before anything is drawn into the target: a tiled GPU
// and llvmpipe would have to store and load it.
bool props_cull_trees(Props *props, PassRunner *runner, const TreeView *view, Error *error);
bool props_draw_trees(Props *props, const TreeView *view, const Program *program, Draw draw, Error *error);

bool props_draw_drone(Props *props, const View *view, const Program *program, Draw draw, Error *error);
void props_free(Props *props);
