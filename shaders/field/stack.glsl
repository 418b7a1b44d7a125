// The whole stack that the noise.* keys describe: warp, then octaves, over a plane of constant z.
//
// Each array is exactly as long as the loop over it, which makes Mesa unroll the loop. Indexing an array
// with a variable is very slow on llvmpipe.

#define NS_ONLY_BASIS NOISE_BASIS

#include <noisescape/fractal.glsl>
#include <noisescape/noise.glsl>

// The octaves come first, and then the warp's two noises, for x and y.
#define LAYERS (NOISE_OCTAVES + 2 * NOISE_WARP)

// What all channels have in common.
struct Stack {
    vec2 octaves[NOISE_OCTAVES]; // frequency, weight
    float warp;
};

// Where one channel lies in each layer.
struct Channel {
    uvec4 origins[LAYERS];
};

#define STACK_VECTORS (NOISE_OCTAVES + 1)
#define CHANNEL_VECTORS LAYERS

// The host picks SHARED_LAYERS, whose patches serve a whole block: the warp's if there is one, since it
// scatters the points of the octaves, and otherwise the coarsest octaves.
#define FIRST_SHARED (NOISE_OCTAVES * NOISE_WARP)

struct Patches {
    ns_Patch layers[LAYERS]; // the compiler drops those that are not shared
};

bool is_shared(int layer) {
    return layer >= FIRST_SHARED && layer < FIRST_SHARED + SHARED_LAYERS;
}

// The first octave's is 1, and saying so lets the compiler drop the multiplications.
float frequency(Stack stack, int layer) {
    return layer == 0 || layer >= NOISE_OCTAVES ? 1.0 : stack.octaves[min(layer, NOISE_OCTAVES - 1)].x;
}

vec3 lattice_step(vec2 p) {
    return ns_lattice_step(NOISE_BASIS, vec3(p, 0.0));
}

Patches find_patches(Stack stack, Channel channel, vec2 center) {
    Patches patches;
#if SHARED_LAYERS
    for (int i = 0; i < LAYERS; i++)
        patches.layers[i] =
            ns_find_patch(NOISE_BASIS, channel.origins[i], lattice_step(center) * frequency(stack, i));
#endif
    return patches;
}

// `p` is the point, and `shift` how far that is from the center of the patches.
vec4 layer_noise(Stack stack, Channel channel, Patches patches, int layer, vec2 p, vec2 shift) {
#if SHARED_LAYERS
    if (is_shared(layer))
        return ns_noise_near(NOISE_BASIS, patches.layers[layer], shift * frequency(stack, layer));
#endif
#if SHARED_LAYERS < LAYERS
    return ns_noise(NOISE_BASIS, channel.origins[layer], lattice_step(p) * frequency(stack, layer));
#else
    return vec4(0.0);
#endif
}

// Slope (xy) and value (z, within -1 to 1) at `center + shift`, in noise units from the channel's origin.
vec3 stack_noise(Stack stack, Channel channel, Patches patches, vec2 center, vec2 shift) {
    vec2 p = center + shift;
#if NOISE_WARP
    vec4 push_x = stack.warp * layer_noise(stack, channel, patches, NOISE_OCTAVES, p, shift);
    vec4 push_y = stack.warp * layer_noise(stack, channel, patches, NOISE_OCTAVES + 1, p, shift);
    p += vec2(push_x.w, push_y.w);
#endif
    vec4 sum = vec4(0.0);
    for (int i = 0; i < NOISE_OCTAVES; i++)
        sum += ns_octave(NOISE_FRACTAL, layer_noise(stack, channel, patches, i, p, shift), frequency(stack, i),
                         NOISE_OCTAVES == 1 ? 1.0 : stack.octaves[i].y);
#if NOISE_WARP
    sum.xy += sum.x * push_x.xy + sum.y * push_y.xy; // the chain rule
#endif
    return sum.xyw;
}
