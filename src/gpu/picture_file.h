// A user's picture, as a texture.
#pragma once

#include "gpu/gl.h"

enum { PICTURE_FILE_LIMIT_MIB = 256, PICTURE_FILE_MAX_SIDE = 16384 };

// Decodes all of it, and needs no context.
bool picture_file_check(const char *path, Error *error);

// Mipmapped and repeating, with its top row first. It samples as linear light. Zero on failure.
GLuint picture_file_upload(const char *path, Error *error);
