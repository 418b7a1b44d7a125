// The gallery, in the panel's place: its search, tags and tiles.
#include "player/panel/parts.h"

#include "base/basics.h"
#include "base/path.h"
#include "params/preset_header.h"
#include "player/edit/favorites.h"

#include <stdio.h>
#include <string.h>

#define WINDOW_SHARE 0.58f // the rest shows the look that was picked
#define LEAST_TILE_WIDTH 8.6f
#define TILE_GAP 0.5f
#define NAME_HEIGHT 1.6f
#define TAG_HEIGHT 1.5f
#define CAPTION_HEIGHT 2.5f

enum { MOST_COLUMNS = 6, MOST_TAG_LINES = 3, MOST_TAG_BUTTONS = 200 }; // the search finds any tag

// What is under the mouse.
typedef struct {
    const CatalogItem *item;
    const char *problem;
} Hovered;

void open_gallery(Panel *panel, GalleryMode mode) {
    gallery_open(&panel->gallery, panel->state, mode);
    thumbnails_refresh(&panel->thumbnails);
}

static void draw_search(const Gallery *gallery, Box box) {
    const char *words = text_string(&gallery->query.words);
    draw_field(box, false);
    ui_outline(box, INK_ACCENT_DIM, ui_em(ROUNDING));
    const Box inside = box_inset(box, ui_em(0.6f), 0);
    while (*words && ui_measure(words, 0).width > inside.width) // its end stays in view
        do
            words++;
        while ((*words & 0xc0) == 0x80);
    ui_text(inside, words[0] ? words : " Type to search",
            (TextStyle){.color = words[0] ? INK_TEXT : INK_FAINT});
    const Box caret = {inside.x + ui_measure(words, 0).width, box.y, ui_em(0.08f), box.height};
    ui_fill(box_inset(caret, 0, ui_em(0.45f)), INK_ACCENT, 0);
}

static void lay_out_head(Panel *panel) {
    Gallery *gallery = &panel->gallery;
    const bool adds = gallery->mode == GALLERY_OF_LAYERS;
    Box line = ui_line(ui_em(2.1f));
    ui_text(box_cut_left(&line, ui_em(adds ? 8.6f : 5.8f), ui_em(GAP)), adds ? "Add a layer" : "Gallery",
            (TextStyle){INK_TEXT, .font = FONT_TITLE});
    const bool closes = button(box_cut_right(&line, ui_em(4.4f), ui_em(GAP)), adds ? "Cancel" : "Done",
                               adds ? BUTTON_PLAIN : BUTTON_ACCENT);
    if (!adds && button(box_cut_right(&line, ui_em(4.4f), ui_em(GAP)), "Undo",
                        player_state_can_undo(panel->state) ? BUTTON_PLAIN : BUTTON_DISABLED))
        player_state_act(panel->state, ACTION_UNDO);
    draw_search(gallery, line);
    if (closes)
        gallery->mode = GALLERY_CLOSED;
}

// Buttons that wrap as words do.
typedef struct {
    bool only_counts;
    float width;
    Box line;
    int lines;
} Flow;

static bool flow_button(Flow *flow, const char *label, bool is_chosen) {
    const float width = ui_measure(label, 0).width + ui_em(0.9f);
    if (width > flow->line.width) {
        flow->line = flow->only_counts ? (Box){.width = flow->width} : ui_line(ui_em(TAG_HEIGHT));
        flow->lines++;
    }
    const Box box = box_cut_left(&flow->line, width, ui_em(GAP));
    return !flow->only_counts && button(box, label, is_chosen ? BUTTON_CHOSEN : BUTTON_PLAIN);
}

// Returns the number of lines.
static int lay_out_filters(Gallery *gallery, Flow flow) {
    static const char *const GROUPS[] = {"All", "Favorites", "Yours", "Built in"};
    CatalogQuery *query = &gallery->query;
    for (CatalogGroup group = CATALOG_ALL; group <= CATALOG_BUILT_IN; group++) {
        if (!flow_button(&flow, GROUPS[group], group == query->group && (group || !query->tag.length)))
            continue;
        if (group == CATALOG_ALL)
            text_free(&query->tag);
        query->group = group == query->group ? CATALOG_ALL : group;
        gallery_search(gallery);
    }
    box_cut_left(&flow.line, ui_em(0.6f), 0);
    Span rest = span_of(text_string(&gallery->catalog.tags));
    for (int i = 0; i < MOST_TAG_BUTTONS && span_length(rest); i++) {
        const Span tag = tags_take(&rest);
        char label[64];
        snprintf(label, sizeof label, "%.*s", SPAN_QUOTED(tag));
        const bool is_chosen = span_is(tag, text_string(&query->tag));
        ui_scope_begin(i);
        ui_scope_name("tag");
        if (flow_button(&flow, label, is_chosen)) {
            text_free(&query->tag);
            text_add_bytes(&query->tag, tag.start, is_chosen ? 0 : span_length(tag));
            gallery_search(gallery);
        }
        ui_scope_end();
    }
    return flow.lines;
}

static void draw_star(Box box, bool is_filled, unsigned color) {
    enum { CORNERS = 10 };
    float corners[CORNERS + 1][2];
    for (int i = 0; i <= CORNERS; i++) {
        const float angle = (float)radians(36 * i), radius = ui_em(1) * (i % 2 ? 0.21f : 0.46f);
        corners[i][0] = box.x + box.width / 2 + radius * sinf(angle);
        corners[i][1] = box.y + box.height / 2 - radius * cosf(angle);
    }
    for (int i = 0; is_filled && i < CORNERS; i += 2) {
        const float *a = corners[i], *b = corners[(i + 4) % CORNERS], *c = corners[(i + 7) % CORNERS];
        ui_polygon((float[]){a[0], a[1], b[0], b[1], c[0], c[1]}, 3, color);
    }
    ui_stroke(corners[0], CORNERS + 1, color);
}

static void lay_out_star(PlayerState *state, Box box, CatalogItem *item, bool is_tile_hovered) {
    const Touch touch = ui_touch("star", box);
    if (item->is_favorite || touch.hovered || is_tile_hovered)
        draw_star(box, item->is_favorite, item->is_favorite || touch.hovered ? INK_ACCENT : INK_FAINT);
    Error error;
    if (touch.released && favorites_set(text_string(&item->source), !item->is_favorite, &error))
        item->is_favorite = !item->is_favorite;
    else if (touch.released)
        player_state_complain(state, &error);
}

static const Document *document_of(const OpenPresets *presets, const CatalogItem *item) {
    for (int i = 0; item->path.length && i < presets->count; i++)
        if (strcmp(presets->documents[i]->path, item->path.data) == 0)
            return presets->documents[i];
    return NULL;
}

static void lay_out_tile(Panel *panel, Box box, int match, Hovered *hovered) {
    Gallery *gallery = &panel->gallery;
    CatalogItem *item = &gallery->catalog.items[gallery->matches[match]];
    const char *source = text_string(&item->source);
    const Document *document = document_of(&panel->state->presets, item);
    const bool is_hovered = ui_is_hovered(box);
    const bool is_marked = gallery->mode == GALLERY_OF_LAYERS
                               ? match == gallery->cursor
                               : document == player_state_document(panel->state);
    const Box picture = box_cut_top(&box, box.height - ui_em(NAME_HEIGHT), 0);
    ui_scope_begin(match);
    ui_scope_name(item->entry.name);
    const Touch touch = ui_touch("tile", picture);
    if (is_marked || is_hovered)
        ui_fill(box_inset(picture, -ui_em(0.14f), -ui_em(0.14f)), is_marked ? INK_ACCENT : INK_LABEL,
                ui_em(ROUNDING + 0.14f));
    ui_fill(picture, INK_POPUP, ui_em(ROUNDING));
    const char *problem = thumbnails_draw(&panel->thumbnails, &panel->card_cache, picture,
                                          &(ThumbnailRequest){text_hash(source, 0), .source = source});
    lay_out_star(panel->state, box_cut_right(&box, ui_em(1.4f), 0), item, is_hovered);
    if (document && document_is_edited(document))
        ui_text(box_cut_right(&box, ui_em(2.9f), 0), "edited", (TextStyle){INK_ACCENT, FONT_SMALL, 1});
    ui_text(box, item->entry.name,
            (TextStyle){.color = is_marked    ? INK_ACCENT
                                 : is_hovered ? INK_TEXT
                                              : INK_LABEL});
    if (problem)
        explain(panel, picture, "It cannot be drawn", problem);
    const bool is_picked = ui_touch("name", box).released || touch.released;
    ui_scope_end();
    if (is_hovered)
        *hovered = (Hovered){item, problem};
    if (is_picked)
        gallery_pick(gallery, panel->state, match);
}

static const char *why_empty(const Gallery *gallery) {
    const CatalogQuery *query = &gallery->query;
    if (!gallery->catalog.count)
        return "";
    if (query->words.length || query->tag.length)
        return "Nothing matches.";
    return query->group == CATALOG_FAVORITES ? "Click the star under a picture to keep it here."
                                             : "The looks that you save appear here.";
}

// Only the tiles within `view` are laid out, and so only their thumbnails are made.
static void lay_out_tiles(Panel *panel, Box view, Hovered *hovered) {
    Gallery *gallery = &panel->gallery;
    const float gap = ui_em(TILE_GAP), frame = ui_em(0.14f), width = ui_line_width() - 2 * frame;
    const int columns =
        min_int(max_int((int)((width + gap) / (ui_em(LEAST_TILE_WIDTH) + gap)), 1), MOST_COLUMNS);
    const float tile_width = box_column((Box){.width = width}, 0, columns, gap).width;
    const float height = roundf(tile_width / THUMBNAIL_SHAPE) + ui_em(NAME_HEIGHT) + 2 * frame;
    gallery->columns = columns;
    if (!gallery->match_count)
        ui_text(ui_line(ui_em(6)), why_empty(gallery), (TextStyle){INK_FAINT, .align = 0.5f});
    for (int first = 0; first < gallery->match_count; first += columns) {
        const Box line = box_inset(ui_line(height), frame, frame);
        const bool is_whole = line.y >= view.y && line.y + line.height <= view.y + view.height;
        if (gallery->scrolls && first == max_int(gallery->cursor, 0) / columns * columns && !is_whole)
            ui_scroll_here();
        if (line.y + line.height < view.y || line.y > view.y + view.height)
            continue;
        for (int i = 0; i < columns && first + i < gallery->match_count; i++)
            lay_out_tile(panel, box_column(line, i, columns, gap), first + i, hovered);
    }
    gallery->scrolls = false;
}

static void draw_caption(const Gallery *gallery, Box box, Hovered hovered) {
    if (hovered.problem) {
        const char *path = text_string(&hovered.item->path);
        const ptrdiff_t folder = starts_with(hovered.problem, path) ? path_name(path) - path : 0;
        box.height = 2 * ui_em(1);
        ui_paragraph(box, hovered.problem + folder, INK_ERROR);
        return;
    }
    char text[PRESET_NAME_SIZE + 256];
    const Box first = box_cut_top(&box, ui_em(1.3f), 0);
    if (!hovered.item) {
        snprintf(text, sizeof text, "%d of %d", gallery->match_count, gallery->catalog.count);
        ui_text(first, text, (TextStyle){.color = INK_LABEL});
        ui_text(box,
                gallery->mode == GALLERY_OF_LAYERS ? "Click one to lay it over this look."
                                                   : "Click one to play it. Your unsaved edits are kept.",
                (TextStyle){INK_FAINT, .font = FONT_SMALL});
        return;
    }
    const PresetEntry *entry = &hovered.item->entry;
    snprintf(text, sizeof text, "%s%s%s", entry->name, entry->summary[0] ? ": " : "", entry->summary);
    ui_text(first, text, (TextStyle){.color = INK_TEXT});
    snprintf(text, sizeof text, "%.200s%s%.290s", text_string(&entry->tags), entry->tags.length ? "  " : "",
             entry->is_users ? text_string(&hovered.item->path) : "");
    ui_text(box, text, (TextStyle){INK_FAINT, .font = FONT_SMALL});
}

void lay_out_gallery(Panel *panel, Box *room) {
    Gallery *gallery = &panel->gallery;
    const float share = roundf(WINDOW_SHARE * room->width), gap = ui_em(GAP);
    const Box card = box_cut_left(room, fmaxf(share, ui_em(PANEL_WIDTH)), ui_em(0.5f));
    const float bottom = card.y + card.height - ui_em(MARGIN), caption = ui_em(CAPTION_HEIGHT) + 2 * gap;
    card_cache_begin(&panel->card_cache, "gallery", card);
    lay_out_head(panel);

    const int lines = lay_out_filters(gallery, (Flow){.only_counts = true, .width = ui_line_width()});
    const float filters = (ui_em(TAG_HEIGHT) + gap) * (float)min_int(lines, MOST_TAG_LINES);
    ui_scroll_begin("filters", bottom - (ui_line(0).y + gap + filters));
    lay_out_filters(gallery, (Flow){0});
    ui_scroll_end();

    Hovered hovered = {0};
    const float top = ui_line(0).y + gap;
    ui_scroll_begin("tiles", caption);
    lay_out_tiles(panel, (Box){.y = top, .height = bottom - caption - top}, &hovered);
    ui_scroll_end();
    ui_line(0);
    draw_caption(gallery, ui_line(ui_em(CAPTION_HEIGHT)), hovered);
    ui_card_end();
}
