// The host's share of the natural material (shaders/terrain/natural.glsl), and of ambient occlusion.
#pragma once

#include "scenes/terrain/land.h"

extern const ParamGroup OCCLUSION_PARAMS, GROUND_PARAMS;

// Zero is "not made yet".
typedef struct {
    Texture detail;   // see detail_tile.h
    Texture landform; // see landform.glsl
    Texture heights;  // while that is being drawn
    Resumable work;
    uint64_t hash; // of the land that it shows
    double cell;   // from one of its texels to the next, in world units
} Ground;

bool ground_needs_landform(const Params *params);
void ground_define(const Params *params, Text *defines);

// As pass_use(), for the programs of ground_update().
bool ground_prepare(PassRunner *runner, const Params *params, Error *error);

// Makes what the preset needs, and only when it has changed.
bool ground_update(Ground *ground, PassRunner *runner, const Land *land, Error *error);
void ground_free(Ground *ground);

void ground_upload(Program *program, const Ground *ground, const Land *land);
