#pragma once

#include "scenes/terrain/terrain_view.h"

// Draws the sun's shadow map, unless the last one still holds.
bool terrain_cast_shadows(TerrainView scene_view, Error *error);
