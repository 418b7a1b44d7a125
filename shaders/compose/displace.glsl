// The pass of a layer that bends what lies below it, and is then laid over that.

#include "layer.glsl"
#include <noisescape/integer.glsl>

uniform sampler2D u_lower, u_own;

struct Settings {
    Layer layer;
    vec2 lower_corner, own_corner; // where the textures start in the picture
    vec2 last;                     // pixel of the picture
    float reach;                   // the longest displacement, in pixels
    float baseline;                // in whole pixels: the slope is taken from this far on either side
    float slope_scale;
};

#include "../pass/unshared.glsl"

float height_at(Settings s, ivec2 pixel) {
    return brightness_of(fetch_pixel(u_own, pixel - ivec2(s.own_corner)).color.rgb);
}

// At most 1 along each axis.
vec2 displacement(Settings s, vec4 own, ivec2 pixel) {
    if (LAYER1_DISPLACE_BY == LAYER1_DISPLACE_BY_CHANNELS)
        return clamp(2.0 * own.rg - own.a, -1.0, 1.0);
    ivec2 low = max(pixel - int(s.baseline), 0), high = min(pixel + int(s.baseline), ivec2(s.last));
    vec2 rise = vec2(height_at(s, ivec2(high.x, pixel.y)) - height_at(s, ivec2(low.x, pixel.y)),
                     height_at(s, ivec2(pixel.x, high.y)) - height_at(s, ivec2(pixel.x, low.y)));
    vec2 slope = rise * (2.0 * s.baseline * s.slope_scale) / vec2(max(high - low, 1));
    return slope * inversesqrt(1.0 + dot(slope, slope));
}

// Mirrored at the picture's edges.
Pixel lower_at(Settings s, ivec2 pixel) {
    ivec2 last = ivec2(s.last);
    return fetch_pixel(u_lower, clamp(last - abs(last - abs(pixel)), ivec2(0), last) - ivec2(s.lower_corner));
}

vec4 shade(Settings s, Shared block, ivec2 pixel, vec2 shift) {
    Pixel own = fetch_pixel(u_own, pixel - ivec2(s.own_corner));
    vec2 way = s.reach * displacement(s, own.color, pixel), share = fract(way);
    ivec2 low = pixel + ns_int(floor(way));
    Pixel below = mix_pixels(mix_pixels(lower_at(s, low), lower_at(s, low + ivec2(1, 0)), share.x),
                             mix_pixels(lower_at(s, low + ivec2(0, 1)), lower_at(s, low + 1), share.x), share.y);
    return pack_pixel(lay_over(s.layer, own, below));
}
