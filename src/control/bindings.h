// All bindings, and their file.
#pragma once

#include "control/binding.h"

enum { MOST_BINDINGS = 512 };

// Zero is "none". A source has at most one binding.
typedef struct {
    Binding items[MOST_BINDINGS];
    int count;
} Bindings;

// The place of this source's binding, or -1.
int bindings_find(const Bindings *bindings, MidiSource source);

void bindings_remove(Bindings *bindings, int place);

// A missing file has none. Failure says "FILE:LINE: message", and leaves the bindings as they were.
bool bindings_load(Bindings *bindings, const char *path, Error *error);

// Rewrites only the sections that differ, so that comments stay. A damaged file is refused.
bool bindings_save(const Bindings *bindings, const char *path, Error *error);
