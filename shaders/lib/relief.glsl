// Shades a color as a surface with this slope, seen from above. `toward_light` is a unit vector in the
// plane; the light stands 45 degrees high. Level ground keeps its color.
vec3 ns_relief(vec3 color, vec2 slope, vec2 toward_light, float gloss) {
    const float AMBIENT = 0.3, SHININESS = 64.0;
    const float SIN_HALFWAY = 0.38268343, COS_HALFWAY = 0.92387953; // 22.5 degrees: between light and eye
    float upward = inversesqrt(dot(slope, slope) + 1.0);
    float facing = -dot(slope, toward_light);
    float diffuse = max((facing + 1.0) * upward, 0.0);
    float highlight = pow(max((facing * SIN_HALFWAY + COS_HALFWAY) * upward, 1e-6), SHININESS);
    return color * mix(AMBIENT, 1.0, diffuse) + gloss * highlight;
}
