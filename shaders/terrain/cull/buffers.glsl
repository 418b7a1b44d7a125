// What the three steps of culling share. choose.comp gives each tree its shape and counts those of each batch,
// scan.comp turns the counts into places, and gather.comp moves the trees there. No place depends on which
// invocation comes first, so the order of drawing is always the same.

// The invocations that share a batch. llvmpipe starts each SIMD vector of them as a coroutine, and so wants one.
#ifdef NS_NOT_LLVMPIPE
#define LANES 64
#else
#define LANES 8
#endif

const int LANE_TREES = BATCH_TREES / LANES;

// As in src/scenes/terrain/forest.h. A vec3 would be padded.
struct Tree {
    float x, y, z, size, cosine, sine, tint;
};

// Trees of one species, for one work group.
struct Batch {
    vec4 center, half_size; // of a box round them
    vec2 offset;            // of their feet
    int first, count;
};

// OpenGL's DrawElementsIndirectCommand.
struct Command {
    uint index_count, instance_count, first_index, base_vertex, base_instance;
};

layout(std430, binding = 0) restrict readonly buffer Stored { Tree stored[]; };
layout(std430, binding = 1) restrict readonly buffer Batches { Batch batches[]; };
layout(std430, binding = 2) restrict readonly buffer Slopes { float slopes[]; }; // of the horizon

// Each invocation has LANE_TREES of both, for those of its trees that are seen. A rank is a shape times BATCH_TREES, plus
// the number of that shape before it in the batch. A negative one ends them early.
layout(std430, binding = 3) restrict buffer Placed { Tree placed[]; };
layout(std430, binding = 4) restrict buffer Ranks { int ranks[]; };

layout(std430, binding = 5) restrict buffer Counts { uint counts[]; }; // at count_index()
layout(std430, binding = 6) restrict writeonly buffer Instances { Tree instances[]; };
layout(std430, binding = 7) restrict writeonly buffer Commands { Command commands[]; };

uniform int u_batch_starts[SPECIES_COUNT + 1]; // of each species, and of the empty batch that ends them

int count_index(int shape, int batch) {
    return shape * (u_batch_starts[SPECIES_COUNT] + 1) + batch;
}
