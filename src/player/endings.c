#include "player/endings.h"

#include "base/basics.h"

#include <stdio.h>
#include <stdlib.h>

static void rescue(int status, void *cell) {
    (void)status;
    Deck *deck = *(Deck **)cell;
    Error error;
    if (deck && !deck_finish(deck, &error))
        deck_complain(deck, &error);
    free(cell);
}

void endings_catch(Endings *endings, Deck *deck) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    sigemptyset(&endings->signals);
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) // respects nohup
            sigaddset(&endings->signals, SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &endings->signals, &endings->previous_mask);

    endings->rescued = malloc(sizeof(Deck *));
    if (endings->rescued) {
        *endings->rescued = deck;
        on_exit(rescue, endings->rescued);
    }
}

bool endings_signaled(const Endings *endings) {
    return sigtimedwait(&endings->signals, NULL, &(struct timespec){0}) > 0;
}

void endings_release(Endings *endings) {
    if (endings->rescued)
        *endings->rescued = NULL;
    while (endings_signaled(endings)) // a second Ctrl+C has nothing left to stop
        continue;
    pthread_sigmask(SIG_SETMASK, &endings->previous_mask, NULL);
}
