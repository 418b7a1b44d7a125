// The physical sky's layer of clouds: a tile that repeats, lit once for each sun, and marched at a low
// resolution.
#pragma once

#include "scenes/scene.h"
#include "view/camera.h"

// In kilometers.
#define CLOUD_TILE 36.0
#define CLOUD_DEPTH 1.3

// Zero is "not made yet".
typedef struct {
    Texture noise, map;
    bool has_noise;
    uint64_t map_hash;
    Texture marched, picture; // what the camera sees of them, before and after smoothing
    Texture whole_sky;        // with the sky behind them, for water to reflect
    double base;              // in world units
    double picture_place[4];  // from a pixel of the MSAA target: a scale and an offset
} Clouds;

void clouds_free(Clouds *clouds);

// Sets the program's `layer`, and its textures. `light` is the sun's, at the clouds.
void clouds_upload(Program *program, const Clouds *clouds, const Params *params, Axes sun,
                   const double light[3], const double origin[2], double time);
