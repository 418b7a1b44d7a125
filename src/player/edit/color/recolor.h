// Gives a look the colors of a palette.
#pragma once

#include "player/edit/color/gradient_stops.h"

// The layer whose gradient stands for the look's colors: `selected` if it can, or else the lowest that can.
// -1 if none takes a palette.
int recolor_main_layer(const Params *look, int selected);

// Every layer's stops take the palette's color for their own lightness, so the look keeps its lights, darks,
// edges and alpha. With `spreads_evenly`, the palette instead replaces the main layer's gradient, and only
// alpha stays. Either way those layers lose their own hue, saturation and matrix, which would hide it.
bool recolor(Params *look, int selected, const Gradient *palette, bool spreads_evenly, Error *error);
