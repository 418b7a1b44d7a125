// The ways in which a run is ended from outside. Linux only.
#pragma once

#include "player/edit/deck.h"

#include <signal.h>

typedef struct {
    sigset_t signals, previous_mask;
    Deck **rescued; // what the exit handler will finish; it outlives the run
} Endings;

// From here on SIGINT, SIGTERM and SIGHUP wait to be asked for, and the deck is finished even if a
// library calls exit(), as Xlib does when the display goes away. Call it before any thread starts.
void endings_catch(Endings *endings, Deck *deck);

bool endings_signaled(const Endings *endings);
void endings_release(Endings *endings);
