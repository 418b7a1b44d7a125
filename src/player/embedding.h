// The place of a window that has none of its own: inside another program's, or as the wallpaper. X11 only.
#pragma once

#include "base/text.h"
#include "platform/desktop/x11_embedding.h"

// Zero is "an ordinary window".
typedef struct {
    X11Embedding *x11;
    unsigned long host; // zero for the wallpaper
    char monitor[128];  // the wallpaper's; empty for all of them
    X11Area area;
    bool is_covered, is_gone;
    double next_look; // by stopwatch_now()
} Embedding;

// Opens the display, and finds the area. `monitor_choice` is as for monitor_choose(), or NULL or "all" for
// the whole desktop. Close `x11` after a failure too.
bool embedding_open(Embedding *embedding, unsigned long host, const char *monitor_choice, Error *error);

// For after every wait: keeps the window on its area, and sets `is_covered` and `is_gone`.
void embedding_update(Embedding *embedding);

// Fails, with the cause, once the window has gone.
bool embedding_check(const Embedding *embedding, Error *error);
