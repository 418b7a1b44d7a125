// The line that exports a terrain, and then shows how far that has come.
#include "player/panel/parts.h"

#include <stdio.h>

static void lay_out_progress(const Errand *errand, Box box) {
    char label[64];
    snprintf(label, sizeof label, "%d %%", errand->percent);
    draw_field(box, false);
    ui_fill((Box){box.x, box.y, box.width * (float)errand->percent / 100, box.height}, INK_ACCENT_WASH,
            ui_em(ROUNDING));
    ui_text(box, label, (Lettering){INK_ACCENT, .align = 0.5f});
}

void lay_out_export(Panel *panel, Box line) {
    Deck *deck = panel->deck;
    explain(panel, line, "Export",
            "Writes this land into the working folder: a folder for a game engine, the whole scene for "
            "Blender, or a 16-bit heightmap.");
    ui_text(box_cut_left(&line, ui_em(3.8f), 0), "Export", (Lettering){.color = INK_LABEL});
    if (errand_is_running(&deck->errand)) {
        lay_out_progress(&deck->errand, line);
        return;
    }
    for (int i = 0; i < ERRAND_KIND_COUNT; i++)
        if (button(box_column(line, i, ERRAND_KIND_COUNT, ui_em(GAP)), ERRAND_KINDS[i].label, BUTTON_PLAIN))
            deck_export(deck, &ERRAND_KINDS[i]);
}
