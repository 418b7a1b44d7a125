// The open presets, in the order in which N and P go through them. Each keeps its own edits.
#pragma once

#include "player/edit/document.h"

// Zero is the empty shelf.
typedef struct {
    Opening opening;
    Document **documents;
    int count, current;
} Shelf;

// The shelf must not be empty.
Document *shelf_current(const Shelf *shelf);

// Makes this preset the current one, adding it at the end unless it is open already.
bool shelf_open(Shelf *shelf, const char *source, Error *error);

// The place this far from the current one, round the ends.
int shelf_place(const Shelf *shelf, int distance);

// The place of the document that has this file, or -1.
int shelf_find(const Shelf *shelf, const char *path);

// Whether saving to `path` would replace a file, or another document's unsaved edits.
bool shelf_would_replace(const Shelf *shelf, const char *path);

// The current document moves to `path`, and the preset that it came from stays on the shelf, unedited.
bool shelf_save_as(Shelf *shelf, const char *path, Error *error);

// For the end of a run. Writes one edited document to the user preset `last`: the current one, or else the
// nearest before it. Each other edited one goes to `last-NAME`. `report` gains a line for each file, and the
// whole text of any that could not be written.
bool shelf_keep_edits(Shelf *shelf, Text *report, Error *error);

void shelf_free(Shelf *shelf);
