// Simplex noise that repeats, for tiles and loops. These values are part of the preset format.
//
// The lattice maps onto itself under a step of 3 units along any axis, and six times a corner's unskewed
// position is whole. So hashing that, modulo six periods, repeats with any period that is a multiple of 3.

#include <noisescape/simplex.glsl>

// Lengths are in sixths of a unit, and under 2^21.
struct ns_Period {
    vec3 size;  // zero along an axis that does not repeat
    vec3 start; // the cell from which the simplex was measured, less 2 and modulo the size
    vec3 turn;  // of every gradient, about an axis in the plane: a quaternion's x, y and w, times sqrt(2)
};

// `place` is less than two sizes from zero.
ns_Gradient ns_periodic_gradient(uint key, ns_Period period, uvec3 place) {
    ns_Gradient gradient = ns_hashed_gradient(key + ns_key(ivec3(min(place, place - uvec3(period.size)))));
    vec3 axis = vec3(period.turn.xy, 0.0), across = cross(axis, gradient.direction);
    gradient.direction += period.turn.z * across + cross(axis, across);
    return gradient;
}

// `key` stands for the seed, and for the far cell along the axes that do not repeat.
ns_Patch ns_periodic_patch(ns_Simplex simplex, uint key, ns_Period period) {
    // The corners lie from 2 below the first to 5 above. Wrapping the low end leaves one subtraction each.
    vec3 low = period.start + 6.0 * simplex.cell - (simplex.cell.x + simplex.cell.y + simplex.cell.z);
    low -= period.size * floor((low + 0.5) * (1.0 / max(period.size, 1.0)));
    return ns_patch(
        simplex, ns_periodic_gradient(key, period, uvec3(ns_int(low)) + 2u),
        ns_periodic_gradient(key, period, uvec3(ns_int(low + mix(vec3(1.0), vec3(7.0), simplex.first_step)))),
        ns_periodic_gradient(key, period, uvec3(ns_int(low + mix(vec3(6.0), vec3(0.0), simplex.last_step)))),
        ns_periodic_gradient(key, period, uvec3(ns_int(low)) + 5u));
}
