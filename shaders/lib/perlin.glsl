// Gradient noise on the cubic lattice, with the quintic fade of Perlin's "Improving Noise" (2002).

#include <noisescape/hash.glsl>

// At a cube's center, gradients of length 1.034 can add up to 1.034 * sqrt(3) / 2.
const float NS_PERLIN_SCALE = 1.116;

vec4 ns_perlin_corner(uint key, vec3 inside, ivec3 corner) {
    ns_Gradient gradient = ns_hashed_gradient(key + ns_key(corner));
    return vec4(gradient.direction, dot(gradient.direction, inside - vec3(corner))) * gradient.scale;
}

// Blends two slopes and values. `rate` is the slope of the blending weight.
vec4 ns_perlin_blend(vec4 a, vec4 b, float weight, vec3 rate) {
    return a + (b - a) * weight + vec4(rate * (b.w - a.w), 0.0);
}

vec4 ns_perlin_edge(uint key, vec3 inside, int y, int z, float weight, float rate) {
    return ns_perlin_blend(ns_perlin_corner(key, inside, ivec3(0, y, z)),
                           ns_perlin_corner(key, inside, ivec3(1, y, z)), weight, vec3(rate, 0.0, 0.0));
}

// Slope (xyz) and value (w, within -1 to 1) at `p`, measured from the cell whose key is given.
// Eight corners: about twice the cost of simplex noise.
vec4 ns_perlin(vec3 p, uint key) {
    vec3 cell = floor(p), t = p - cell;
    vec3 weight = t * t * t * (t * (6.0 * t - 15.0) + 10.0), rate = 30.0 * t * t * (t - 1.0) * (t - 1.0);
    key += ns_key(ns_int(cell));
    vec4 near =
        ns_perlin_blend(ns_perlin_edge(key, t, 0, 0, weight.x, rate.x),
                        ns_perlin_edge(key, t, 1, 0, weight.x, rate.x), weight.y, vec3(0.0, rate.y, 0.0));
    vec4 far =
        ns_perlin_blend(ns_perlin_edge(key, t, 0, 1, weight.x, rate.x),
                        ns_perlin_edge(key, t, 1, 1, weight.x, rate.x), weight.y, vec3(0.0, rate.y, 0.0));
    return NS_PERLIN_SCALE * ns_perlin_blend(near, far, weight.z, vec3(0.0, 0.0, rate.z));
}
