// Pans and zooms a look's patterns with the mouse, so that the point under it stays there.
#pragma once

#include "player/edit/document.h"
#include "player/input.h"

// Zero is "nothing held".
typedef struct {
    float pointer[2];
    float anchor[2]; // the pointer's place that the pattern has last followed
    bool is_held, is_dragging;
    const Document *document; // of the last gesture; only for comparing
    long step;                // of that document's history, which the gesture has begun
    double last_zoom;         // by stopwatch_now()
} PatternInput;

typedef struct {
    int width, height; // of the window
    bool is_taken;     // by the panel, or in a kiosk: then no gesture begins
    double now;
} PatternInputFacts;

// False where the selected layer has its own use for the mouse, or no pattern shows.
bool pattern_input_applies(const Params *view);

// A drag is one undo step, and so is a run of the wheel.
bool pattern_input_take(PatternInput *pattern_input, Document *document, const Input *input,
                        const PatternInputFacts *facts, Error *error);
