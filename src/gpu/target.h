// A texture to draw into, by fragment or by compute shader. Row 0 is the bottom, as in GL.
#pragma once

#include "gpu/gl.h"

// Zero is "not made yet".
typedef struct {
    GLuint texture, framebuffer;
    GLenum format; // GL_RGBA8, GL_RGBA16, GL_RGBA32F or GL_R32F
    int width, height;
} Target;

// Makes the target, or remakes it when the size or format differs. Failure leaves it as it was.
bool target_reserve(Target *target, int width, int height, GLenum format, Error *error);

// The same with room for mipmaps, which glGenerateTextureMipmap() fills.
bool target_reserve_mipmapped(Target *target, int width, int height, GLenum format, Error *error);

void target_free(Target *target);

// Waits for the GPU and copies the lower left `width` by `height` pixels, in the target's own format.
// Rows lie `row_pixels` apart in `pixels`, the bottom one first.
bool target_read(const Target *target, int width, int height, int row_pixels, void *pixels, Error *error);
