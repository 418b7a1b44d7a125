// What `export` makes of a pattern: a web page, an ISF shader or a Shadertoy shader. Needs no GPU.
#pragma once

#include "engine/preset.h"

// Whether the name ends in .html, .fs or .frag.
bool is_web_name(const char *path);

// Refuses a scene other than the pattern.
bool web_check(const Params *params, Error *error);

// Writes the format that the extension names. Its second 0 shows what the preset shows at `seconds`.
// Adds a line to `warnings` for each thing that the file leaves out.
bool web_export(const Preset *preset, double seconds, const char *path, Text *warnings, Error *error);
