// Gullies: stripes that run down a slope. Each octave follows the slope that those before it have left, so they
// branch. No point depends on another. The idea is Rune Skovbo Johansen's, after Clay John and Felix Westin.

#include "hash.glsl"

// The cosine, the sine and 1, times a weight, of the stripes of the cell at a step from the one that `key` names.
// They have a crest at its pivot, which is within a quarter of its middle, so nine cells hold all that reach a point.
vec3 ns_cell_stripes(uint key, vec2 inside, vec2 across, int x, int y) {
    const float REACH = 1.25;
    uint bits = key + ns_key(ivec3(x, y, 0));
    bits = (bits ^ bits >> 15) * 0x85ebca77u;
    bits = (bits ^ bits >> 13) * 0x9e3779b1u;
    vec2 away = inside - vec2(x, y) - (vec2(ivec2(bits >> 22, bits >> 12 & 1023u)) / 2048.0 + 0.25);
    float nearness = max(1.0 - dot(away, away) / (REACH * REACH), 0.0), angle = 6.2831853 * dot(away, across);
    return nearness * nearness * nearness * vec3(cos(angle), sin(angle), 1.0);
}

// Not a loop, since llvmpipe counts the rounds of all a shader's loops.
vec3 ns_row_stripes(uint key, vec2 inside, vec2 across, int y) {
    return ns_cell_stripes(key, inside, across, -1, y) + ns_cell_stripes(key, inside, across, 0, y) +
           ns_cell_stripes(key, inside, across, 1, y);
}

// The cosine and sine of stripes that repeat once a cell along `across`, a unit vector. `key` is that of the cell at
// p = 0. Costs nine sines and cosines.
vec2 ns_stripes(uint key, vec2 p, vec2 across) {
    vec2 cell = floor(p), inside = p - cell;
    key += ns_key(ivec3(ns_int(cell), 0));
    vec3 sum = ns_row_stripes(key, inside, across, -1) + ns_row_stripes(key, inside, across, 0) +
               ns_row_stripes(key, inside, across, 1);
    // Where neighbors cancel, most of the depth is restored.
    vec2 wave = sum.xy / sum.z;
    return wave * inversesqrt(0.9 * dot(wave, wave) + 0.1);
}

// What one octave hands to the next.
struct ns_Gullies {
    vec2 slope;   // that the stripes follow
    float rest;   // what they fade to: 1 on a crest, -1 in a bed, and 0 on a plain
    float cover;  // 0 on those, where the way down is unclear, and 1 on the flanks between them
    float change; // of the height, so far
};

// `bulge` is from -1 in a hollow to 1 on a peak. The gullies are whole where the slope is `full_slope` or more.
ns_Gullies ns_begin_gullies(vec2 slope, float bulge, float full_slope) {
    return ns_Gullies(slope, bulge, min(length(slope) / full_slope, 1.0), 0.0);
}

// Adds an octave, which changes the height by at most `depth`. `origin` is a place within a cell (xy, as bits) and
// that cell's key (w), so `p` can stay small however far away the land lies.
ns_Gullies ns_add_gullies(ns_Gullies g, uvec4 origin, vec2 p, float frequency, float depth) {
    vec2 across = vec2(-g.slope.y, g.slope.x) * inversesqrt(dot(g.slope, g.slope) + 1e-8);
    vec2 wave = ns_stripes(origin.w, uintBitsToFloat(origin.xy) + p * frequency, across);
    // Between a sine and a triangle: straight flanks, and edges that are a little rounded.
    float value = mix(g.rest, asin(0.96 * wave.x) / asin(0.96), g.cover);
    float flank = clamp(3.0 * wave.y, -1.0, 1.0);
    return ns_Gullies(g.slope - across * (4.0 * depth * frequency * g.cover * flank), value,
                      g.cover * (1.5 - 0.5 * g.cover) * min(2.0 * abs(wave.y), 1.0),
                      g.change + depth * value);
}
