// A pass that writes the land's heights over a grid, a sample a pixel.

#include "land.glsl"

struct Settings {
    Land land;
    vec2 middle, spacing; // the sample at the origin, and the way to the next
    float is_ceiling;
};

#include "../pass/unshared.glsl"

vec4 shade(Settings s, Shared block, ivec2 pixel, vec2 shift) {
    vec2 heights = land_heights(s.land, (vec2(pixel) - s.middle) * s.spacing);
    return vec4(s.is_ceiling > 0.0 ? heights.y : heights.x);
}
