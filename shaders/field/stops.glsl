// color.gradient, as settings of a pass.

#include <noisescape/color.glsl>
#include <noisescape/gradient.glsl>

struct Stops {
    vec3 colors[COLOR_GRADIENT]; // in the space of color.blend
    vec2 ramps[COLOR_GRADIENT];
};

// sRGB-encoded.
vec3 stops_color(Stops stops, float position) {
    vec3 color = stops.colors[0];
    for (int i = 0; i < COLOR_GRADIENT; i++)
        if (i > 0)
            color = ns_gradient_stop(color, position, stops.colors[i], stops.ramps[i]);
    if (COLOR_BLEND == COLOR_BLEND_OKLAB)
        color = ns_encode_srgb(clamp(ns_oklab_to_linear(color), 0.0, 1.0));
    return color;
}
