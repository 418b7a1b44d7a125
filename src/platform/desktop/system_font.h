// The fonts that the system has, by fontconfig.
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char path[PATH_MAX];
    int face; // within a collection
} SystemFont;

// The sans-serif font that the system prefers for this letter, among plain TrueType and OpenType files. False
// if none has it.
bool system_font_find(unsigned letter, SystemFont *font);
