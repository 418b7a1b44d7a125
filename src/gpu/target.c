#include "gpu/target.h"

#include <math.h>

static bool reserve(Target *target, int width, int height, GLenum format, int levels, Error *error) {
    if (target->width == width && target->height == height && target->format == format)
        return true;
    const int limit = gl_integer(GL_MAX_TEXTURE_SIZE);
    if (width < 1 || height < 1 || width > limit || height > limit)
        return FAIL(error, "this GPU draws 1 to %d pixels a side at once, not %d x %d", limit, width, height);

    Target made = {.format = format, .width = width, .height = height};
    glCreateTextures(GL_TEXTURE_2D, 1, &made.texture);
    glTextureStorage2D(made.texture, levels, format, width, height);
    glTextureParameteri(made.texture, GL_TEXTURE_MIN_FILTER,
                        levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTextureParameteri(made.texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(made.texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glCreateFramebuffers(1, &made.framebuffer);
    glNamedFramebufferTexture(made.framebuffer, GL_COLOR_ATTACHMENT0, made.texture, 0);
    if (!gl_check("making a texture", error)) {
        target_free(&made);
        return false;
    }
    target_free(target);
    *target = made;
    return true;
}

bool target_reserve(Target *target, int width, int height, GLenum format, Error *error) {
    return reserve(target, width, height, format, 1, error);
}

bool target_reserve_mipmapped(Target *target, int width, int height, GLenum format, Error *error) {
    return reserve(target, width, height, format, 1 + ilogb(fmax(width, height)), error);
}

void target_free(Target *target) {
    if (target->texture) {
        glDeleteFramebuffers(1, &target->framebuffer);
        glDeleteTextures(1, &target->texture);
    }
    *target = (Target){0};
}

static GLenum type_of(GLenum format) {
    if (format == GL_RGBA8)
        return GL_UNSIGNED_BYTE;
    return format == GL_RGBA16 ? GL_UNSIGNED_SHORT : GL_FLOAT;
}

bool target_read(const Target *target, int width, int height, int row_pixels, void *pixels, Error *error) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, row_pixels);
    glReadPixels(0, 0, width, height, target->format == GL_R32F ? GL_RED : GL_RGBA, type_of(target->format),
                 pixels);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    return gl_check("reading pixels back", error);
}
