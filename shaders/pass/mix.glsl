// A pass that cross-fades two pictures.

layout(binding = 0) uniform sampler2D u_first;
layout(binding = 1) uniform sampler2D u_second;

struct Settings {
    float share;
};

#define SETTINGS_VECTORS 1

#include "unshared.glsl"

vec4 shade(Settings s, Shared block, ivec2 pixel, vec2 shift) {
    return mix(texelFetch(u_first, pixel, 0), texelFetch(u_second, pixel, 0), s.share);
}
