// The buffers of a mesh, and how a vertex shader's attributes lie in them.
#pragma once

#include "gpu/buffer.h"

enum { MOST_VERTEX_BUFFERS = 2, MOST_ATTRIBUTES = 12 };

typedef struct {
    // Each at the location of its index. The first with no `size` ends them.
    struct {
        int size; // 1 to 4 numbers of 32 bits
        size_t offset;
        int buffer;
        bool is_whole; // otherwise floats
    } attributes[MOST_ATTRIBUTES];
    struct {
        int stride;
        bool is_instanced;
    } buffers[MOST_VERTEX_BUFFERS];
} VertexLayout;

// Zero is "not made yet".
typedef struct {
    unsigned name, indices;
    Buffer buffers[MOST_VERTEX_BUFFERS];
    bool is_indexed;
} VertexArray;

// With empty buffers. Errors wait for the next gpu_check().
VertexArray vertex_array_make(const VertexLayout *layout);

// Accepts a zeroed one.
void vertex_array_free(VertexArray *array);

// Replaces all the indices that it had.
void vertex_array_index(VertexArray *array, const unsigned *indices, int count);
