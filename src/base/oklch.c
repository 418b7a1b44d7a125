#include "base/oklch.h"

#include "base/basics.h"

#include <stdbool.h>

enum { BISECTIONS = 16 }; // leaves chroma far finer than one level of 255

// With the matrices that Björn Ottosson published with Oklab, row by row.
void srgb_to_oklab(double color[3]) {
    static const double TO_CONES[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                          {0.2119034982, 0.6806995451, 0.1073969566},
                                          {0.0883024619, 0.2817188376, 0.6299787005}};
    static const double TO_LAB[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                        {1.9779984951, -2.4285922050, 0.4505937099},
                                        {0.0259040371, 0.7827717662, -0.8086757660}};
    double linear[3], roots[3];
    for (int i = 0; i < 3; i++)
        linear[i] = srgb_to_linear(color[i]);
    for (int i = 0; i < 3; i++)
        roots[i] = cbrt(TO_CONES[i][0] * linear[0] + TO_CONES[i][1] * linear[1] + TO_CONES[i][2] * linear[2]);
    for (int i = 0; i < 3; i++)
        color[i] = TO_LAB[i][0] * roots[0] + TO_LAB[i][1] * roots[1] + TO_LAB[i][2] * roots[2];
}

// ns_oklab_to_linear() of shaders/lib/color.glsl.
void oklab_to_linear(const double lab[3], double linear[3]) {
    static const double TO_ROOTS[3][2] = {
        {0.3963377774, 0.2158037573}, {-0.1055613458, -0.0638541728}, {-0.0894841775, -1.2914855480}};
    static const double TO_LINEAR[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                           {-1.2684380046, 2.6097574011, -0.3413193965},
                                           {-0.0041960863, -0.7034186147, 1.7076147010}};
    double cones[3];
    for (int i = 0; i < 3; i++) {
        const double root = lab[0] + TO_ROOTS[i][0] * lab[1] + TO_ROOTS[i][1] * lab[2];
        cones[i] = root * root * root;
    }
    for (int i = 0; i < 3; i++)
        linear[i] = TO_LINEAR[i][0] * cones[0] + TO_LINEAR[i][1] * cones[1] + TO_LINEAR[i][2] * cones[2];
}

void oklab_to_srgb(double color[3]) {
    double linear[3];
    oklab_to_linear(color, linear);
    for (int i = 0; i < 3; i++)
        color[i] = linear_to_srgb(clamp(linear[i], 0, 1));
}

// Returns whether sRGB holds the color.
static bool to_linear(Oklch color, double linear[3]) {
    const double angle = radians(color.hue);
    oklab_to_linear((double[]){color.lightness, color.chroma * cos(angle), color.chroma * sin(angle)},
                    linear);
    bool fits = true;
    for (int i = 0; i < 3; i++)
        fits = fits && linear[i] >= 0 && linear[i] <= 1;
    return fits;
}

unsigned oklch_to_srgb(Oklch color) {
    double linear[3];
    if (!to_linear(color, linear)) {
        double inside = 0, outside = color.chroma;
        for (int i = 0; i < BISECTIONS; i++) {
            color.chroma = (inside + outside) / 2;
            *(to_linear(color, linear) ? &inside : &outside) = color.chroma;
        }
        color.chroma = inside;
        to_linear(color, linear);
    }
    unsigned packed = 0;
    for (int i = 0; i < 3; i++)
        packed = packed << 8 | (unsigned)lround(255 * linear_to_srgb(clamp(linear[i], 0, 1)));
    return packed;
}
