// Gradients that give the values of snoise(vec3) in webgl-noise (stegu/webgl-noise, 22434e0).
// All the arithmetic is on whole numbers and quarters, which a float holds exactly.

#include <noisescape/simplex.glsl>

// Some number from -145 to 145 that equals x modulo 289. Any such number will do until the last step.
float ns_webgl_reduce(float x) {
    return x - 289.0 * roundEven(x * (1.0 / 289.0));
}

float ns_webgl_polynomial(float x) {
    return (34.0 * x + 10.0) * x;
}

float ns_webgl_permute(float x) {
    return ns_webgl_reduce(ns_webgl_polynomial(x));
}

// One of 7 by 7 points of a square that is folded round an octahedron.
ns_Gradient ns_webgl_gradient(float key) {
    float hash = ns_webgl_polynomial(key);
    // The half, and the divisors that are a little too small, keep each quotient clear of whole numbers,
    // where rounding could tip it.
    hash -= 289.0 * floor((hash + 0.5) * (1.0 / 289.0));
    float sevens = floor(hash * (1.0 / 6.999)), row = sevens - 7.0 * floor(hash * (1.0 / 48.99));
    // In steps between points, of which 3.5 make the octahedron's radius.
    vec2 xy = vec2(row, hash - 7.0 * sevens) - 3.25;
    float z = 3.5 - abs(xy.x) - abs(xy.y);
    // z is a multiple of a half and x is never zero, so this says: z < 0, or z = 0 and x > 0.
    bool folds = z < xy.x * (1.0 / 16.0);
    vec2 folded = xy + mix(vec2(-3.5), vec2(3.5), lessThan(xy, vec2(0.0)));
    vec3 direction = vec3(mix(xy, folded, bvec2(folds)), z);
    const float BASE = 1.79284291400159 / 3.5, SLOPE = 0.85373472095314 / (3.5 * 3.5 * 3.5);
    return ns_Gradient(direction, BASE - SLOPE * dot(direction, direction));
}

// `key` holds the cell from which the simplex was measured, modulo 289, in ten bits an axis.
ns_Patch ns_webgl_patch(ns_Simplex simplex, uint key) {
    vec3 cell = simplex.cell + vec3(ivec3(uvec3(key, key >> 10, key >> 20) & 1023u));
    vec3 low = vec3(ns_webgl_reduce(cell.x), ns_webgl_reduce(cell.y), ns_webgl_reduce(cell.z));
    vec3 high = low + 1.0;
    // The innermost permutation has only two values, so the four corners share them.
    low.z = ns_webgl_permute(low.z);
    high.z = ns_webgl_permute(high.z);
    vec3 second = mix(low, high, simplex.first_step), third = mix(high, low, simplex.last_step);
    return ns_patch(simplex, ns_webgl_gradient(ns_webgl_permute(low.z + low.y) + low.x),
                    ns_webgl_gradient(ns_webgl_permute(second.z + second.y) + second.x),
                    ns_webgl_gradient(ns_webgl_permute(third.z + third.y) + third.x),
                    ns_webgl_gradient(ns_webgl_permute(high.z + high.y) + high.x));
}
