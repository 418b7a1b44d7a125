// What every picture format offers: a writer that takes rows from the top down.
#pragma once

#include "base/file.h"

typedef struct {
    int width, height;
} ImageInfo;

// Pixels of red, green, blue and an unused fourth value, sRGB-encoded, a byte each.
typedef struct {
    const unsigned char *top;
    ptrdiff_t stride; // from a row to the one below, in bytes; negative as GL delivers them
    int count;
} Rows;

typedef struct {
    // Returns a writer, or NULL. The file and `info` must outlive it.
    void *(*begin)(NewFile *file, const ImageInfo *info, Error *error);

    // The call that brings the last row also ends the file.
    bool (*write)(void *writer, const Rows *rows, Error *error);

    // Accepts NULL, and a writer that has not finished.
    void (*destroy)(void *writer);
} ImageFormat;

extern const ImageFormat PNG_FORMAT;
