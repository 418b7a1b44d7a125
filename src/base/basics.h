// Small things that C leaves out.
#pragma once

#include <math.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int divide_up(int count, int size) {
    return (count + size - 1) / size;
}

static inline double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

// The remainder from 0 up to `period`, for negative values too.
static inline double wrap(double value, double period) {
    const double rest = fmod(value, period);
    return rest < 0 ? rest + period : rest;
}

static inline double blend(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline double srgb_to_linear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static inline double linear_to_srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

// Whole turns go first, so that a year of spinning costs no precision.
static inline double radians(double degrees) {
    return fmod(degrees, 360) * (M_PI / 180);
}
