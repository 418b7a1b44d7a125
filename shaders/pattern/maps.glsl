// A pass that derives a material's maps from its heights. IS_FINISH picks occlusion, roughness and metal; otherwise it
// gives the normal and the height.

#include "../field/unroll.glsl"

uniform sampler2D u_heights;

struct Settings {
    vec2 size;         // of the picture, in pixels
    vec2 height_scale; // a factor and a term, which take a texel to a height from 0 to 1
    float depth_pixels; // from height 0 to height 1
    float joins;        // 1 where the picture tiles
#if IS_FINISH
    float base_roughness, metalness;
#endif
};

#include "../pass/unshared.glsl"

// The nearest pixel that exists, unless the picture goes on at its other side.
vec2 limited(Settings s, vec2 pixel) {
    return s.joins > 0.0 ? pixel : clamp(pixel, vec2(0.0), s.size - 1.0);
}

float height_at(Settings s, vec2 pixel) {
    return s.height_scale.x * texelFetch(u_heights, ivec2(mod(pixel + 0.5, s.size)), 0).r + s.height_scale.y;
}

// By central differences, which unlike the noise's own derivative see a cell's edge, and nothing finer than a pixel.
float slope_along(Settings s, vec2 pixel, vec2 axis) {
    vec2 before = limited(s, pixel - axis), after = limited(s, pixel + axis);
    return s.depth_pixels * (height_at(s, after) - height_at(s, before)) / max(distance(before, after), 1.0);
}

#if IS_FINISH
const int DIRECTIONS = 12, STEPS = 8;
const float REACH = 0.06; // of the shorter side
const float WEAR = 0.25;  // how much rougher the lowest ground is than the highest
const float DUST = 0.25;  // how much rougher a place becomes that is wholly occluded

// The sine of the angle by which the ground at one step rises above the pixel. Steps grow with the square.
float rise_at(Settings s, vec2 pixel, float height, vec2 direction, int number) {
    float share = float(number + 1) / float(STEPS);
    vec2 way = direction * (1.0 + REACH * min(s.size.x, s.size.y) * share * share);
    way = limited(s, pixel + floor(way + 0.5)) - pixel;
    float rise = s.depth_pixels * (height_at(s, pixel + way) - height);
    return rise * inversesqrt(rise * rise + max(dot(way, way), 1.0));
}

// The share of the sky's solid angle that lies above the horizon.
float openness(Settings s, vec2 pixel, float height) {
    float hidden = 0.0;
    for (int turn = 0; turn < DIRECTIONS; turn++) {
        float angle = radians(360.0) * (float(turn) + 0.5) / float(DIRECTIONS), horizon = 0.0;
        vec2 direction = vec2(cos(angle), sin(angle));
        UNROLL_8(0, STEPS, horizon = max(horizon, rise_at(s, pixel, height, direction, i)))
        hidden += horizon;
    }
    return 1.0 - hidden / float(DIRECTIONS);
}
#endif

vec4 shade(Settings s, Shared block, ivec2 pixel, vec2 shift) {
    vec2 at = vec2(pixel);
    float height = height_at(s, at);
#if IS_FINISH
    float open = openness(s, at, height);
    float roughness = s.base_roughness + WEAR * (0.5 - height) * min(4.0 * s.base_roughness, 1.0);
    return vec4(open, clamp(mix(roughness, 1.0, DUST * (1.0 - open)), 0.0, 1.0), s.metalness, 1.0);
#else
    vec2 slope = vec2(slope_along(s, at, vec2(1.0, 0.0)), slope_along(s, at, vec2(0.0, 1.0)));
    return vec4(normalize(vec3(-slope, 1.0)), height);
#endif
}
