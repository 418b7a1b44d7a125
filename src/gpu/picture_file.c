#include "gpu/picture_file.h"

#include "base/basics.h"
#include "base/file.h"
#include "base/hash.h"
#include "gpu/picture_chunks.h"

#include <stdlib.h>

// A PNG's or a JPEG's header may be longer than what is read, so their signatures count.
bool picture_file_is_picture(const char *path) {
    Error ignored;
    FILE *file = file_check_regular(path, &ignored) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    char bytes[4096];
    const Span start = {bytes, bytes + fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    return picture_format_of(start) != PICTURE_OTHER || picture_measure(start, &(int){0}, &(int){0});
}

bool picture_file_read(const char *path, Pixels *pixels, Error *error) {
    Text file = {0};
    const bool ok =
        file_read_regular(path, PICTURE_FILE_LIMIT_MIB, &file, error) &&
        picture_decode((Span){text_string(&file), text_string(&file) + file.length}, path, pixels, error);
    text_free(&file);
    return ok;
}

bool picture_file_check(const char *path, Error *error) {
    Pixels pixels = {0};
    const bool ok = picture_file_read(path, &pixels, error);
    free(pixels.rgba);
    return ok;
}

static bool is_opaque(const Pixels *pixels) {
    unsigned least = 255;
    for (size_t i = 0; i < (size_t)pixels->width * (size_t)pixels->height; i++)
        least &= pixels->rgba[4 * i + 3];
    return least == 255;
}

static void premultiply(const unsigned char *rgba, int width, float *row) {
    for (int i = 0; i < 4 * width; i++)
        row[i] = (float)(rgba[i] * (i % 4 == 3 ? 255 : rgba[i | 3])) / (255 * 255);
}

bool picture_file_upload(Texture *texture, const char *path, TextureDesc desc, RowOrder order, Error *error) {
    Pixels pixels = {0};
    if (!picture_file_read(path, &pixels, error))
        return false;
    const int width = desc.width = pixels.width, height = desc.height = pixels.height;
    if (desc.format == FORMAT_RGBA16 && is_opaque(&pixels))
        desc.format = FORMAT_RGBA8;
    float *floats = desc.format == FORMAT_RGBA16 ? malloc((size_t)width * sizeof(float[4])) : NULL;
    Texture made = {0};
    bool ok =
        (floats || desc.format != FORMAT_RGBA16 || FAIL_MEMORY(error)) && texture_reserve(&made, desc, error);
    for (int y = 0; ok && y < height; y++) {
        const unsigned char *row = pixels.rgba + (ptrdiff_t)4 * width * y;
        if (floats)
            premultiply(row, width, floats);
        texture_write(&made, (Rectangle){0, order == ROWS_UPWARD ? height - 1 - y : y, width, 1},
                      floats ? (const void *)floats : row);
    }
    free(floats);
    free(pixels.rgba);
    if (ok && desc.filter == FILTER_MIPMAPS)
        texture_make_mipmaps(&made);
    ok = ok && gpu_check("loading a picture", error);
    texture_free(ok ? texture : &made);
    if (ok)
        *texture = made;
    else
        error_prefix(error, "%s: ", path);
    return ok;
}

bool picture_file_update(PictureFile *picture, const char *path, TextureDesc desc, RowOrder order,
                         Error *error) {
    const uint64_t stamp = file_stamp(path), name = text_hash(path, 0);
    const bool is_same_file = picture->texture.name && name == picture->name;
    if (is_same_file && stamp == picture->stamp)
        return true;
    const bool ok = picture_file_upload(&picture->texture, path, desc, order, error);
    if (ok || is_same_file) {
        picture->stamp = stamp;
        picture->name = name;
    }
    return ok;
}
