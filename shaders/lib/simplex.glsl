// The simplex lattice: which tetrahedron holds a point, and how its four corners blend.

#include <noisescape/hash.glsl>

// To the skewed space in which the lattice's corners have whole coordinates. Linear.
vec3 ns_skew(vec3 p) {
    return p + (p.x + p.y + p.z) * (1.0 / 3.0);
}

// The path from a cell's first corner to its last takes one step along each axis. The order of the
// steps picks the tetrahedron.
struct ns_Simplex {
    vec3 cell;
    vec3 offset; // from the first corner to the point, unskewed
    bvec3 first_step, last_step;
};

// Ties go to x, then y, then z, so that exactly one axis is first and another last.
ns_Simplex ns_find_simplex(vec3 skewed) {
    vec3 cell = floor(skewed), f = skewed - cell;
#ifdef NS_NOT_LLVMPIPE
    bool x_y = f.x >= f.y, y_z = f.y >= f.z, x_z = f.x >= f.z;
    bvec3 first = bvec3(x_y && x_z, y_z && !x_y, !x_z && !y_z), last = bvec3(!x_y && !x_z, x_y && !y_z, x_z && y_z);
#else // LLVM repacks booleans to combine them, so each is one comparison of the bits, which sort as the fractions do
    ivec3 b = floatBitsToInt(f);
    bvec3 first = bvec3(b.x >= max(b.y, b.z), b.y > max(b.x, b.z - 1), b.z > max(b.x, b.y));
    bvec3 last = bvec3(b.x < min(b.y, b.z), b.y <= min(b.x, b.z - 1), b.z <= min(b.x, b.y));
#endif
    return ns_Simplex(cell, f - (f.x + f.y + f.z) * (1.0 / 6.0), first, last);
}

struct ns_Corner {
    vec3 offset; // from the corner to the point
    vec3 gradient;
    float falloff; // 0.5 - |offset|^2
    float ramp;    // gradient . offset
};

// All that the value at a point is made of. Finding it is most of the cost of noise, and it also serves
// for points nearby: see ns_patch_noise().
struct ns_Patch {
    ns_Corner a, b, c, d;
};

ns_Corner ns_corner(vec3 offset, ns_Gradient gradient) {
#ifdef NS_NOT_LLVMPIPE // three multiply-adds
    float falloff = 0.5 - offset.x * offset.x - offset.y * offset.y - offset.z * offset.z;
#else
    float falloff = 0.5 - dot(offset, offset);
#endif
    return ns_Corner(offset, gradient.direction * gradient.scale, falloff,
                     dot(gradient.direction, offset) * gradient.scale);
}

// The gradients are in the order of the path. Selecting with mix() is much faster on llvmpipe than
// converting the booleans to numbers.
ns_Patch ns_patch(ns_Simplex simplex, ns_Gradient a, ns_Gradient b, ns_Gradient c, ns_Gradient d) {
    vec3 offset = simplex.offset;
    return ns_Patch(ns_corner(offset, a),
                    ns_corner(offset + mix(vec3(1.0 / 6.0), vec3(-5.0 / 6.0), simplex.first_step), b),
                    ns_corner(offset + mix(vec3(-2.0 / 3.0), vec3(1.0 / 3.0), simplex.last_step), c),
                    ns_corner(offset - 0.5, d));
}

vec4 ns_corner_noise(ns_Corner corner, vec2 shift) {
    float falloff = corner.falloff - dot(shift, shift) - dot(corner.offset.xy, 2.0 * shift);
#ifdef NS_NOT_LLVMPIPE // a GPU clamps any result to this range for free
    falloff = clamp(falloff, 0.0, 1.0);
#else // max(falloff, 0) on the bits, which spares llvmpipe a test for NaN
    falloff = intBitsToFloat(max(floatBitsToInt(falloff), 0));
#endif
    float ramp = corner.ramp + dot(corner.gradient.xy, shift);
    float squared = falloff * falloff;
    vec3 slope =
        squared * (squared * corner.gradient - 8.0 * falloff * ramp * (corner.offset + vec3(shift, 0)));
    return vec4(slope, squared * squared * ramp);
}

// The unscaled slope (xyz) and value (w) at the patch's point, moved by `shift`.
//
// A shift may leave the tetrahedron, and then misses the corner that lies beyond. But a corner's reach
// ends just where the tetrahedra around it do, and fades as a fourth power. After a shift of length e,
// scaled noise is off by less than 600 e^4: 4e-5 for e = 1/64. So a block of pixels can share one patch.
vec4 ns_patch_noise(ns_Patch near, vec2 shift) {
    return ns_corner_noise(near.a, shift) + ns_corner_noise(near.b, shift) + ns_corner_noise(near.c, shift) +
           ns_corner_noise(near.d, shift);
}

// Four gradients of length 1.034 that all point at the worst place add up to 1 / 104.1.
const float NS_SIMPLEX_SCALE = 104.0;

// `key` is that of the cell from which the simplex was measured.
ns_Patch ns_simplex_patch(ns_Simplex simplex, uint key) {
    const uvec3 K = NS_AXIS_KEYS;
#ifdef NS_SLOW_FLOAT_TO_INT // ns_int() in one sum. That holds for 2^22 cells, past which a float has no fraction to speak of.
    uint first = key - ns_key(ivec3(floatBitsToInt(NS_ONES))) + ns_key(floatBitsToInt(simplex.cell + NS_ONES));
#else
    uint first = key + ns_key(ivec3(simplex.cell));
#endif
    uint last = first + (K.x + K.y + K.z);
    uint second = first + (simplex.first_step.x ? K.x : simplex.first_step.y ? K.y : K.z);
    uint third = last - (simplex.last_step.x ? K.x : simplex.last_step.y ? K.y : K.z);
    return ns_patch(simplex, ns_hashed_gradient(first), ns_hashed_gradient(second), ns_hashed_gradient(third),
                    ns_hashed_gradient(last));
}
