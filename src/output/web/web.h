// What `export` makes for the web: a page or a module of a whole look, or an ISF or Shadertoy shader of one
// pattern. Needs no GPU.
#pragma once

#include "engine/preset.h"

#include <limits.h>

// Whether the name ends in .html, .js, .fs or .frag.
bool is_web_name(const char *path);

enum { WEB_PATH_SIZE = PATH_MAX + 8 };

// Whether a .d.ts file is written beside this one, and if so its path.
bool web_types_path(const char *path, char types[WEB_PATH_SIZE]);

// Refuses, for a page, a shown layer that is neither pattern nor image; for a shader, a look that shows no
// pattern.
bool web_check(const Params *params, const char *path, Error *error);

// The user's picture that the file embeds for this layer and for no lower one, or "".
const char *web_outside_file(const Params *params, const char *path, int layer);

// Writes the format that the extension names. Its second 0 shows what the preset shows at `seconds`.
// Adds a line to `warnings` for each thing that the file leaves out.
bool web_export(const Preset *preset, double seconds, const char *path, Text *warnings, Error *error);
