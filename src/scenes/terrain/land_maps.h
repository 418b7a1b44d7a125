// The textures that lands are made from, kept with a context: solved erosion, and users' heightmaps.
#pragma once

#include "scenes/pass.h"
#include "scenes/terrain/erosion/drainage.h"

typedef struct {
    uint64_t key;        // zero for a free place
    Texture heights;     // u_eroded of drainage.glsl, or u_heightmap of land.glsl
    Texture drainage;    // u_drainage
    double cell, extent; // as in its settings
    RiverNetwork rivers;
    Texture courses, currents; // of rivers.glsl, which rivers.c makes
    double river_texels;       // for each world unit
    uint64_t river_hash;
    uint64_t stamp; // of a heightmap's file
} LandMap;

// NULL if it is not there. A map stays valid until the next is added, which may push out the least recently
// found.
LandMap *land_maps_find(PassRunner *runner, uint64_t key);

// Empty textures of the kinds that a solved land has, to bind until it comes: llvmpipe would compile each
// program again for other kinds. NULL when they cannot be made.
const LandMap *land_maps_blank(PassRunner *runner);

// Frees the land.
bool land_maps_add_eroded(PassRunner *runner, uint64_t key, ErodedLand *land, const ErosionSettings *settings,
                          Error *error);
bool land_maps_add_heightmap(PassRunner *runner, uint64_t key, const Raster *heights, Error *error);
