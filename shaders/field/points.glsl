// A pass that writes the noise at scattered points, a pixel each. Every point is an origin of its own.

#include "stack.glsl"

layout(std430, binding = 0) readonly buffer Points {
    Channel b_points[];
};

struct Settings {
    Stack stack;
    vec2 count; // of points in a row, and in all
};

#define SETTINGS_VECTORS (STACK_VECTORS + 1)

#include "../pass/unshared.glsl"

vec4 shade(Settings s, Shared block, ivec2 pixel, vec2 shift) {
    Channel point = b_points[min(pixel.y * int(s.count.x) + pixel.x, int(s.count.y) - 1)];
    return vec4(stack_noise(s.stack, point, find_patches(s.stack, point, vec2(0.0)), vec2(0.0), vec2(0.0)).z);
}
