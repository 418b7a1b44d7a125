// The folded body of the panel: headings, and the rows under those that are open.
#include "player/panel/parts.h"

#include "params/condition.h"
#include "params/waves.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int place, first;            // in the list, and the index of its first row
    int shown_count, idle_count; // idle rows have no effect, and are hidden until asked for
    bool is_edited, is_set;
} Section;

static bool is_idle(const Document *document, int index) {
    return !params_matters(&document->live, index) && !document_has_edit(document, index);
}

static bool is_set(const Params *params, int index) {
    const ParamValue initial = param_default(&params->items[index]);
    return !value_equal(&params->items[index].value, &initial) || waves_move(params, index);
}

static Section section_at(const SectionList *list, const Document *document, int place) {
    Section section = {list->names[place], place, .first = -1};
    const bool is_finishing = section_is_finishing(section.name);
    for (int i = 0; i < list->row_count && i < document->live.count; i++) {
        if (list->places[i] != place)
            continue;
        const bool idles = is_idle(document, i);
        section.first = section.first < 0 ? i : section.first;
        section.idle_count += idles;
        section.shown_count += !idles;
        section.is_edited |= document_has_edit(document, i);
        section.is_set |= is_finishing && !idles && is_set(&document->live, i);
    }
    return section;
}

// Whether a click has turned this switch from how it starts. With `turns`, it is clicked now.
static bool is_turned(Panel *panel, const char *section, uint64_t which, bool turns) {
    const uint64_t hash = text_hash(section, which) | 1;
    uint64_t *place = panel->turned; // that holds the hash, or else a free one
    for (uint64_t *other = place; other < panel->turned + MOST_TURNED; other++)
        if (*other == hash || (*place != hash && !*other))
            place = other;
    if (turns)
        *place = *place == hash ? 0 : hash;
    return *place == hash;
}

enum { SWITCH_FOLD, SWITCH_IDLE_ROWS };

// Returns whether the section is unfolded.
static bool lay_out_heading(Panel *panel, const SectionList *list, const Section *section) {
    const Document *document = player_state_document(panel->state);
    char label[PARAM_KEY_SIZE], note[64];
    make_label(label, section->name);
    const bool is_open =
        is_turned(panel, section->name, SWITCH_FOLD, false) != section_starts_unfolded(list, section->name);
    Box line = ui_line(ui_em(1.8f));
    ui_fill(box_cut_top(&line, ui_em(0.07f), ui_em(0.15f)), INK_EDGE, 0);
    const Touch touch = ui_touch(is_open ? "fold" : "unfold", line);
    is_turned(panel, section->name, SWITCH_FOLD, touch.released);
    draw_chevron(box_cut_left(&line, ui_em(0.8f), ui_em(0.35f)), is_open ? POINT_DOWN : POINT_RIGHT,
                 touch.hovered ? INK_TEXT : INK_FAINT);
    ui_text(box_cut_left(&line, ui_text_width(label, FONT_BOLD), ui_em(0.6f)), label,
            (TextStyle){section->is_edited ? INK_ACCENT : INK_TEXT, .font = FONT_BOLD});
    if (section->is_set)
        ui_text(line, "on", (TextStyle){INK_ACCENT, .font = FONT_SMALL});
    if (is_open && list->is_layered && row_is_shared(&document->live, section->first))
        snprintf(note, sizeof note, "all layers");
    else if (is_open && list->is_layered)
        snprintf(note, sizeof note, "layer %d", document->layer + 1);
    else
        snprintf(note, sizeof note, "%s", is_open ? "" : section_summary(section->name));
    ui_text(line, note, (TextStyle){touch.hovered ? INK_LABEL : INK_FAINT, FONT_SMALL, 1});
    return is_open;
}

void lay_out_subheading(const char *title) {
    char label[PARAM_KEY_SIZE];
    make_label(label, title);
    Box line = ui_line(ui_em(1.7f));
    box_cut_top(&line, ui_em(0.4f), 0);
    ui_text(box_cut_left(&line, ui_text_width(label, FONT_SMALL), ui_em(0.5f)), label,
            (TextStyle){INK_TEXT, .font = FONT_SMALL});
    ui_fill((Box){line.x, line.y + line.height / 2, line.width, ui_em(0.07f)}, INK_EDGE, 0);
}

void lay_out_any_row(Panel *panel, int index) {
    const Params *live = &player_state_document(panel->state)->live;
    (live->items[index].row->type == PARAM_WAVES ? lay_out_waves : lay_out_row)(panel, index);
    if (index == params_index(live, KEY(audio, file)))
        lay_out_listening(panel);
}

// Setting a shader's file changes the table's length meanwhile.
static void lay_out_rows(Panel *panel, const SectionList *list, const Section *section, bool shows_idle) {
    const Document *document = player_state_document(panel->state);
    const Params *live = &document->live;
    const int scene = params_index_at(live, KEY(, scene), document->layer),
              blend = params_index_at(live, KEY(layer1, blend), document->layer);
    const char *title = "";
    for (int i = section->first; i < list->row_count && i < live->count; i++) {
        if (list->places[i] != section->place || i == blend || (!shows_idle && is_idle(document, i)))
            continue;
        const ParamGroup *group = live->items[i].group;
        if (group->title && strcmp(group->title, title) != 0)
            lay_out_subheading(title = group->title);
        lay_out_any_row(panel, i);
        // A new layer covers all until it has another blend.
        if (i == scene && list->places[blend] == section->place && (shows_idle || !is_idle(document, blend)))
            lay_out_row(panel, blend);
    }
}

static void offer_idle_rows(Panel *panel, const Section *section, bool shows_idle) {
    char label[64];
    snprintf(label, sizeof label, "%s %d with no effect now", shows_idle ? "Hide the" : "Show",
             section->idle_count);
    const Box line = ui_line(ui_em(1.4f));
    const Touch touch = ui_touch(shows_idle ? "fewer" : "more", line);
    ui_text(line, label, (TextStyle){touch.hovered ? INK_TEXT : INK_FAINT, FONT_SMALL, 0.5f});
    explain(panel, line, "Settings with no effect", "The help of each says what would switch it on.");
    is_turned(panel, section->name, SWITCH_IDLE_ROWS, touch.released);
}

static void enter_scope(const Section *section) {
    ui_scope_begin(INT_MIN + 1 + (int)(text_hash(section->name, 0) >> 40));
    ui_scope_name(section->name);
}

static void lay_out_section(Panel *panel, const SectionList *list, const Section *section) {
    enter_scope(section);
    const bool is_open = lay_out_heading(panel, list, section);
    ui_scope_end();
    if (!is_open)
        return;
    const bool shows_idle = is_turned(panel, section->name, SWITCH_IDLE_ROWS, false);
    lay_out_rows(panel, list, section, shows_idle);
    enter_scope(section);
    if (section->idle_count)
        offer_idle_rows(panel, section, shows_idle);
    ui_scope_end();
    ui_line(ui_em(GAP));
}

void lay_out_sections(Panel *panel) {
    const Document *document = player_state_document(panel->state);
    SectionList list;
    if (!section_list_make(&list, document))
        return;
    int above[MOST_WHOLE_LOOK_ROWS];
    for (int i = whole_look_rows(document, above); i-- > 0;)
        list.places[above[i]] = NO_SECTION;
    for (int place = 0; place < list.count; place++) {
        const Section section = section_at(&list, document, place);
        if (section.shown_count)
            lay_out_section(panel, &list, &section);
    }
    section_list_free(&list);
}
