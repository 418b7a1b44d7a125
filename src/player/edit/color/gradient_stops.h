// A gradient as a list of stops, for editing, and the color that the shaders give it at any place.
#pragma once

#include "params/table.h"

typedef struct {
    double position, rgba[4]; // sRGB, with straight alpha
} Stop;

typedef struct {
    Stop stops[GRADIENT_MAX_STOPS];
    int count;
    bool is_oklab; // the space in which it is blended
} Gradient;

// `value` is blended as color.blend of `view` says.
Gradient gradient_of(const Params *view, const ParamValue *value);
Gradient gradient_of_layer(const Params *view);
ParamValue gradient_value(const Gradient *gradient);

// As shaders/field/stops.glsl.
Stop gradient_at(const Gradient *gradient, double position);

bool gradient_has_alpha(const Gradient *gradient);

// Sets the positions, evenly from 0 to 1.
void gradient_spread(Gradient *gradient);

// Orders the stops from dark to light, and leaves their positions as they come.
void gradient_sort_by_lightness(Gradient *gradient);

// An opaque stop of 0xrrggbb.
Stop stop_of_hex(unsigned color);

// To what a preset writes as #rrggbbaa.
Stop stop_rounded(Stop stop);

double stop_lightness(const Stop *stop); // Oklab's
