// The files under shaders/, presets/, engines/ and web/, compiled into the program by cmake/Embed.cmake.
#pragma once

typedef struct {
    const char *path; // from the root of the project, such as "presets/lava.ini"
    const char *text;
} EmbeddedFile;

// Sorted by path, and ended by an entry of nulls.
extern const EmbeddedFile EMBEDDED_FILES[];

// NULL when there is no such file.
const EmbeddedFile *embedded_find(const char *path);
