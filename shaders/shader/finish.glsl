// From the color that a user's shader gives to a pixel of the picture.

#include <noisescape/color.glsl>
#include <noisescape/dither.glsl>

vec4 ns_finish(vec4 given, mat3 grade, ivec2 pixel) {
    vec3 rgb = given.rgb;
#if NS_CLAMPS || NS_HAS_ALPHA || NS_GRADES // otherwise the target does it
    rgb = clamp(rgb, 0.0, 1.0);
#endif
#if NS_HAS_ALPHA // over black
    rgb *= clamp(given.a, 0.0, 1.0);
#endif
#if NS_GRADES
    rgb = ns_color_stage(rgb, grade);
#endif
#if NS_DECODES
    rgb = ns_decode_srgb(rgb);
#endif
#if NS_DITHERS
    rgb += ns_dither(pixel);
#endif
    return vec4(rgb, 1.0);
}
