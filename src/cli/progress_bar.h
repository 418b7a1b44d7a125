// The terminal's view of long work: a bar with the time left, and Ctrl+C as a request to stop.
#pragma once

#include "base/progress.h"

#include <stdio.h>

typedef struct {
    bool wanted, drawn;
    FILE *copy;
    int copied_percent;
    double start, last_drawn;
} ProgressBar;

// From here on, a signal to end makes the work fail at its next report, so that it cleans up after itself.
void progress_bar_catch_signals(void);

// The bar appears only on a terminal, and only for work that lasts.
Progress progress_bar_begin(ProgressBar *bar, bool quiet);

// For another program to follow: a line for each whole percent that is reached.
bool progress_bar_copy_to(ProgressBar *bar, const char *path, Error *error);
void progress_bar_end(const ProgressBar *bar);

// If such a signal came, ends the process by it, as shells and job runners expect.
void progress_bar_obey_signal(void);
