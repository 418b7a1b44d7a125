// The whole stack that the noise.* keys describe: warp, then octaves, over a plane of constant z.

// Cells are warped by simplex noise.
#define IS_CELLULAR (NOISE_BASIS == NOISE_BASIS_CELLULAR)
#if IS_CELLULAR
#define NS_ONLY_BASIS NS_SIMPLEX
#else
#define NS_ONLY_BASIS NOISE_BASIS
#endif

#include "unroll.glsl"
#include <noisescape/fractal.glsl>
#include <noisescape/noise.glsl>
#if NOISE_TILES || NOISE_LOOPS
#include <noisescape/periodic.glsl>
#endif
#if IS_CELLULAR || NOISE_GRIDS
#include <noisescape/cellular.glsl>
#endif

// The octaves come first, then two noises for each level of the warp, for x and y, and then the caller's own grids.
#define WARP_LEVELS (NOISE_WARP * NOISE_WARP_LEVELS)
#define SCALES_WARP (WARP_LEVELS > 1 || (NOISE_WARP && NOISE_WARP_SCALE))
#define FIRST_GRID (NOISE_OCTAVES + 2 * WARP_LEVELS)
#define LAYERS (FIRST_GRID + NOISE_GRIDS)
#define PERIODIC (NOISE_TILES | NOISE_LOOPS)

// What all channels have in common.
struct Stack {
    vec2 octaves[NOISE_OCTAVES]; // frequency, weight
    float warp, erosion;
#if SCALES_WARP
    float warp_scales[WARP_LEVELS];
#endif
#if NOISE_CELL_SMOOTHING
    float cell_smoothing;
#endif
#if IS_CELLULAR
    vec2 cell_means; // see noise_cell_means()
#endif
};

// How much of the stack is worth computing.
struct Detail {
    int octaves;     // a constant; the others count as their mean
    float footprint; // of a pixel, in noise units
    bool fades;      // octaves that are too fine for the pixel fade to their mean
};

const Detail ALL_DETAIL = Detail(NOISE_OCTAVES, 0.0, false);

float octave_mean(Stack stack) {
#if IS_CELLULAR
    vec2 means = stack.cell_means;
#else
    vec2 means = vec2(0.0, vec3(0.304, 0.288, 0.177)[NOISE_BASIS]); // as measured, of the value and of its size
#endif
    return NOISE_FRACTAL == NS_FBM ? means.x : ns_octave(NOISE_FRACTAL, means.yyy).z;
}

bool is_grid(int layer) {
    return layer >= FIRST_GRID || (IS_CELLULAR && layer < NOISE_OCTAVES);
}

// Where one channel lies in each layer.
struct Channel {
    uvec4 origins[LAYERS];
#if PERIODIC
    vec3 sizes[LAYERS], starts[LAYERS]; // see ns_Period
#endif
#if NOISE_LOOPS
    vec3 turns[LAYERS];
#endif
#if NOISE_TILES
    vec2 frequencies[LAYERS]; // rounded so that whole periods span the picture
#endif
};

// The host picks SHARED_LAYERS, whose patches serve a whole block: the warp's if there is one, since it
// scatters the points of the octaves, and otherwise the coarsest octaves.
#define FIRST_SHARED (NOISE_OCTAVES * NOISE_WARP)

struct Patches {
    ns_Patch layers[LAYERS]; // the compiler drops those that are not shared
};

bool is_shared(int layer) {
    return layer >= FIRST_SHARED && layer < FIRST_SHARED + SHARED_LAYERS;
}

vec2 frequency(Stack stack, Channel channel, int layer) {
#if NOISE_TILES
    return channel.frequencies[layer];
#else
#if SCALES_WARP
    if (layer >= NOISE_OCTAVES)
        return vec2(stack.warp_scales[clamp((layer - NOISE_OCTAVES) / 2, 0, WARP_LEVELS - 1)]);
#endif
    // The first octave's is 1, and saying so lets the compiler drop the multiplications.
    return vec2(layer == 0 || layer >= NOISE_OCTAVES ? 1.0 : stack.octaves[min(layer, NOISE_OCTAVES - 1)].x);
#endif
}

// A step of a layer's own point, as it adds to the layer's origin.
vec3 origin_step(int layer, vec3 p) {
#if IS_CELLULAR || NOISE_GRIDS
    if (is_grid(layer))
        return vec3(p.xy, p.z / NS_CELL_PERIOD);
#endif
    return ns_lattice_step(NS_ONLY_BASIS, p);
}

#if IS_CELLULAR || NOISE_GRIDS
// The grid of a cellular layer. Its origin is at uintBitsToFloat(channel.origins[layer].xy).
ns_Grid layer_grid(Channel channel, int layer) {
    vec2 times = vec2(uintBitsToFloat(channel.origins[layer].z)), size = vec2(0.0), start = vec2(0.0);
#if NOISE_LOOPS // the two times go round a circle
    times += channel.turns[layer].yx - vec2(0.0, channel.turns[layer].z);
#endif
#if NOISE_TILES
    size = channel.sizes[layer].xy;
    start = channel.starts[layer].xy;
#endif
    return ns_Grid(channel.origins[layer].w, size, start, ns_cell_clock(times));
}
#endif

vec3 lattice_step(vec2 p, vec2 scale) {
#if NOISE_TILES
    return ns_lattice_step(NS_ONLY_BASIS, vec3(p * scale, 0.0));
#else
    return ns_lattice_step(NS_ONLY_BASIS, vec3(p, 0.0)) * scale.x; // so that all layers share one skew
#endif
}

ns_Patch find_patch(Channel channel, int layer, vec3 lattice) {
    uvec4 origin = channel.origins[layer];
#if PERIODIC
    const bvec3 REPEATS = bvec3(NOISE_TILES, NOISE_TILES, NOISE_LOOPS);
    ns_Period period =
        ns_Period(mix(vec3(0.0), channel.sizes[layer], REPEATS), channel.starts[layer], vec3(0.0));
#if NOISE_LOOPS
    period.turn = channel.turns[layer];
#endif
    return ns_periodic_patch(ns_find_simplex(uintBitsToFloat(origin.xyz) + lattice), origin.w, period);
#else
    return ns_find_patch(NS_ONLY_BASIS, origin, lattice);
#endif
}

ns_Patch find_patch_at(Stack stack, Channel channel, int layer, vec2 p) {
    return find_patch(channel, layer, lattice_step(p, frequency(stack, channel, layer)));
}

Patches find_patches(Stack stack, Channel channel, vec2 center) {
    Patches patches;
#if NOISE_TILES
    UNROLL(SHARED_LAYERS,
           patches.layers[FIRST_SHARED + i] = find_patch_at(stack, channel, FIRST_SHARED + i, center))
#else // skewed once, or Mesa reorders each layer's sum, and the last bit moves the creases of folded noise
    vec3 lattice = lattice_step(center, vec2(1.0));
    UNROLL(SHARED_LAYERS, int layer = FIRST_SHARED + i;
           patches.layers[layer] = find_patch(channel, layer, lattice * frequency(stack, channel, layer).x))
#endif
    return patches;
}

// Slope per unit of `p` (xy), and value (z). `shift` is how far `p` is from the center of the patches.
vec3 layer_noise(Stack stack, Channel channel, Patches patches, int layer, vec2 p, vec2 shift) {
    vec2 scale = frequency(stack, channel, layer);
#if NOISE_BASIS == NOISE_BASIS_PERLIN
    vec4 noise = ns_noise(NOISE_BASIS, channel.origins[layer], lattice_step(p, scale));
#else
    ns_Patch near = patches.layers[layer];
#if SHARED_LAYERS < LAYERS
    if (!is_shared(layer)) {
        near = find_patch_at(stack, channel, layer, p);
        shift = vec2(0.0);
    }
#endif
    vec4 noise = ns_noise_near(NS_ONLY_BASIS, near, shift * scale);
#endif
    return vec3(noise.xy * scale, noise.w);
}

vec3 octave_noise(Stack stack, Channel channel, Patches patches, int octave, vec2 p, vec2 shift, float footprint) {
#if IS_CELLULAR
    vec2 scale = frequency(stack, channel, octave);
    float smoothing = NOISE_CELL == NS_CELL_VALUE ? 0.4 * footprint * scale.x : 0.0; // antialiases the cells' edges
#if NOISE_CELL_SMOOTHING
    smoothing = max(smoothing, stack.cell_smoothing);
#endif
    vec3 noise = ns_cellular(NOISE_CELL, layer_grid(channel, octave),
                             uintBitsToFloat(channel.origins[octave].xy) + p * scale, smoothing);
    return vec3(noise.xy * scale, noise.z);
#else
    return layer_noise(stack, channel, patches, octave, p, shift);
#endif
}

#if NOISE_ERODES
// What an octave adds to the slope that erosion goes by (xy), and to that slope's square (z). A folded
// octave's slope turns round at its crease, and a weight that followed it would tear the land. So near the
// crease the slope loses its direction and keeps its size, by passing from xy to z.
vec3 octave_steepness(vec3 noise, float weight) {
    const float CREASE = 0.15; // in noise values; a narrower one leaves cliffs, a wider one flattens crags
    vec2 slope = weight * noise.xy;
    if (NOISE_FRACTAL == NS_FBM)
        return vec3(slope, 0.0);
    float side = 2.0 * smoothstep(-CREASE, CREASE, noise.z) - 1.0;
    return vec3(2.0 * side * slope, 4.0 * (1.0 - side * side) * dot(slope, slope));
}
#endif

float octave_weight(Stack stack, int octave) {
    return NOISE_OCTAVES == 1 ? 1.0 : stack.octaves[octave].y;
}

// An octave's term of the sum. `steepness` is that of the octaves before it, and takes this one in.
vec3 octave_term(Stack stack, Channel channel, Patches patches, int octave, vec2 p, vec2 shift, Detail detail,
                 inout vec3 steepness) {
    float weight = octave_weight(stack, octave);
    vec3 mean = vec3(0.0, 0.0, octave_mean(stack));
    if (octave >= detail.octaves)
        return weight * mean;
    vec3 noise = octave_noise(stack, channel, patches, octave, p, shift, detail.footprint);
#if NOISE_ERODES // detail survives only where the ground so far is level; the slope ignores this
    weight /= 1.0 + stack.erosion * (dot(steepness.xy, steepness.xy) + steepness.z);
    steepness += octave_steepness(noise, weight);
#endif
    noise = ns_octave(NOISE_FRACTAL, noise);
    if (detail.fades)
        noise = mix(noise, mean, smoothstep(0.1, 0.35, detail.footprint * frequency(stack, channel, octave).x));
    return weight * noise;
}

// Where the levels of the warp take a point, one after another, and the slopes of how far.
struct Warped {
    vec2 p;
    mat2 slopes; // of the push along x, and of that along y
};

#if NOISE_WARP
// How one level of the warp pushes along x and along y, each as a slope (xy) and a value (z). A finer level is weaker,
// and so as steep as the first.
mat2x3 warp_push(Stack stack, Channel channel, Patches patches, int level, vec2 p, vec2 shift) {
    vec2 reach = stack.warp / frequency(stack, channel, 0); // a tile's rounding does not strengthen the warp
#if SCALES_WARP
    reach *= level == 0 ? 1.0 : stack.warp_scales[0] / stack.warp_scales[level];
#endif
    return mat2x3(reach.x * layer_noise(stack, channel, patches, NOISE_OCTAVES + 2 * level, p, shift),
                  reach.y * layer_noise(stack, channel, patches, NOISE_OCTAVES + 2 * level + 1, p, shift));
}

Warped warp_further(Warped warped, mat2x3 push, int level) {
    mat2 slopes = mat2(push);
    return Warped(warped.p + vec2(push[0].z, push[1].z),
                  level == 0 ? slopes : warped.slopes + slopes + warped.slopes * slopes);
}
#endif

Warped stack_warp(Stack stack, Channel channel, Patches patches, vec2 center, vec2 shift) {
    Warped warped = Warped(center + shift, mat2(0.0));
#if NOISE_WARP
    UNROLL_4(0, WARP_LEVELS, warped = warp_further(warped, warp_push(stack, channel, patches, i, warped.p, shift), i))
#endif
    return warped;
}

// Slope (xy) and value (z, within -1 to 1) at `center + shift`, in noise units from the channel's origin.
vec3 stack_noise(Stack stack, Channel channel, Patches patches, vec2 center, vec2 shift, Detail detail) {
    Warped warped = stack_warp(stack, channel, patches, center, shift);
    vec3 sum = vec3(0.0), steepness = vec3(0.0);
    UNROLL(NOISE_OCTAVES, sum += octave_term(stack, channel, patches, i, warped.p, shift, detail, steepness))
#if NOISE_WARP
    sum.xy += warped.slopes * sum.xy; // the chain rule
#endif
    return sum;
}

vec3 stack_noise(Stack stack, Channel channel, Patches patches, vec2 center, vec2 shift) {
    return stack_noise(stack, channel, patches, center, shift, ALL_DETAIL);
}
