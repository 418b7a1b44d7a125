// The waves and keyframes that a page follows. It works them out itself, with web/movers.js.
#pragma once

#include "base/text.h"
#include "params/table.h"

// Zero is empty.
typedef struct {
    Params params; // the page's still table, but with what it follows, and those rows' values before that
    Text list;     // the elements of the look's `movers`; empty if there are none
} Movers;

// Whether a page can follow what is on a row's number, or with a `part` of -1 on all of them.
bool movers_can_move(const Params *params, int index, int part);

// Whether it goes by a sound, or by a sound's beats.
bool movers_need_sound(const Params *params, Wave wave);

// Whether the row is one of a layer that is not shown.
bool movers_are_hidden(const Params *params, int index);

// `still` is what `params` shows at the page's first second. Features that movers switch are kept compiled in
// to it.
bool movers_gather(Movers *movers, const Params *params, double seconds, Params *still, Error *error);
void movers_free(Movers *movers);

// Adds the properties by which a script knows a row: its name, its layer and its limits.
void movers_add_row(Text *list, const Params *params, int index);
