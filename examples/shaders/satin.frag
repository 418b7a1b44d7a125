// Folded satin, from the noise library. A plain shader: each uniform becomes a slider.
#include <noisescape/noise.glsl>

uniform vec2 u_resolution;
uniform float u_time;

uniform float scale = 1.1; // 0.2..6
uniform float folds = 10.0; // 1..20
uniform vec3 deep_color = vec3(0.09, 0.02, 0.2);
uniform vec3 cloth_color = vec3(0.85, 0.15, 0.35);
uniform vec3 sheen_color = vec3(1.0, 0.85, 0.65);

float height(vec2 p) {
    float bend = ns_noise(vec3(0.6 * p, 0.05 * u_time)) + 0.1 * ns_noise(vec3(1.3 * p, 0.08 * u_time), 1);
    return sin(folds * (0.3 * bend + p.x * 0.5 + p.y * 0.8)) / folds;
}

void main() {
    vec2 p = scale * (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y;
    float here = height(p), reach = 0.002;
    vec3 normal = normalize(vec3(here - height(p + vec2(reach, 0.0)), here - height(p + vec2(0.0, reach)), reach));
    float light = max(dot(normal, normalize(vec3(-0.5, 0.6, 0.7))), 0.0);
    vec3 color = mix(deep_color, cloth_color, light * light * (0.75 + 0.25 * here * folds));
    gl_FragColor = vec4(color + 0.5 * sheen_color * pow(light, 14.0), 1.0);
}
