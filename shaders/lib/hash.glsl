// From a lattice corner to its gradient. These values are part of the preset format.

#include <noisescape/integer.glsl>

// A corner's key is the sum of its coordinates times these, plus a term for the seed. Being linear, one
// addition takes a key to the next corner's, and the host can fold any far cell into the seed's term.
// No two corners within 1,600 cells of each other have the same key.
const uvec3 NS_AXIS_KEYS = uvec3(0xe7fa3b9bu, 0xd8392141u, 0x5bd6ddffu);

uint ns_key(ivec3 cell) {
    uvec3 terms = uvec3(cell) * NS_AXIS_KEYS;
    return terms.x + terms.y + terms.z;
}

// A direction times a scale. They are kept apart so that a dot product needs one more multiply, not three.
struct ns_Gradient {
    vec3 direction;
    float scale;
};

// A gradient of length 0.965 to 1.034. Costs one integer multiply.
ns_Gradient ns_hashed_gradient(uint key) {
    // Times the key, not a constant: with a constant, corners at certain distances get like gradients.
    uint bits = (key ^ (key >> 13)) * key;
    // The top three fields of seven bits, which are the best mixed, as signed numbers: a point in a cube.
    vec3 direction = vec3(ivec3(uvec3(bits, bits << 7, bits << 14)));
    // Halving a float's bits halves its logarithm. This is the first guess of the well-known fast inverse
    // square root: near enough to keep the contrast of unit gradients, alike on every GPU, and finite at zero.
    uint squared = floatBitsToUint(dot(direction, direction));
    return ns_Gradient(direction, uintBitsToFloat(0x5f3759dfu - (squared >> 1)));
}
