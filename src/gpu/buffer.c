#include "gpu/buffer.h"

#include "gpu/gl.h"
#include "gpu/gpu.h"

#include <assert.h>

void buffer_fill(Buffer *buffer, const void *items, size_t bytes, bool is_streamed) {
    if (!buffer->name)
        glGenBuffers(1, &buffer->name);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, is_streamed ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    buffer->bytes = bytes;
}

// With some to spare, so that a need that creeps up does not allocate in every frame.
bool buffer_reserve(Buffer *buffer, size_t bytes, Error *error) {
    if (bytes <= buffer->bytes)
        return true;
    buffer_fill(buffer, NULL, buffer->bytes ? bytes + bytes / 4 : bytes, false);
    if (gpu_check("making a buffer", error))
        return true;
    buffer->bytes = 0; // it keeps its name, which a vertex array may hold
    return false;
}

void buffer_write(const Buffer *buffer, size_t offset, const void *items, size_t bytes) {
    assert(offset + bytes <= buffer->bytes);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)bytes, items);
}

void buffer_free(Buffer *buffer) {
    if (buffer->name)
        glDeleteBuffers(1, &buffer->name);
    *buffer = (Buffer){0};
}
