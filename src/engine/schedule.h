// Which presets of a playlist show at which second. The player and `render` follow the same one.
#pragma once

#include "base/text.h"

enum { PLAYLIST_MAX_PRESETS = 1000 };

#define USUAL_FADE 2.0 // seconds

typedef struct {
    int count;
    double every, fade; // in seconds; a fade takes the end of each turn
    bool shuffles;
} Schedule;

typedef struct {
    long turn;
    double share; // how far the fade to the next turn has come, from 0 up to 1
} Cue;

Cue schedule_cue(const Schedule *schedule, double seconds);

// The place in the list of a turn's preset. A shuffle plays each once a round, never one twice running, and
// is the same every time.
int schedule_place(const Schedule *schedule, long turn);

// Adds each source with a zero byte after it; for a folder, its .ini files in the order of their names.
bool playlist_expand(const char *const *sources, int count, Text *expanded, Error *error);
