// The look's colors, and the list of palettes that can replace them.
#include "player/panel/parts.h"

#include "params/condition.h"
#include "player/edit/color/palettes.h"
#include "player/edit/color/recolor.h"

#include <GLFW/glfw3.h>

#define LIST_WIDTH (PANEL_WIDTH - 2 * MARGIN + 2 * GAP) // a little more than the rows that it covers
#define BAR_HEIGHT 1.25f
#define NAME_HEIGHT 1.1f

enum { PALETTES_A_LINE = 5 };

static void lay_out_ready_palette(Panel *panel, Box box, int index) {
    const Gradient palette = ready_palette(index);
    const Touch touch = ui_touch(ready_palette_name(index), box);
    const Box bar = box_cut_top(&box, ui_em(BAR_HEIGHT), 0);
    draw_gradient(bar, &palette);
    ui_outline(bar, touch.hovered ? INK_ACCENT : INK_EDGE, 0);
    ui_text(box, ready_palette_name(index),
            (TextStyle){touch.hovered ? INK_TEXT : INK_LABEL, FONT_SMALL, 0.5f});
    if (touch.released)
        player_state_use_palette(panel->state, &palette);
}

// Straight from the clipboard, since a field of one line would run a column of codes together.
static void lay_out_paste(Panel *panel, Box box) {
    if (!button(box, "Paste hex codes", BUTTON_PLAIN))
        return;
    const char *text = glfwGetClipboardString(NULL);
    player_state_use_hex_codes(panel->state, text ? text : "");
}

static void lay_out_own_colors(Panel *panel) {
    PlayerState *state = panel->state;
    const Box line = ui_line(ui_em(LINE_HEIGHT));
    if (text_edit_is_here(panel)) {
        if (text_edit_field(panel, line) == TYPING_ENTERED)
            player_state_use_hex_codes(state, panel->text_edit.text);
        return;
    }
    lay_out_paste(panel, box_column(line, 0, 3, ui_em(GAP)));
    if (button(box_column(line, 1, 3, ui_em(GAP)), "Type hex codes", BUTTON_PLAIN))
        text_edit_start(panel, "");
    if (button(box_column(line, 2, 3, ui_em(GAP)), "From a picture", BUTTON_PLAIN))
        player_state_choose(state, CHOOSE_PALETTE, NULL);
}

static void lay_out_list(Panel *panel) {
    PaletteChoice *choice = &panel->state->palette;
    Box line = {0};
    for (int i = 0; i < READY_PALETTES; i++) {
        if (i % PALETTES_A_LINE == 0)
            line = ui_line(ui_em(BAR_HEIGHT) + ui_em(NAME_HEIGHT));
        lay_out_ready_palette(panel, box_column(line, i % PALETTES_A_LINE, PALETTES_A_LINE, ui_em(0.4f)), i);
    }
    line = ui_line(ui_em(LINE_HEIGHT));
    ui_scope_begin(0);
    ui_scope_name("Keep lights and darks");
    choice->spreads_evenly ^= toggle(box_cut_left(&line, ui_em(2.3f), ui_em(0.5f)), !choice->spreads_evenly);
    ui_scope_end();
    ui_text(line, "Keep the look's lights and darks", (TextStyle){.color = INK_LABEL});
    lay_out_own_colors(panel);
    ui_text(ui_line(ui_em(NAME_HEIGHT)), "Or drop a picture on the window now, to take its colors.",
            (TextStyle){INK_FAINT, FONT_SMALL, 0.5f});
}

static void draw_colors(Box box, const Params *view) {
    const Gradient gradient = gradient_of_layer(view);
    if (params_matters(view, params_index(view, KEY(color, gradient))))
        draw_gradient(box, &gradient);
    else
        ui_text(box, "Choose a palette", (TextStyle){.color = INK_TEXT});
}

void lay_out_palette(Panel *panel, Box box) {
    const Document *document = player_state_document(panel->state);
    const int layer = recolor_main_layer(&document->live, document->layer);
    if (layer < 0) {
        draw_button(box, "None in this look", BUTTON_DISABLED, false);
        explain(panel, box, "Palette",
                "No layer is painted with a gradient. Hue and the color matrix change any look.");
        return;
    }
    const Touch touch = ui_touch("Palette", box);
    explain(panel, box, "Palette",
            "Thirty ready palettes, or your own from hex codes or a picture. Undo goes back.");
    draw_field(box, touch.hovered);
    Box bar = box_inset(box, ui_em(0.3f), ui_em(0.25f));
    draw_chevron(box_cut_right(&bar, ui_em(1), ui_em(GAP)), POINT_DOWN, INK_LABEL);
    const Params view = params_layer(&document->live, layer);
    draw_colors(bar, &view);
    if (touch.released)
        ui_popup_open("palettes");
    panel->state->palette.awaits_picture |= touch.hovered;
    if (!ui_popup_begin("palettes", (Box){ui_em(2 * MARGIN - GAP), box.y, 0, box.height}, ui_em(LIST_WIDTH)))
        return;
    panel->state->palette.awaits_picture = true;
    lay_out_list(panel);
    ui_popup_end(false);
}
