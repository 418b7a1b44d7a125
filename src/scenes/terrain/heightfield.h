// One surface of the land, floor or ceiling, worked out over the preset's grid.
#pragma once

#include "scenes/terrain/land.h"

// Zero is "not made yet".
typedef struct {
    Grid grid;
    Texture heights; // with one more sample beyond each border
    Texture normals;
    Resumable work;

    // The heights that a camera has asked for, read back a tile at a time.
    float **tiles;
    int tile_count;
    float *copy; // all the vertices' heights, after heightfield_read()
} Heightfield;

bool heightfield_build(Heightfield *heightfield, PassRunner *runner, const Land *land, bool is_ceiling,
                       Error *error);
void heightfield_free(Heightfield *heightfield);

// Reads all the heights back, once for each build.
bool heightfield_read(Heightfield *heightfield, Error *error);

// After heightfield_read().
static inline float heightfield_vertex(const Heightfield *heightfield, int x, int z) {
    return heightfield->copy[z * heightfield->grid.size[0] + x];
}

// The height of the grid's triangles, or of their border beyond it. May wait for the GPU.
double heightfield_height(Heightfield *heightfield, double x, double z);
