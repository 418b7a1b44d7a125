// What a terrain keeps between frames, and one view of it: the camera's, the mirror's or the sun's.
#pragma once

#include "scenes/lighting.h"
#include "scenes/terrain/culler.h"
#include "scenes/terrain/material.h"
#include "scenes/terrain/mirror.h"
#include "scenes/terrain/props.h"
#include "scenes/terrain/route/terrain_walkers.h"
#include "scenes/terrain/terrain_parts.h"
#include "scenes/terrain/terrain_state.h"

typedef struct {
    TerrainState state;
    Material material;
    LodChunks chunks;
    Culler culler;
    Props props;
    TerrainWalkers walkers;
    Sky sky;
    Mirror mirror;
    Shadows shadows;
    uint64_t shadow_hash;
    Resumable shadow_work;
    Texture msaa;
} Terrain;

typedef struct {
    Terrain *terrain;
    PassRunner *runner;
    const Params *params;
    double time;
    Projection projection;
    Draw draw;              // its target and depth test
    double origin[2];       // the x and z that its positions count from
    const Horizon *horizon; // optional
    double opaque_depth;    // see ground.vert
} TerrainView;

Lighting terrain_view_lighting(const TerrainView *scene_view, bool takes_shadows);

// Makes the runner's program the part's, with all its settings and the floor's textures.
bool terrain_view_begin(const TerrainView *scene_view, TerrainPart part, Error *error);

// As props_cull_trees() and props_draw_trees(), for a look that may have none. The second takes the runner's
// program.
bool terrain_view_cull_trees(const TerrainView *scene_view, Error *error);
bool terrain_view_draw_trees(const TerrainView *scene_view, Error *error);
