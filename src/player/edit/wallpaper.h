// The look as the desktop's wallpaper: a player of its own, which outlives this one.
#pragma once

#include "base/child.h"
#include "params/params.h"

// Zero is one that this process has not started.
typedef struct {
    Child child;
} Wallpaper;

// Writes this moment to the wallpaper's preset. A wallpaper that is running, whoever has started it, reloads
// that; otherwise one is started.
bool wallpaper_set(Wallpaper *wallpaper, const Params *look, double seconds, Error *error);

bool wallpaper_is_running(void);
void wallpaper_stop(void);

// False, once, when the one that this process has started has ended by a fault.
bool wallpaper_check(Wallpaper *wallpaper, Error *error);

// Leaves it running.
void wallpaper_release(Wallpaper *wallpaper);
