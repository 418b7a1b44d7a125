// A pattern as a material: its paint with no light on it, and the surface that pattern.relief lights.
#pragma once

#include "scenes/scene.h"

enum { PATTERN_MAPS_MAX_SIDE = 8192 }; // the heights are one texture

// What the four floats of a pixel hold.
typedef enum {
    MAPS_COLOR,  // sRGB-encoded, with straight alpha
    MAPS_SHAPE,  // the unit normal, with x to the right and y up; and the height, from 0 to 1
    MAPS_FINISH, // occlusion, roughness, metal, and 1
} MapsKind;

// Fill in the first three, and leave the rest zero.
typedef struct {
    PassRunner *runner;
    const Params *params;
    SceneFrame scene_frame;
    Texture heights, strip;
    double height_scale[2]; // a factor and a term, which take a texel of `heights` to 0 to 1
    double depth_pixels;    // from height 0 to height 1
} PatternMaps;

// Draws and measures the heights. Free the maps after a failure too.
bool pattern_maps_begin(PatternMaps *maps, const Progress *progress, Error *error);

// How many rows to read at a time.
int pattern_maps_strip_rows(const PatternMaps *maps);

// Whole rows from `first` upward, the bottom one first.
bool pattern_maps_read(PatternMaps *maps, MapsKind kind, int first, int rows, float *pixels, Error *error);

void pattern_maps_free(PatternMaps *maps);

// Draws rows from heights that are there already. `strip` then holds them.
bool pattern_maps_derive(PatternMaps *maps, MapsKind kind, Rectangle piece, Error *error);
