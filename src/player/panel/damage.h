// Finds the part of a card that differs from the frame before, by a hash of what is drawn in each cell of a
// grid.
#pragma once

#include "player/panel/box.h"

#include <stdint.h>

enum { DAMAGE_CELLS = 32 }; // a side

// Zero differs from every card.
typedef struct {
    Box card; // in whole pixels
    uint64_t cells[DAMAGE_CELLS][DAMAGE_CELLS];
} DamageGrid;

void damage_start(DamageGrid *grid, Box card);

// Notes what is drawn within `bounds`, in the order of drawing.
void damage_add(DamageGrid *grid, Box bounds, uint64_t hash);

// The whole pixels around all cells that differ. Its width is zero if none does.
Box damage_between(const DamageGrid *before, const DamageGrid *now);
