#pragma once

#include "base/error.h"

// Finds a file of the DejaVu family, such as "DejaVuSans.ttf". `path` has PATH_MAX bytes.
bool font_find(char *path, const char *file, Error *error);
