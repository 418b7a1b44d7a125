#include "gpu/picture_file.h"

#include "base/basics.h"
#include "base/file.h"

#include <stb_image.h>

// Four bytes a pixel, for stbi_image_free().
static stbi_uc *decode(const char *path, int *width, int *height, Error *error) {
    Text file = {0};
    stbi_uc *pixels = NULL;
    if (file_read(path, PICTURE_FILE_LIMIT_MIB, &file, error)) {
        const stbi_uc *bytes = (const stbi_uc *)text_string(&file);
        const bool is_picture = stbi_info_from_memory(bytes, (int)file.length, width, height, NULL);
        if (is_picture && max_int(*width, *height) > PICTURE_FILE_MAX_SIDE)
            error_set(error, "%s: %d x %d is past the limit of %d pixels a side", path, *width, *height,
                      PICTURE_FILE_MAX_SIDE);
        else if (!is_picture ||
                 !(pixels = stbi_load_from_memory(bytes, (int)file.length, width, height, NULL, 4)))
            error_set(error, "%s: damaged, or not a PNG, JPEG, BMP or TGA picture", path);
    }
    text_free(&file);
    return pixels;
}

bool picture_file_check(const char *path, Error *error) {
    int width = 0, height = 0;
    stbi_uc *pixels = decode(path, &width, &height, error);
    stbi_image_free(pixels);
    return pixels != NULL;
}

GLuint picture_file_upload(const char *path, GLenum format, RowOrder order, Error *error) {
    int width = 0, height = 0;
    stbi_uc *pixels = decode(path, &width, &height, error);
    if (!pixels)
        return 0;
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1 + ilogb(max_int(width, height)), format, width, height);
    for (int y = 0; y < height; y++)
        glTextureSubImage2D(texture, 0, 0, order == ROWS_UPWARD ? height - 1 - y : y, width, 1, GL_RGBA,
                            GL_UNSIGNED_BYTE, pixels + (ptrdiff_t)4 * width * y);
    stbi_image_free(pixels);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateTextureMipmap(texture);
    if (gl_check("loading a picture", error))
        return texture;
    glDeleteTextures(1, &texture);
    return 0;
}
