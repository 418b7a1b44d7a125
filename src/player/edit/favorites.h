// The presets that the user has starred: a file with a name, or an absolute path, on each line.
#pragma once

#include "base/text.h"

// Adds each, ended by a zero byte. A missing file has none.
bool favorites_read(Text *keys, Error *error);

// Changes that line of the file, and no other, so that several players can share it.
bool favorites_set(const char *key, bool is_favorite, Error *error);
