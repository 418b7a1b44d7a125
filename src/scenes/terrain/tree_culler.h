// Culls a view's trees and picks their shapes on the GPU, with shaders/terrain/cull/. Nothing is read back,
// and the host's work does not depend on their number. Needs compute shaders.
#pragma once

#include "scenes/terrain/tree_choice.h"

// Zero is "not made yet".
typedef struct {
    Buffer commands; // for Draw: one for each shape, and within that for each species
    Buffer placed, ranks, counts, horizon;
} TreeCuller;

// The first index and the number of indices of each command's mesh.
typedef struct {
    double ranges[SHAPE_COUNT][SPECIES_COUNT][2];
} TreeMeshes;

bool tree_culler_prepare(PassRunner *runner, const Params *params, Error *error);

// Fills the commands, and `instances` with their trees, which keep the order of the set. This changes the
// runner's program.
bool tree_culler_run(TreeCuller *culler, PassRunner *runner, const TreeView *view, const TreeMeshes *meshes,
                     Buffer *instances, Error *error);

void tree_culler_free(TreeCuller *culler);
