// Puts a shader's text together from the embedded files, following #include.
#pragma once

#include "base/text.h"

enum { SHADER_MAX_FILES = 48 };

// Zero is empty. `#line` markers in the text number each file by its place in `files`, from 1.
typedef struct {
    Text text;
    const char *files[SHADER_MAX_FILES];
    int file_count;
} ShaderSource;

// Adds a file such as "shaders/pass/pass.frag". `#include "name"` is relative to the including file, and
// `#include <noisescape/name>` names one in shaders/lib. A file is added once, even under a false #if.
bool shader_source_add(ShaderSource *source, const char *path, Error *error);

// Adds a compiler's log to `message`, with the files' names in place of their numbers.
void shader_source_explain(const ShaderSource *source, const char *log, Text *message);
