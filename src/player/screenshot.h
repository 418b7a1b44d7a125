#pragma once

#include "player/picture.h"

// Saves what the picture shows as a PNG of this size, under a new name in the working folder. `path` receives
// that name, and has PATH_MAX bytes.
bool screenshot_save(const Picture *picture, const char *name, int width, int height, char *path,
                     Error *error);
