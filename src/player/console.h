// The panel in a window of its own, which the audience never sees.
#pragma once

#include "player/panel/panel.h"
#include "player/window.h"

// Zero is "there is none".
typedef struct {
    Window window;
    bool is_shown;
    double next_paint; // by stopwatch_now()
} Console;

// Shows, hides or repaints it as needed, and leaves the context of the picture's window current.
void console_update(Console *console, const Deck *deck, Panel *panel, const PanelFacts *facts,
                    const Window *picture);
