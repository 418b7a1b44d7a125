// A document's look and its variations, of which one is showing.
#pragma once

#include "player/edit/document.h"
#include "player/edit/surprise/variation.h"

enum { GRID_TILES = 12 };

typedef struct {
    Params look;    // as the document's `chosen`
    Params preview; // as its `live` would be, at the grid's `seconds`
    double speed;   // against that of the first tile
    uint64_t id;    // never used twice
} VariationTile;

// Zero is empty.
typedef struct {
    VariationSettings settings;
    VariationTile tiles[GRID_TILES]; // the first is the look that they were made from
    int count, taken;
    double seconds;
    const Document *document; // only for comparing
    Random random;
    int first_turn;
    uint64_t last_id;
} VariationGrid;

// Makes new variations of the document's present look. Failure leaves the grid empty.
bool variation_grid_fill(VariationGrid *grid, const Document *document, Random *random, Error *error);

// Finds the tile that the document shows, as after an undo. If an edit has led to none of them, the same
// variations are made of the new look.
bool variation_grid_follow(VariationGrid *grid, const Document *document, Error *error);

// As one undo step.
bool variation_grid_take(VariationGrid *grid, Document *document, int tile, Error *error);

// Keeps the settings.
void variation_grid_clear(VariationGrid *grid);
