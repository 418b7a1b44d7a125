// The textures that the passes of a user's shader draw into, and read in this frame or the next.
#pragma once

#include "scenes/shader/user_uniforms.h"

// A pass reads a buffer's latest picture while it writes another, and a frame may be drawn again from what
// the one before it kept. So a buffer takes up to three textures.
typedef struct {
    Texture pictures[3];
    int kept, latest;
} PassBuffer;

// Zero is "nothing yet".
typedef struct {
    PassBuffer items[SHADER_MAX_PASSES];
    int sizes[SHADER_MAX_PASSES][2];
    uint64_t sizes_hash; // of all that they are worked out from
} ShaderBuffers;

// Before a frame's first pass: gives each that is read its size, and what it kept from the frame before.
bool shader_buffers_refill(ShaderBuffers *buffers, const ShaderFrame *shader_frame, Error *error);

const Texture *shader_buffers_latest(const ShaderBuffers *buffers, int number);

// The texture for a pass to draw into, which becomes the latest. NULL on failure.
const Texture *shader_buffers_next(ShaderBuffers *buffers, const UserShader *shader, int number,
                                   Error *error);

// The latest pictures become those that the next frame starts from.
void shader_buffers_keep(ShaderBuffers *buffers);

// Frees the textures.
void shader_buffers_empty(ShaderBuffers *buffers);
