// Rows that a file brings with it, as a user's shader does. They follow a table's own rows.
#pragma once

#include "params/params.h"

#include <stdatomic.h>

// The first member of whatever a row's `load` makes of the file. It never changes, and tables share it.
struct Annex {
    atomic_int users; // zero at first
    void (*destroy)(Annex *annex);
    ParamGroup group;
    Text files;     // all that it was made from, each path ended by a zero byte
    uint64_t print; // differs whenever those do
};

// Both accept NULL.
void annex_hold(Annex *annex);
void annex_drop(Annex *annex);

// Loads the file for the row at `index`, or with an empty path unloads it. Failure changes nothing.
bool annex_load(Params *params, int index, const char *path, Error *error);

// Loads each annex again.
bool annexes_reload(Params *params, Error *error);

// Gives a table the annexes of `model`, and so the same rows. Values and waves go along by their keys,
// but a value that was at its default takes the new default.
bool annexes_follow(Params *params, const Params *model, Error *error);

// Whether the files are the same.
bool annexes_equal(const Params *a, const Params *b);

// A fingerprint of just the keys and their kinds. An index holds for as long as it stays the same.
uint64_t annexes_layout(const Params *params);

bool annexes_exist(const Params *params);
