// Cuts the grid into the patches that a lens sees, each as coarse as its distance allows.
#pragma once

#include "scenes/terrain/land.h"
#include "view/lens.h"

enum { PATCH_CELLS = 32 };

// The attributes of shaders/terrain/ground.vert.
typedef struct {
    GLint first[2], stride, neighbors[4];
} Patch;

// Zero is "not made yet".
typedef struct {
    GLuint vertex_array, indices, instances;
    int count, border_count; // those on the land's border follow the rest once more
} Patches;

bool patches_choose(Patches *patches, const Land *land, const Lens *lens, Error *error);

// With the current program: ground.vert, and sides.vert.
void patches_draw(const Patches *patches);
void patches_draw_sides(const Patches *patches);

void patches_free(Patches *patches);
