#include "gpu/texture.h"

#include "base/basics.h"
#include "gpu/gl.h"

enum { DATA_WIDTH = 4096, DATA_TEXEL_BYTES = 16 };

static const struct {
    GLenum storage, channels, type;
} FORMATS[] = {
    [FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [FORMAT_RGBA16] = {GL_RGBA16, GL_RGBA, GL_FLOAT},
    [FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
    [FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
    [FORMAT_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [FORMAT_RGB10] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    [FORMAT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    [FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
};

// GLES has no 16-bit whole numbers. A texture with depth is one that 3D scenes blend into.
unsigned texture_storage(const TextureDesc *desc) {
    if (desc->format == FORMAT_RGBA16 && gpu_is_es())
        return desc->filter || desc->has_depth ? GL_RGBA16F : GL_RGBA32F;
    if (desc->format == FORMAT_RGBA32F && desc->filter && !gpu_capabilities()->filters_floats)
        return GL_RGBA16F;
    return FORMATS[desc->format].storage;
}

unsigned texture_kind(const Texture *texture) {
    static const GLenum KINDS[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D};
    return texture->desc.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : KINDS[texture->desc.shape];
}

Filter texture_filter(const TextureDesc *desc, Filter wanted) {
    const GLenum storage = texture_storage(desc);
    if ((storage == GL_R32F || storage == GL_RGBA32F) && !gpu_capabilities()->filters_floats)
        return FILTER_NEAREST;
    return wanted == FILTER_MIPMAPS && desc->filter != FILTER_MIPMAPS ? FILTER_LINEAR : wanted;
}

// The target of one face of a cube, or of all of any other texture.
static GLenum face_of(const Texture *texture, int layer) {
    return texture->desc.shape == TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer
                                               : texture_kind(texture);
}

// Unit 0 serves for all editing, since every draw binds its own textures.
static void edit(const Texture *texture) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(texture_kind(texture), texture->name);
}

static void allocate(const Texture *texture) {
    const TextureDesc *desc = &texture->desc;
    const GLenum storage = texture_storage(desc), kind = texture_kind(texture);
    const GLenum channels = FORMATS[desc->format].channels, type = FORMATS[desc->format].type;
    const int width = desc->width, height = desc->height;
    const int levels =
        desc->filter == FILTER_MIPMAPS ? 1 + ilogb(max_int(max_int(width, height), desc->slices)) : 1;
    const bool is_immutable = gpu_capabilities()->level != GPU_GL_33;
    if (desc->samples > 1)
        (is_immutable ? glTexStorage2DMultisample : glTexImage2DMultisample)(kind, desc->samples, storage,
                                                                             width, height, GL_TRUE);
    else if (desc->shape == TEXTURE_VOLUME && is_immutable)
        glTexStorage3D(kind, levels, storage, width, height, desc->slices);
    else if (desc->shape == TEXTURE_VOLUME)
        glTexImage3D(kind, 0, (GLint)storage, width, height, desc->slices, 0, channels, type, NULL);
    else if (is_immutable)
        glTexStorage2D(kind, levels, storage, width, height);
    else
        for (int face = 0; face < texture_layer_count(texture); face++)
            glTexImage2D(face_of(texture, face), 0, (GLint)storage, width, height, 0, channels, type, NULL);
}

static void set_sampling(const Texture *texture) {
    const TextureDesc *desc = &texture->desc;
    const GLenum kind = texture_kind(texture);
    const Filter filter = texture_filter(desc, desc->filter);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, gl_minifier(filter));
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, gl_wrap(desc->repeats[0]));
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, gl_wrap(desc->repeats[1]));
    glTexParameteri(kind, GL_TEXTURE_WRAP_R, gl_wrap(desc->repeats[0]));
    if (desc->format == FORMAT_DEPTH)
        glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void texture_select_layer(const Texture *texture, int layer) {
    const GLenum attachment = texture->format == FORMAT_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    glBindFramebuffer(GL_FRAMEBUFFER, texture->framebuffer);
    if (texture->desc.shape == TEXTURE_VOLUME)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture->name, 0, layer);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, face_of(texture, layer), texture->name, 0);
}

static void make_framebuffer(Texture *texture) {
    glGenFramebuffers(1, &texture->framebuffer);
    texture_select_layer(texture, 0);
    if (texture->format == FORMAT_DEPTH) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    if (!texture->desc.has_depth)
        return;
    glGenRenderbuffers(1, &texture->depth_buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, texture->depth_buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, texture->desc.samples > 1 ? texture->desc.samples : 0,
                                     GL_DEPTH_COMPONENT32F, texture->width, texture->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, texture->depth_buffer);
}

static bool is_like(const TextureDesc *a, const TextureDesc *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->filter == b->filter && a->repeats[0] == b->repeats[0] && a->repeats[1] == b->repeats[1] &&
           a->has_depth == b->has_depth && a->samples == b->samples && a->shape == b->shape &&
           a->slices == b->slices;
}

bool texture_reserve(Texture *texture, TextureDesc desc, Error *error) {
    if (texture->name && is_like(&texture->desc, &desc))
        return true;
    const GpuCapabilities *gpu = gpu_capabilities();
    if (min_int(desc.width, desc.height) < 1 || max_int(desc.width, desc.height) > gpu->max_texture_size)
        return FAIL(error, "this GPU's textures have 1 to %d pixels a side, not %d x %d",
                    gpu->max_texture_size, desc.width, desc.height);
    const bool is_float =
        (desc.format >= FORMAT_RGBA16 && desc.format <= FORMAT_R32F) || desc.format == FORMAT_RGBA16F;
    if (is_float && !gpu->draws_floats)
        return FAIL(error,
                    "this needs float textures, and the driver lacks GL_EXT_color_buffer_float: it can draw "
                    "patterns and simple shaders, at 8 bits with one sample");
    Texture made = {desc.width, desc.height, desc.format, .desc = desc};
    glGenTextures(1, &made.name);
    edit(&made);
    allocate(&made);
    if (desc.samples <= 1)
        set_sampling(&made);
    make_framebuffer(&made);
    const bool ok = gpu_check("making a texture", error);
    texture_free(ok ? texture : &made);
    if (ok)
        *texture = made;
    return ok;
}

void texture_free(Texture *texture) {
    if (texture->name) {
        glDeleteFramebuffers(1, &texture->framebuffer);
        glDeleteRenderbuffers(1, &texture->depth_buffer);
        glDeleteTextures(1, &texture->name);
    }
    *texture = (Texture){0};
}

void texture_write(const Texture *texture, Rectangle area, const void *pixels) {
    edit(texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height,
                    FORMATS[texture->format].channels, FORMATS[texture->format].type, pixels);
}

void texture_write_layer(const Texture *texture, int layer, const void *pixels) {
    const GLenum channels = FORMATS[texture->format].channels, type = FORMATS[texture->format].type;
    edit(texture);
    if (texture->desc.shape == TEXTURE_VOLUME)
        glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, layer, texture->width, texture->height, 1, channels, type,
                        pixels);
    else
        glTexSubImage2D(face_of(texture, layer), 0, 0, 0, texture->width, texture->height, channels, type,
                        pixels);
}

bool texture_write_data(Texture *texture, Format format, const void *texels, int count, Error *error) {
    const int rows = count / DATA_WIDTH, width = min_int(max_int(count, 1), DATA_WIDTH);
    if (!texture_reserve(texture, (TextureDesc){width, rows + 1, .format = format}, error))
        return false;
    texture_write(texture, (Rectangle){0, 0, width, rows}, texels);
    texture_write(texture, (Rectangle){0, rows, count % DATA_WIDTH, 1},
                  (const char *)texels + (ptrdiff_t)DATA_TEXEL_BYTES * DATA_WIDTH * rows);
    return true;
}

void texture_make_mipmaps(const Texture *texture) {
    edit(texture);
    glGenerateMipmap(texture_kind(texture));
}

void texture_clear(const Texture *texture, const double color[4], double depth) {
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->framebuffer);
    if (color && texture->format != FORMAT_DEPTH)
        glClearBufferfv(GL_COLOR, 0,
                        (GLfloat[]){(float)color[0], (float)color[1], (float)color[2], (float)color[3]});
    if (texture->format == FORMAT_DEPTH || texture->desc.has_depth)
        glClearBufferfv(GL_DEPTH, 0, &(GLfloat){(float)depth});
}

void texture_clear_area(const Texture *texture, Rectangle area, const float color[4]) {
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.x, area.y, area.width, area.height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->framebuffer);
    glClearBufferfv(GL_COLOR, 0, color);
    glDisable(GL_SCISSOR_TEST);
}

void texture_blit(const Texture *from, Rectangle area, const Texture *to, Rectangle place) {
    const bool is_exact = area.width == place.width && area.height == place.height;
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(area.x, area.y, area.x + area.width, area.y + area.height, place.x, place.y,
                      place.x + place.width, place.y + place.height, GL_COLOR_BUFFER_BIT,
                      is_exact ? GL_NEAREST : GL_LINEAR);
}
