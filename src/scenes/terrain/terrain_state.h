// A land and its trees, built on the GPU, as the world that a camera moves in.
#pragma once

#include "scenes/scene.h"
#include "scenes/terrain/endless/endless.h"
#include "scenes/terrain/erosion_watch.h"
#include "scenes/terrain/heightfield.h"
#include "scenes/terrain/lake_levels.h"
#include "view/world.h"

// Zero is "not built yet". A built one must not move.
typedef struct {
    Params params; // a copy, since the world is used after the caller's have changed
    Land land;
    Heightfield floor, ceiling;
    Forest forest;
    TreeSet trees; // all of it
    LakeLevels lakes;
    Endless *endless; // in place of those, if the land has no edge
    World world;
    ErosionWatch erosion;
    uint64_t land_only_hash, trees_hash, hash; // of the land, its trees, and both; zero unless whole
} TerrainState;

// Builds only what has changed.
bool terrain_state_update(TerrainState *state, PassRunner *runner, const Params *params,
                          const SceneFrame *scene_frame, Error *error);
void terrain_state_free(TerrainState *state);
