#include "scenes/shader/shader_buffers.h"

#include "base/basics.h"

#define MOST_BUFFER_MIB 4096.0

static void clear(const Texture *target) {
    for (int layer = texture_layer_count(target); layer-- > 0;) {
        if (target->desc.shape == TEXTURE_CUBE)
            texture_select_layer(target, layer);
        texture_clear(target, (double[4]){0}, 0);
    }
}

// Copies as much as both have, from the lower left.
static void copy_texels(const Texture *from, const Texture *to) {
    const Rectangle area = {0, 0, min_int(from->width, to->width), min_int(from->height, to->height)};
    for (int layer = texture_layer_count(to); layer-- > 0;) {
        if (to->desc.shape == TEXTURE_CUBE) {
            texture_select_layer(from, layer);
            texture_select_layer(to, layer);
        }
        texture_blit(from, area, to, area);
    }
}

static TextureDesc describe(const ShaderBuffer *buffer, const int size[2]) {
    const Format floats = buffer->shape == TEXTURE_CUBE ? FORMAT_RGBA16F : FORMAT_RGBA32F;
    return (TextureDesc){size[0],
                         size[1],
                         buffer->is_float ? floats : FORMAT_RGBA8,
                         buffer->has_mipmaps  ? FILTER_MIPMAPS
                         : buffer->is_nearest ? FILTER_NEAREST
                                              : FILTER_LINEAR,
                         .repeats = {buffer->repeats, buffer->repeats},
                         .shape = buffer->shape};
}

// Of the two textures that a buffer mostly has.
static double mebibytes_of(TextureDesc desc) {
    const int bytes = desc.format == FORMAT_RGBA32F ? 16 : desc.format == FORMAT_RGBA16F ? 8 : 4;
    return 2.0 * desc.width * desc.height * bytes * (desc.shape == TEXTURE_CUBE ? CUBE_FACES : 1) *
           (desc.filter == FILTER_MIPMAPS ? 4.0 / 3 : 1) / (1 << 20);
}

// What was kept is carried to a new size. A buffer that does not persist starts each frame empty.
static bool refill(PassBuffer *pass_buffer, const ShaderBuffer *buffer, const int size[2], Error *error) {
    pass_buffer->latest = pass_buffer->kept = buffer->is_persistent ? pass_buffer->kept : 0;
    Texture *kept = &pass_buffer->pictures[pass_buffer->kept], made = {0};
    const TextureDesc desc = describe(buffer, size);
    if (kept->width == desc.width && kept->height == desc.height && kept->format == desc.format &&
        kept->desc.filter == desc.filter)
        return true;
    if (!texture_reserve(&made, desc, error))
        return false;
    clear(&made);
    if (kept->name && buffer->is_persistent && buffer->keeps_texels)
        copy_texels(kept, &made);
    else if (kept->name && buffer->is_persistent)
        texture_blit(kept, texture_whole(kept), &made, texture_whole(&made));
    if (buffer->has_mipmaps)
        texture_make_mipmaps(&made);
    texture_free(kept);
    *kept = made;
    return true;
}

static bool measure(ShaderBuffers *buffers, const ShaderFrame *shader_frame, Error *error) {
    const UserShader *shader = shader_frame->shader;
    const int picture[2] = {shader_frame->scene_frame->frame.width, shader_frame->scene_frame->frame.height};
    uint64_t hash = params_hash(shader_frame->params, &shader->dynamic_rows.group,
                                number_hash(picture[0], number_hash(picture[1], shader->dynamic_rows.hash)));
    for (int i = 0; i < shader->buffer_count; i++)
        hash = number_hash(user_shader_replaces(shader, &shader->buffers[i], shader_frame->params), hash);
    if (hash == buffers->sizes_hash)
        return true;
    buffers->sizes_hash = 0;
    double mebibytes = 0;
    for (int i = 0; i < shader->buffer_count; i++) {
        const ShaderBuffer *buffer = &shader->buffers[i];
        if (user_shader_replaces(shader, buffer, shader_frame->params))
            continue;
        if (!user_shader_buffer_size(shader, buffer, shader_frame->params, picture, buffers->sizes[i], error))
            return false;
        mebibytes += mebibytes_of(describe(buffer, buffers->sizes[i]));
        if (mebibytes > MOST_BUFFER_MIB) {
            error_set(error, "with %s, the buffers are past the limit of %g MiB: draw a smaller picture",
                      buffer->name, MOST_BUFFER_MIB);
            user_shader_blame(shader, buffer, error);
            return false;
        }
    }
    buffers->sizes_hash = hash;
    return true;
}

bool shader_buffers_refill(ShaderBuffers *buffers, const ShaderFrame *shader_frame, Error *error) {
    const UserShader *shader = shader_frame->shader;
    bool ok = measure(buffers, shader_frame, error);
    for (int i = 0; ok && i < shader->buffer_count; i++)
        if (!user_shader_replaces(shader, &shader->buffers[i], shader_frame->params) &&
            !(ok = refill(&buffers->items[i], &shader->buffers[i], buffers->sizes[i], error))) {
            error_prefix(error, "%s: ", shader->buffers[i].name);
            user_shader_blame(shader, &shader->buffers[i], error);
        }
    return ok;
}

const Texture *shader_buffers_latest(const ShaderBuffers *buffers, int number) {
    return &buffers->items[number].pictures[buffers->items[number].latest];
}

const Texture *shader_buffers_next(ShaderBuffers *buffers, const UserShader *shader, int number,
                                   Error *error) {
    PassBuffer *buffer = &buffers->items[number];
    const Texture *before = shader_buffers_latest(buffers, number);
    int spare = 0;
    while (spare == buffer->kept || spare == buffer->latest)
        spare++;
    buffer->latest = spare;
    Texture *next = &buffer->pictures[spare];
    if (!texture_reserve(next, before->desc, error))
        return NULL;
    if (shader->discards && shader->buffers[number].keeps_texels)
        copy_texels(before, next);
    else if (user_shader_leaves_gaps(shader))
        clear(next);
    return next;
}

void shader_buffers_keep(ShaderBuffers *buffers) {
    for (int i = 0; i < SHADER_MAX_PASSES; i++)
        buffers->items[i].kept = buffers->items[i].latest;
}

void shader_buffers_empty(ShaderBuffers *buffers) {
    for (int i = 0; i < SHADER_MAX_PASSES; i++)
        for (int j = 0; j < COUNT_OF(buffers->items[i].pictures); j++)
            texture_free(&buffers->items[i].pictures[j]);
}
