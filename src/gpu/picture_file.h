// A user's picture, as a texture.
#pragma once

#include "gpu/picture_decode.h"
#include "gpu/texture.h"

enum { PICTURE_FILE_LIMIT_MIB = 256 };

// By its first bytes, whatever its name.
bool picture_file_is_picture(const char *path);

// Both decode all of it, and need no context.
bool picture_file_read(const char *path, Pixels *pixels, Error *error);
bool picture_file_check(const char *path, Error *error);

typedef enum { ROWS_DOWNWARD, ROWS_UPWARD } RowOrder;

// `desc` gives all but the size. An 8-bit format gets straight alpha. FORMAT_RGBA16 gets premultiplied alpha,
// or falls to 8 bits if the picture is opaque. Failure leaves the texture as it was.
bool picture_file_upload(Texture *texture, const char *path, TextureDesc desc, RowOrder order, Error *error);

// A texture that follows its file. Zero is "none yet".
typedef struct {
    Texture texture;
    uint64_t name, stamp;
} PictureFile;

// A changed file is read again. If it has gone or is damaged, that fails once, and its picture stays.
bool picture_file_update(PictureFile *picture, const char *path, TextureDesc desc, RowOrder order,
                         Error *error);
