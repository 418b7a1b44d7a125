// The gallery's state, and what it does apart from laying itself out.
#pragma once

#include "player/edit/catalog.h"
#include "player/edit/player_state.h"
#include "player/input.h"

#include <pthread.h>

typedef enum { GALLERY_CLOSED, GALLERY_OF_LOOKS, GALLERY_OF_LAYERS } GalleryMode;

// Zero is closed.
typedef struct {
    GalleryMode mode;
    Catalog catalog;
    CatalogQuery query;
    int *matches, match_count;
    int columns;
    int cursor;   // among the matches: the last that was picked or reached by the arrows, or -1
    bool scrolls; // to the cursor, or without one to the top

    // A thread reads the next catalog, while the last one shows.
    bool is_reading;
    pthread_t reader;
    atomic_bool has_read;
    Text open_paths;
    Catalog next;
} Gallery;

void gallery_open(Gallery *gallery, const PlayerState *state, GalleryMode mode);
void gallery_free(Gallery *gallery);

// Takes the catalog once it has been read, and is then true.
bool gallery_update(Gallery *gallery, PlayerState *state);

// For after the query has changed.
void gallery_search(Gallery *gallery);

// Plays this match, or adds it as a layer and closes.
void gallery_pick(Gallery *gallery, PlayerState *state, int match);

// An open gallery takes all typing for its search, and the arrows, Enter and Esc. True if it has used the
// input.
bool gallery_take(Gallery *gallery, PlayerState *state, const Input *input);
