// The host's share of noise that tiles or loops. The other half is shaders/lib/periodic.glsl.
#pragma once

#include "scenes/noise.h"

// One channel's way through the noise, in units of its first octave.
typedef struct {
    double point[3]; // its origin; in a loop, at phase 0
    double span[2];  // of the picture
    double travel;   // that it wants to go along z in one loop
    double phase;    // of the loop, 0 to 1
} Course;

// noise_upload_channel() for a stack that tiles or loops.
void periodic_upload_channel(const NoiseStack *stack, const char *member, const Course *course);

// The frequency along an axis at which whole periods of a layer fill `span`.
double periodic_frequency(const NoiseLayer *layer, double span);
