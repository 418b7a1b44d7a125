// Colors in OkLCh, the polar form of Björn Ottosson's Oklab.
#pragma once

typedef struct {
    double lightness; // from 0 to 1
    double chroma;    // sRGB reaches 0.32
    double hue;       // in degrees: red is near 30, yellow 110, green 140, cyan 195 and blue 265
} Oklch;

// As 0xrrggbb. A color outside sRGB keeps its lightness and hue, and loses chroma until it fits.
unsigned oklch_to_srgb(Oklch color);

// Between Oklab itself and sRGB from 0 to 1. The first two work in place, and the second clips.
void srgb_to_oklab(double color[3]);
void oklab_to_srgb(double color[3]);
void oklab_to_linear(const double lab[3], double linear[3]);
