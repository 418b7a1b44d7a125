// The presets that were picked in the gallery. Undo and redo walk through them, between the steps of each
// document's own history.
#pragma once

#include "player/edit/open_presets.h"

enum { MOST_PICKS = 256 };

// A document, and where its history stood.
typedef struct {
    const Document *document; // only for comparing, since it may have been closed
    int done;
    long steps;
} TrailEnd;

// Zero is empty.
typedef struct {
    struct {
        TrailEnd from, to;
    } picks[MOST_PICKS];
    int count;
    int done; // the picks from here on have been undone
} PresetTrail;

// Forgets what was undone, and the oldest pick when full.
void preset_trail_record(PresetTrail *trail, const Document *from, const Document *to);

// The place of the preset that undo, or redo, goes to next; -1 when that is the current document's to do.
int preset_trail_back(const PresetTrail *trail, const OpenPresets *presets);
int preset_trail_forward(const PresetTrail *trail, const OpenPresets *presets);

// For when undo has gone back to this document. An edit of it from here on ends the way forward.
void preset_trail_undo(PresetTrail *trail, const Document *from);
