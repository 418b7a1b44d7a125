// An eclipse, in Shadertoy's form. Drag to move it.
#include <noisescape/noise.glsl>

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 center = iMouse.x > 0.0 ? iMouse.xy : 0.5 * iResolution.xy;
    vec2 p = 2.0 * (fragCoord - center) / iResolution.y;
    float reach = length(p), above = max(reach - 0.42, 0.0);
    vec2 way = p / max(reach, 1e-4);

    float rays = 0.5 + 0.5 * ns_fbm(vec3(1.6 * way, 0.35 * reach - 0.1 * iTime), 5);
    float glow = exp(-above / (0.03 + 0.75 * rays * rays * rays)) + 1.5 * exp(-40.0 * above);
    vec3 light = glow * mix(vec3(2.4, 1.3, 0.6), vec3(0.5, 0.7, 1.6), smoothstep(0.0, 0.55, above));
    light *= smoothstep(-1.0, 1.0, (reach - 0.42) * 0.5 * iResolution.y);
    fragColor = vec4(1.0 - exp(-light) + vec3(0.01, 0.01, 0.03), 1.0);
}
