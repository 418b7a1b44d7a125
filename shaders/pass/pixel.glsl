// A pixel on its way through the compositor, and how a target holds it.

#include <noisescape/color.glsl>

struct Pixel {
    vec4 color;  // premultiplied and sRGB-encoded, from 0 to 1
    vec3 excess; // what clamping has cut off above white, which only bloom sees
};

// A float target holds the excess as an even number, up to 510, added to the color. So switching bloom on changes
// nothing else, and 15 bits are left where there is an excess at all. Such texels cannot be filtered.
const float EXCESS_STEPS = 32.0;

vec4 pack_pixel(Pixel pixel) {
#if KEEPS_EXCESS
    pixel.color.rgb += 2.0 * floor(clamp(pixel.excess * EXCESS_STEPS, 0.0, 255.0) + 0.5);
#endif
    return pixel.color;
}

Pixel unpack_pixel(vec4 texel) {
#if KEEPS_EXCESS
    vec3 steps = floor(0.5 * texel.rgb + 0.25);
    return Pixel(vec4(texel.rgb - 2.0 * steps, texel.a), steps / EXCESS_STEPS);
#else
    return Pixel(texel, vec3(0.0));
#endif
}

Pixel fetch_pixel(sampler2D picture, ivec2 place) {
    return unpack_pixel(texelFetch(picture, place, 0));
}

Pixel scale_pixel(Pixel pixel, float share) {
    return Pixel(pixel.color * share, pixel.excess * share);
}

Pixel mix_pixels(Pixel from, Pixel to, float share) {
    return Pixel(mix(from.color, to.color, share), mix(from.excess, to.excess, share));
}

vec3 straight_color(vec4 premultiplied) {
    return min(premultiplied.rgb / max(premultiplied.a, 1e-8), 1.0);
}

// The color stage, which ends every scene, for a premultiplied color. `light` is what the color would be with
// nothing cut off.
vec4 end_scene(vec4 color, vec3 light, mat3 grade) {
    vec3 shown = ns_color_stage(color.rgb, grade);
    shown = color.a == 1.0 ? shown : min(shown, color.a); // so that an opaque scene drops the minimum
    return pack_pixel(Pixel(vec4(shown, bool(HAS_ALPHA) ? color.a : 1.0), grade * light - shown));
}
