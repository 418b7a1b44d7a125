// The land's materials, and its light.

#include <noisescape/color.glsl>

layout(binding = 1) uniform sampler2D u_normals;
layout(binding = 2) uniform sampler2D u_paint; // the gradient, the texture or the pattern

in vec3 v_position;
in vec3 v_shadow;

out vec4 f_color;

// Noise that fades away before its features shrink to a pixel, which is `footprint` wide.
vec4 detail(vec3 p, float frequency, float footprint) {
    return noise_at(uvec4(0u), p * frequency) * clamp(1.3 - 4.0 * frequency * footprint, 0.0, 1.0);
}

// The cells' sides and diagonals, a little over a pixel wide. Where they crowd, they melt into a tone.
float wire_cover(vec2 vertex) {
    vec3 lines = vec3(vertex, vertex.x + vertex.y), pixel = max(fwidth(lines), 1e-6);
    vec3 cover = clamp(1.1 - abs(lines - round(lines)) / pixel, 0.0, 1.0);
    cover = mix(cover, vec3(0.4), smoothstep(0.2, 0.6, pixel));
    return max(max(cover.x, cover.y), 0.6 * cover.z);
}

// Each material may roughen the normal.

vec3 sand(float footprint, inout vec3 normal) {
    vec4 broad = detail(v_position, 0.11, footprint), grain = detail(v_position, 9.0, footprint);
    float ripple = cos(dot(v_position.xz, vec2(6.0, 2.5)) + 9.0 * broad.w) * clamp(1.3 - 5.0 * footprint, 0.0, 1.0);
    normal.xz += ripple * vec2(0.17, 0.07) + 0.012 * grain.xz;
    return vec3(0.72, 0.43, 0.19) * (1.0 + 0.06 * broad.w + 0.1 * grain.w);
}

vec3 by_height(float height, float footprint, inout vec3 normal) {
    vec4 broad = detail(v_position, 0.23, footprint);
    vec4 fine = detail(v_position * vec3(1.0, 1.8, 1.0), 1.5, footprint);
    float mottle = broad.w + 0.6 * fine.w;
    vec3 color = textureLod(u_paint, vec2(height + 0.006 * mottle, 0.5), 0.0).rgb;
    float rockiness = smoothstep(-0.05, 0.05, u_settings.rock_rise - abs(normal.y) - 0.05 * mottle);
    normal -= (broad.xyz + 0.8 * fine.xyz) * mix(0.008, 0.07, rockiness);
    return mix(color, u_settings.rock_color, rockiness) * (1.0 + mottle * mix(0.07, 0.2, rockiness));
}

void main() {
    Outdoors o = u_settings.outdoors;
    vec2 vertex = v_position.xz / u_settings.spacing + 0.5 * u_settings.last;
    vec3 way = v_position - o.eye;
    float distance = length(way), footprint = length(fwidth(v_position)) * 0.5;
    float height = (u_settings.side > 0.0 ? v_position.y : u_settings.cave_ceiling - v_position.y) / u_settings.top;
    way /= distance;

#if TERRAIN_MATERIAL == TERRAIN_MATERIAL_WIREFRAME
    vec3 light = mix(u_settings.wire_low, u_settings.wire_high, height) * mix(0.02, 1.0, wire_cover(vertex));
#else
    vec4 relief = texture(u_normals, (vertex + 0.5) / (u_settings.last + 1.0));
    vec3 normal = (2.0 * relief.xyz - 1.0) * u_settings.side;
    float openness = 1.0 + (2.0 * relief.w - 1.0) * u_settings.side;
#if TERRAIN_MATERIAL == TERRAIN_MATERIAL_GRADIENT
    vec3 albedo = by_height(height, footprint, normal);
#elif TERRAIN_MATERIAL == TERRAIN_MATERIAL_PATTERN
    vec3 albedo = ns_decode_srgb(texture(u_paint, vec2(vertex.x, u_settings.last.y - vertex.y) / u_settings.last).rgb);
#elif HAS_PICTURE
    vec3 albedo = texture(u_paint, vertex * u_settings.repeats).rgb;
#else
    vec3 albedo = sand(footprint, normal);
#endif
    normal = normalize(normal);
    float sun = max(dot(normal, o.toward_sun), 0.0) * soft_sunniness(v_shadow);
    vec3 light = albedo * (o.sunlight * sun * (0.75 + 0.25 * openness) +
                           (skylight(o, normal) + lamplight(o, normal, way, distance)) * openness);
#endif
    f_color = exposed(hazed(o, light, way, distance));
}
