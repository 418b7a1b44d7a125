// The terminal's view of long work: a bar with the time left, and Ctrl+C as a request to stop.
#pragma once

#include "base/progress.h"

typedef struct {
    bool wanted, drawn;
    double start, last_drawn;
} ProgressBar;

// From here on, a signal to end makes the work fail at its next report, so that it cleans up after itself.
void progress_bar_catch_signals(void);

// The bar appears only on a terminal, and only for work that lasts.
Progress progress_bar_begin(ProgressBar *bar, bool quiet);
void progress_bar_end(const ProgressBar *bar);

// If such a signal came, ends the process by it, as shells and job runners expect.
void progress_bar_obey_signal(void);
