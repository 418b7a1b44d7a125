/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Dye that a noise current carries along. It has feedback: give it a few seconds.",
    "INPUTS": [
        {"NAME": "current", "TYPE": "float", "DEFAULT": 0.12, "MIN": 0, "MAX": 0.5},
        {"NAME": "fading", "TYPE": "float", "DEFAULT": 0.25, "MIN": 0, "MAX": 2},
        {"NAME": "warm", "TYPE": "color", "DEFAULT": [1, 0.45, 0.15, 1]},
        {"NAME": "cold", "TYPE": "color", "DEFAULT": [0.1, 0.6, 1, 1]},
        {"NAME": "rinse", "TYPE": "event"}
    ],
    "PASSES": [{"TARGET": "water", "PERSISTENT": true, "FLOAT": true}, {}]
}*/
#include <noisescape/noise.glsl>

// Along the level lines of a noise, so that the dye neither gathers nor thins out.
vec2 flow(vec2 p) {
    vec3 at = vec3(1.4 * p, 0.07 * TIME), reach = vec3(0.01, 0.0, 0.0);
    return (vec2(ns_noise(at + reach.yxy), -ns_noise(at + reach)) - ns_noise(at) * vec2(1.0, -1.0)) * 40.0;
}

void main() {
    if (PASSINDEX == 1) {
        gl_FragColor = vec4(1.0 - exp(-IMG_THIS_PIXEL(water).rgb - vec3(0.01, 0.015, 0.04)), 1.0);
        return;
    }
    vec2 shape = RENDERSIZE / RENDERSIZE.y, p = isf_FragNormCoord * shape;
    vec3 dye = IMG_NORM_PIXEL(water, isf_FragNormCoord - current * TIMEDELTA * flow(p) / shape).rgb;
    float spring = ns_noise(vec3(7.0 * p, 0.1 * TIME), 5);
    vec3 color = mix(cold.rgb, warm.rgb, smoothstep(-0.2, 0.2, ns_noise(vec3(0.9 * p, 0.02 * TIME), 9)));
    dye = dye * exp(-fading * TIMEDELTA) + 9.0 * TIMEDELTA * smoothstep(0.55, 0.75, spring) * color;
    gl_FragColor = vec4(rinse ? vec3(0.0) : dye, 1.0);
}
