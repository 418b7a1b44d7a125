/*{"INPUTS": [
    {"NAME": "level", "TYPE": "float", "DEFAULT": 2, "MIN": 0, "MAX": 9},
    {"NAME": "depth", "TYPE": "long", "VALUES": [1, 3], "LABELS": ["Soft", "Very rough"]},
    {"NAME": "tint", "TYPE": "color"}
]}*/
#include <noisescape/noise.glsl>

void main() {
    vec3 p = vec3(level * isf_FragNormCoord, TIME);
    gl_FragColor = tint * vec4(0.5 + 0.5 * vec3(ns_noise(p), ns_noise(p, 4), ns_fbm(p, depth)), 1.0);
}
