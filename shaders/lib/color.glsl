// The color stage, and conversions between color spaces.

// The end of every scene, on sRGB-encoded values. `grade` is the product of brightness, saturation, hue
// and the color matrix.
vec3 ns_color_stage(vec3 rgb, mat3 grade) {
    return clamp(grade * rgb, 0.0, 1.0);
}

// The sRGB transfer function of IEC 61966-2-1, for 0 to 1.
vec3 ns_encode_srgb(vec3 linear) {
    vec3 curve = 1.055 * pow(max(linear, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

vec3 ns_decode_srgb(vec3 encoded) {
    vec3 curve = pow((max(encoded, 0.04045) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

// To linear sRGB, with the matrices that Björn Ottosson published with Oklab. May leave 0 to 1.
vec3 ns_oklab_to_linear(vec3 lab) {
    vec3 roots = lab.x + lab.y * vec3(0.3963377774, -0.1055613458, -0.0894841775) +
                 lab.z * vec3(0.2158037573, -0.0638541728, -1.2914855480);
    vec3 cones = roots * roots * roots;
    return vec3(dot(cones, vec3(4.0767416621, -3.3077115913, 0.2309699292)),
                dot(cones, vec3(-1.2684380046, 2.6097574011, -0.3413193965)),
                dot(cones, vec3(-0.0041960863, -0.7034186147, 1.7076147010)));
}
