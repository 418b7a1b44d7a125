// Bytes in the GPU's memory: vertices, or what a compute program reads and writes. Errors in filling and
// writing wait for the next gpu_check().
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

enum { MOST_STORAGE_BUFFERS = 8 }; // of one dispatch, which is all that OpenGL 4.5 promises

// Zero is "not made yet".
typedef struct {
    unsigned name;
    size_t bytes;
} Buffer;

// Replaces all that it held. `is_streamed` says that this happens in every frame.
void buffer_fill(Buffer *buffer, const void *items, size_t bytes, bool is_streamed);

// Makes room for at least this much. What it held is lost if it grows, and on failure it has no room.
bool buffer_reserve(Buffer *buffer, size_t bytes, Error *error);

// Within the room that it has.
void buffer_write(const Buffer *buffer, size_t offset, const void *items, size_t bytes);

// Accepts a zeroed one.
void buffer_free(Buffer *buffer);
