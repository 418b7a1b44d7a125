// The parts that a terrain is drawn in: which of them a look has, and the program of each.
#pragma once

#include "scenes/pass.h"

// In the order of drawing. Trees hide ground that costs more to shade than they do.
typedef enum {
    TERRAIN_GROUND_DEPTH,
    TERRAIN_PROP_DEPTH,
    TERRAIN_PROP,
    TERRAIN_GROUND,
    TERRAIN_SIDES,
    TERRAIN_WATER,
    TERRAIN_SKY,
    TERRAIN_CLOUDS_BELOW,
    TERRAIN_PART_COUNT
} TerrainPart;

// From the orbit, a cave is shown without its ceiling, in daylight.
bool terrain_is_underground(const Params *params);

// Whether there is a shadow map. That of endless land holds only its trees.
bool terrain_has_shadows(const Params *params);

bool terrain_has_walker_shadows(const Params *params);
bool terrain_has_sea(const Params *params);
bool terrain_reflects(const Params *params);
bool terrain_has_part(const Params *params, TerrainPart part);

// Add the #defines that specialize the programs of shaders/terrain/common.glsl, and those of its walkers.
void terrain_define(const Params *params, Text *defines);
void terrain_define_for_walkers(const Params *params, Text *defines);

bool terrain_use_program(PassRunner *runner, const Params *params, TerrainPart part, Error *error);
