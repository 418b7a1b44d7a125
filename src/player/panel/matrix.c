// A color matrix as a grid, with ready-made ones to start from.
#include "player/panel/parts.h"

#include "base/basics.h"

#include <string.h>

enum { SWATCHES_A_LINE = 6 };

static const struct {
    const char *name, *help;
    double numbers[9];
} MATRICES[] = {
    {"Identity", "Changes nothing.", {1, 0, 0, 0, 1, 0, 0, 0, 1}},
    {"Gray", "Keeps only the brightness.", {0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072}},
    {"Sepia", "Brightness in warm brown.", {0.39, 0.7, 0.16, 0.32, 0.6, 0.13, 0.23, 0.43, 0.1}},
    {"Swap red and green", "Blue stays.", {0, 1, 0, 1, 0, 0, 0, 0, 1}},
    {"Swap red and blue", "Green stays.", {0, 0, 1, 0, 1, 0, 1, 0, 0}},
    {"Swap green and blue", "Red stays.", {1, 0, 0, 0, 0, 1, 0, 1, 0}},
    {"Rotate channels", "Red becomes green, green blue, and blue red.", {0, 0, 1, 1, 0, 0, 0, 1, 0}},
    {"Amber and teal", "A duotone.", {1.15, 0, 0, 0.5, 0.3, 0.25, 0.05, 0.35, 0.35}},
    {"Rose and indigo", "A duotone.", {1.1, 0.1, 0.1, 0.25, 0.1, 0.1, 0.35, 0.45, 0.45}},
    {"Gold and violet", "A duotone.", {1, 0.2, 0.2, 0.8, 0.03, 0.03, 0.05, 0.4, 0.4}},
    {"Mint and navy", "A duotone.", {0.3, 0.02, 0.02, 1, 0.12, 0.12, 0.6, 0.3, 0.3}},
    {"Flame and wine", "A duotone.", {1.2, 0.25, 0.25, 0.6, 0, 0, 0.05, 0.1, 0.1}},
};

// Shows what becomes of a reddish, a greenish and a bluish color.
static void draw_swatch(Box box, const double *matrix) {
    static const double OTHERS = 0.15;
    for (int channel = 0; channel < 3; channel++) {
        double rgb[3] = {0};
        for (int cell = 0; cell < 9; cell++)
            rgb[cell / 3] += matrix[cell] * (cell % 3 == channel ? 0.85 : OTHERS);
        ui_fill(box_column(box, channel, 3, 0), ink_of(rgb), 0);
    }
}

static bool ready_made(Panel *panel, Box box, int index, ParamValue *value) {
    ParamValue matrix = {.count = 9};
    memcpy(matrix.numbers, MATRICES[index].numbers, sizeof MATRICES[index].numbers);
    const Touch touch = ui_touch(MATRICES[index].name, box);
    draw_field(box, touch.hovered);
    draw_swatch(box_inset(box, ui_em(0.35f), ui_em(0.45f)), matrix.numbers);
    if (value_equal(&matrix, value))
        ui_outline(box, INK_ACCENT, ui_em(ROUNDING));
    explain(panel, box, MATRICES[index].name, MATRICES[index].help);
    if (touch.released)
        *value = matrix;
    return touch.released;
}

bool matrix_editor(Panel *panel, Box box, const ParamRow *row, ParamValue *value) {
    bool changed = false;
    for (int cell = 0; cell < 9; cell++) {
        if (cell > 0 && cell % 3 == 0)
            box = labeled_line("", INK_FAINT, NULL);
        explain(panel, box, panel->key, row->help);
        changed |= number_field(panel, box_column(box, cell % 3, 3, ui_em(GAP)), row, value, cell);
    }
    for (int i = 0; i < COUNT_OF(MATRICES); i++) {
        if (i % SWATCHES_A_LINE == 0)
            box = labeled_line(i ? "" : "  ready-made", INK_FAINT, NULL);
        changed |=
            ready_made(panel, box_column(box, i % SWATCHES_A_LINE, SWATCHES_A_LINE, ui_em(GAP)), i, value);
    }
    return changed;
}
