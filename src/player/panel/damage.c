#include "player/panel/damage.h"

#include "base/basics.h"
#include "base/hash.h"

#include <math.h>

static float pitch_of(float length) {
    return fmaxf(ceilf(length / DAMAGE_CELLS), 1);
}

static int cell_at(float offset, float length) {
    return (int)clamp(offset / pitch_of(length), 0, DAMAGE_CELLS - 1);
}

void damage_start(DamageGrid *grid, Box card) {
    grid->card = card;
    const uint64_t hash = bytes_hash(&card, sizeof card, 0);
    for (int row = 0; row < DAMAGE_CELLS; row++)
        for (int column = 0; column < DAMAGE_CELLS; column++)
            grid->cells[row][column] = hash;
}

void damage_add(DamageGrid *grid, Box bounds, uint64_t hash) {
    const Box card = grid->card;
    const float x = bounds.x - card.x, y = bounds.y - card.y;
    const int left = cell_at(x, card.width), right = cell_at(x + bounds.width, card.width);
    const int top = cell_at(y, card.height), bottom = cell_at(y + bounds.height, card.height);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            grid->cells[row][column] = number_hash(0, grid->cells[row][column] ^ hash);
}

Box damage_between(const DamageGrid *before, const DamageGrid *now) {
    int left = DAMAGE_CELLS, top = DAMAGE_CELLS, right = 0, bottom = 0;
    for (int row = 0; row < DAMAGE_CELLS; row++)
        for (int column = 0; column < DAMAGE_CELLS; column++)
            if (before->cells[row][column] != now->cells[row][column]) {
                left = min_int(left, column);
                right = max_int(right, column + 1);
                top = min_int(top, row);
                bottom = row + 1;
            }
    const Box card = now->card;
    const float width = pitch_of(card.width), height = pitch_of(card.height);
    return box_intersect(card, (Box){card.x + width * (float)left, card.y + height * (float)top,
                                     width * (float)(right - left), height * (float)(bottom - top)});
}
