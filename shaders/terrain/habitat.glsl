// Where a species of tree may grow.

#include "land.glsl"

struct Habitat {
    uvec4 origin; // of its noise map
    float frequency, threshold;
    vec2 heights, slopes; // bands; a slope is a rise for each unit of the way
};

bool is_on_map(Habitat habitat, vec2 p) {
    // Always simplex, whatever the land is made of.
    vec3 lattice = uintBitsToFloat(habitat.origin.xyz) + ns_skew(vec3(p * habitat.frequency, 0.0));
    float map =
        ns_noise_near(NS_SIMPLEX, ns_simplex_patch(ns_find_simplex(lattice), habitat.origin.w), vec2(0.0)).w;
    return 0.5 + 0.5 * map > habitat.threshold;
}

// A slope is measured between the points this far to either side, whatever the grid.
const float SLOPE_REACH = 1.0;

// `ground` is floor and ceiling, and `around` the floor at +x, -x, +z and -z.
bool is_habitable(Habitat habitat, vec2 ground, vec4 around, float headroom) {
    float slope = length(around.xz - around.yw) / (2.0 * SLOPE_REACH);
    bool fits = TERRAIN_FORM != TERRAIN_FORM_CAVE || ground.y - ground.x > headroom;
    return fits && ground.x >= habitat.heights.x && ground.x <= habitat.heights.y &&
           slope >= habitat.slopes.x && slope <= habitat.slopes.y;
}
