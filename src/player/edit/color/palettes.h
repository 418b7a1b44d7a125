// Where palettes come from. A palette is a gradient whose stops are spread evenly and blended in Oklab.
#pragma once

#include "player/edit/color/gradient_stops.h"

enum { READY_PALETTES = 30, PICTURE_PALETTE_COLORS = 6 };

// Each runs from dark to light.
Gradient ready_palette(int index);
const char *ready_palette_name(int index);

// The picture's main colors, from dark to light. Clear pixels do not count.
bool palette_from_picture(const char *path, Gradient *palette, Error *error);

// The codes in a list, a style sheet or a palette site's address, in their order. Where any has a #, only
// those count.
bool palette_from_hex_codes(const char *text, Gradient *palette, Error *error);
