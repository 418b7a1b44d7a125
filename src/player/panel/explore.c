// The grid of variations, which takes the panel's place.
#include "player/panel/parts.h"

#include "player/edit/remote.h"

#include <math.h>
#include <stdio.h>

#define TITLE_HEIGHT 2.1f
#define TILE_GAP 0.4f
#define WORD_WIDTH 4.6f
#define MOST_WIDTH_SHARE 0.55f // of the window, so that the look itself stays in sight

enum { COLUMNS = 3, ROWS = GRID_TILES / COLUMNS };

void explore_anew(Panel *panel) {
    PlayerState *state = panel->state;
    Error error;
    if (!variation_grid_fill(&panel->variations, player_state_document(state), &state->random, &error))
        player_state_complain(state, &error);
}

bool explore_is_open(const Panel *panel) {
    return panel->variations.count > 0;
}

// True if it is to close.
static bool lay_out_title(Panel *panel) {
    Box line = ui_line(ui_em(TITLE_HEIGHT));
    const bool closes = button(box_cut_right(&line, ui_em(4.6f), ui_em(GAP)), "Done", BUTTON_PLAIN);
    if (button(box_cut_right(&line, ui_em(4.6f), ui_em(GAP)), "Undo",
               player_state_can_undo(panel->state) ? BUTTON_PLAIN : BUTTON_DISABLED))
        player_state_act(panel->state, ACTION_UNDO);
    const Box more = box_cut_right(&line, ui_em(8.4f), ui_em(GAP));
    explain(panel, more, "More like this", "Makes new variations of the one that is playing.");
    if (button(more, "More like this", BUTTON_ACCENT))
        explore_anew(panel);
    ui_text(line, "Explore", (TextStyle){INK_TEXT, .font = FONT_TITLE});
    return closes;
}

// One of three on a line. True when it is clicked.
static bool option(Panel *panel, Box line, int index, const char *const words[2], bool is_on) {
    const Box box = box_column(line, index, 3, ui_em(GAP));
    explain(panel, box, words[0], words[1]);
    return button(box, words[0], is_on ? BUTTON_CHOSEN : BUTTON_PLAIN);
}

static Box options_line(const char *label) {
    Box line = ui_line(ui_em(LINE_HEIGHT));
    ui_text(box_cut_left(&line, ui_em(WORD_WIDTH), 0), label, (TextStyle){.color = INK_LABEL});
    return line;
}

static void lay_out_settings(Panel *panel) {
    static const char *const DISTANCES[DISTANCE_COUNT][2] = {
        {"Near", "The same picture, slightly changed."},
        {"Middle", "Other seeds, and some other palettes."},
        {"Far", "Other seeds and palettes, and new features such as mirrors or a swirl."}};
    static const char *const LOCKS[ASPECT_COUNT][2] = {
        {"Color", "While it is lit, all keep the colors and the light."},
        {"Shape", "While it is lit, all keep the seed, the size and the forms."},
        {"Motion", "While it is lit, all keep the speeds."}};
    VariationSettings *settings = &panel->variations.settings;
    bool changed = false;
    Box line = options_line("Distance");
    for (int i = 0; i < DISTANCE_COUNT; i++) {
        const bool is_clicked = option(panel, line, i, DISTANCES[i], (int)settings->distance == i);
        settings->distance = is_clicked ? (Distance)i : settings->distance;
        changed |= is_clicked;
    }
    line = options_line("Lock");
    for (int i = 0; i < ASPECT_COUNT; i++) {
        const bool is_clicked = option(panel, line, i, LOCKS[i], settings->is_locked[i]);
        settings->is_locked[i] ^= is_clicked;
        changed |= is_clicked;
    }
    if (changed)
        explore_anew(panel);
}

static void draw_badge(Box tile, const char *text, bool is_taken) {
    const float inset = ui_em(0.3f), height = ui_em(1.2f);
    const Box badge = {tile.x + inset, tile.y + tile.height - inset - height,
                       0.85f * ui_measure(text, 0).width + ui_em(0.9f), height};
    ui_fill(badge, is_taken ? INK_ACCENT : INK_BADGE, ui_em(ROUNDING));
    ui_text(badge, text, (TextStyle){is_taken ? INK_ON_ACCENT : INK_TEXT, FONT_SMALL, 0.5f});
}

// A still cannot show its speed, so a badge says it.
static void lay_out_tile(Panel *panel, Box box, int index) {
    VariationGrid *grid = &panel->variations;
    const VariationTile *tile = &grid->tiles[index];
    char name[32], badge[32];
    snprintf(name, sizeof name, index ? "Variation %d" : "Start", index);
    snprintf(badge, sizeof badge, "speed ×%.1f", tile->speed);
    const Touch touch = ui_touch(name, box);
    const ThumbnailRequest request = {tile->id, .params = &tile->preview, .seconds = grid->seconds};
    const char *problem = thumbnails_draw(&panel->thumbnails, &panel->card_cache, box, &request);
    if (problem)
        explain(panel, box, "It cannot be drawn", problem);
    if (index == 0 || fabs(tile->speed - 1) >= 0.05)
        draw_badge(box, index ? badge : name, index == grid->taken);
    else if (index == grid->taken)
        draw_badge(box, "Playing", true);
    for (int ring = 0; (index == grid->taken || touch.hovered) && ring < 2; ring++)
        ui_outline(box_inset(box, -(float)ring * ui_em(0.07f), -(float)ring * ui_em(0.07f)),
                   index == grid->taken ? INK_ACCENT : INK_TEXT, ui_em(ROUNDING));
    Error error;
    if (touch.released && !variation_grid_take(grid, player_state_document(panel->state), index, &error))
        player_state_complain(panel->state, &error);
}

static void lay_out_tiles(Panel *panel, float tile_height) {
    const float gap = ui_em(TILE_GAP);
    Box area = ui_line(ROWS * (tile_height + gap)), line = {0};
    area.y += gap;
    for (int i = 0; i < panel->variations.count; i++) {
        if (i % COLUMNS == 0)
            line = box_cut_top(&area, tile_height, gap);
        lay_out_tile(panel, box_column(line, i % COLUMNS, COLUMNS, gap), i);
    }
    if (panel->variations.count == 1)
        ui_text(box_cut_top(&area, tile_height, 0), "Nothing is left to vary: switch a lock off.",
                (TextStyle){INK_LABEL, .align = 0.5f});
}

void lay_out_explore(Panel *panel, Box *room) {
    PlayerState *state = panel->state;
    Error error;
    if (!remote_is_streaming(state->remote) &&
        !variation_grid_follow(&panel->variations, player_state_document(state), &error))
        player_state_complain(state, &error);

    const float gap = ui_em(TILE_GAP), across = 2 * ui_em(MARGIN) + (COLUMNS - 1) * gap;
    const float down =
        2 * ui_em(MARGIN) + ui_em(TITLE_HEIGHT) + 2 * ui_em(LINE_HEIGHT) + 3 * ui_em(GAP) + ROWS * gap;
    const float most_height = (room->height - down) / ROWS;
    const float width =
        fmaxf(floorf(fminf(MOST_WIDTH_SHARE * room->width, across + COLUMNS * most_height * THUMBNAIL_SHAPE)),
              ui_em(PANEL_WIDTH));
    const float tile_height = floorf(fminf((width - across) / COLUMNS / THUMBNAIL_SHAPE, most_height));
    Box card = box_cut_left(room, width, ui_em(0.5f));
    card.height = down + ROWS * tile_height;
    card_cache_begin(&panel->card_cache, "explore", card);
    const bool closes = lay_out_title(panel);
    lay_out_settings(panel);
    lay_out_tiles(panel, tile_height);
    ui_card_end();
    if (closes)
        variation_grid_clear(&panel->variations);
}
