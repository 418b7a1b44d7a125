// The physical sky's tables and the light that follows from them: the host's share of shaders/view/air.glsl.
#pragma once

#include "base/table_cache.h"
#include "scenes/clouds.h"
#include "view/atmosphere.h"
#include "view/camera.h"

// After exposure. A light is what a white surface that faces it shows.
typedef struct {
    double sunlight[3], cloud_light[3]; // on the land, and at the clouds' height
    double scattered[3];                // the mean radiance that the low air is lit by, besides the sun
    Skylight skylight;
    double stars;
} Daylight;

// Zero is "not made yet".
typedef struct {
    Atmosphere *atmosphere;
    double turbidity; // of the atmosphere
    uint64_t hash;    // of all that the rest is made from
    Texture view;
    Daylight daylight;
    Clouds clouds;
} Sky;

bool sky_is_physical(const Params *params);
bool clouds_exist(const Params *params);

// Of the light that casts shadows: the sun, or at night the full moon that stands opposite it. `back` points
// to it. It is kept at `least_elevation` degrees or above.
Axes sky_light_axes(const Params *params, double least_elevation);

// Adds the constants that shaders share with the tables.
void sky_define(Text *defines);

// Refuses a sun that is too low for the gradient sky.
bool sky_check(const Params *params, int *culprit, Error *error);

// Makes only what has changed, and nothing for the gradient sky.
bool sky_update(Sky *sky, TableCache *tables, const Params *params, Error *error);
void sky_free(Sky *sky);

// Sets the light of the program's `lighting`, and its `air`. See Lighting for `reach` and `origin`.
void sky_upload(Program *program, const Sky *sky, const Params *params, double reach, const double origin[2],
                double time);
