#pragma once

#include <stdbool.h>

// Lists two triangles for each flagged cell of a square of `side` by `side`, whose vertices are numbered
// along x first. A cell's diagonal runs from +x to +z, as in heightfield_height(). NULL flags every cell.
// Returns how many indices there are.
static inline int cell_indices(int side, const bool *is_drawn, unsigned *indices) {
    const int row = side + 1, corners[6] = {0, row, 1, 1, row, row + 1};
    int count = 0;
    for (int cell = 0; cell < side * side; cell++)
        for (int i = 0; (!is_drawn || is_drawn[cell]) && i < 6; i++)
            indices[count++] = (unsigned)(cell + cell / side + corners[i]);
    return count;
}
