// The line of one parameter, made from its row.
#include "player/panel/parts.h"

#include "base/basics.h"
#include "params/condition.h"
#include "params/waves.h"
#include "player/edit/conflict.h"
#include "player/edit/row_motion.h"

#include <stdio.h>
#include <string.h>

enum { NUMBERS_A_LINE = 3 };

static bool number_fields(Panel *panel, Box box, const ParamRow *row, ParamValue *value) {
    const int columns = min_int(value->count, NUMBERS_A_LINE);
    bool changed = false;
    for (int part = 0; part < value->count; part++) {
        if (part > 0 && part % columns == 0)
            box = labeled_line("", INK_FAINT, NULL);
        changed |=
            number_field(panel, box_column(box, part % columns, columns, ui_em(GAP)), row, value, part);
    }
    return changed;
}

static bool color_fields(Panel *panel, Box box, const ParamRow *row, ParamValue *value) {
    const bool has_new_alpha =
        value->count == 4 && number_field(panel, box_cut_right(&box, ui_em(3.4f), ui_em(GAP)), row, value, 3);
    return color_field(panel, box, value->numbers, value->count) || has_new_alpha;
}

// The color stays, for when it is switched back.
static bool transparency_switch(Panel *panel, ParamValue *background) {
    const Box box = labeled_line("  transparent", INK_FAINT, NULL);
    explain(panel, (Box){0, box.y, box.x + box.width, box.height}, "Transparent",
            "Gives the picture an alpha channel, in files and in the window.");
    const bool is_transparent = background->numbers[3] < 1;
    if (!toggle(box, is_transparent))
        return false;
    background->numbers[3] = is_transparent;
    return true;
}

static bool controls(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int index) {
    if (row->type == PARAM_SWITCH || row->type == PARAM_CHOICE)
        learn_offer(panel, box, row, 0);
    switch (row->type) {
    case PARAM_SWITCH:
        if (row->is_momentary ? !button(box, "Fire", BUTTON_PLAIN) : !toggle(box, value->numbers[0] != 0))
            return false;
        value->numbers[0] = 1 - value->numbers[0];
        return true;
    case PARAM_CHOICE:
        return choice_field(panel, box, row, value, index);
    case PARAM_COLOR:
        return learn_is_on(panel) ? number_fields(panel, box, row, value)
                                  : color_fields(panel, box, row, value);
    case PARAM_GRADIENT:
        return gradient_editor(panel, box, value);
    case PARAM_PATH:
        return path_field(panel, box, row, value);
    case PARAM_KEYFRAMES:
    case PARAM_WAVES: // see lay_out_waves()
    case PARAM_NUMBER:
    case PARAM_INTEGER:
        break;
    }
    return row->count == 9 ? matrix_editor(panel, box, row, value) : number_fields(panel, box, row, value);
}

// `lock` is why the row cannot be changed, or NULL.
static void explain_row(Panel *panel, Box line, const Params *params, int index, const Error *lock) {
    if (!ui_is_hovered(line))
        return;
    const Param *param = &params->items[index];
    Text text = {0};
    if (lock)
        text_format(&text, "Cannot be changed now. %s.\n\n", lock->message);
    if (!params_matters(params, index)) {
        text_add(&text, "No effect now: it applies ");
        params_explain(params, index, &text);
        text_add(&text, ".\n\n");
    }
    text_format(&text, "%s\n\nTakes ", param->row->help);
    row_describe(param->row, &text);
    text_add(&text, ".");
    if (wave_can_move(param))
        text_add(&text, "\n\nClick the name to key it, or to make it follow the sound.");
    explain(panel, line, param->key, text_string(&text));
    text_free(&text);
}

// An edited value goes back to the preset's, and the preset's to the default.
static bool reset(Panel *panel, Box box, int index, ParamValue *value) {
    const Document *document = player_state_document(panel->state);
    const Param *param = &document->live.items[index];
    const bool is_edited = document_has_edit(document, index);
    const ParamValue earlier = is_edited ? document->saved.items[index].value : param_default(param);
    if (!is_edited && value_equal(&earlier, value))
        return false;
    if (ui_is_hovered(box)) {
        Text text = {0};
        value_write(param->row, &earlier, &text);
        explain(panel, box, is_edited ? "Reset to the preset's value" : "Reset to the default",
                text_string(&text));
        text_free(&text);
    }
    if (!reset_button(box, is_edited ? INK_ACCENT : INK_DISABLED))
        return false;
    *value = earlier;
    return true;
}

static void mark_if_moved(char *label, const Params *params, int index) {
    const size_t length = strlen(label);
    for (int i = 0; i < params->wave_count; i++)
        if (params->waves[i].index == index)
            snprintf(label + length, PARAM_KEY_SIZE - length, " ~");
}

// A drag comes here with each move, and is told once. A sound is tried first, and plays from its start.
static void set_unless_in_conflict(PlayerState *state, int index, const ParamValue *value, double second) {
    Document *document = player_state_document(state);
    Error reason;
    if (index == params_index(&document->live, KEY(audio, file)) && value->path[0]) {
        if (!value_equal(value, &document->live.items[index].value))
            player_state_drop_sound(state, value->path);
        return;
    }
    if (!conflict_of_value(&document->live, index, value, &reason) &&
        document_set_at(document, index, value, second, &reason))
        return;
    if (!state->toast.text[0] || !starts_with(reason.message, state->toast.text))
        player_state_complain(state, &reason);
}

void lay_out_row(Panel *panel, int index) {
    char label[PARAM_KEY_SIZE];
    make_row_label(label, &player_state_document(panel->state)->live.items[index]);
    lay_out_labeled_row(panel, index, label);
}

void lay_out_labeled_row(Panel *panel, int index, const char *words) {
    Document *document = player_state_document(panel->state);
    const Param *param = &document->live.items[index];
    char label[PARAM_KEY_SIZE];
    snprintf(label, sizeof label, "%s", words);
    panel->key = param->key;
    mark_if_moved(label, &document->live, index);

    ui_scope_begin(index);
    ui_scope_name(param->key);
    Error lock;
    const bool is_locked = conflict_locks_row(&document->live, index, &lock);
    ui_set_opacity(params_matters(&document->live, index) && !is_locked ? 1 : NO_EFFECT_OPACITY);
    Box margin;
    const Box box = labeled_line(label, document_has_edit(document, index) ? INK_ACCENT : INK_LABEL, &margin);
    explain_row(panel, (Box){0, box.y, margin.x, box.height}, &document->live, index,
                is_locked ? &lock : NULL);
    if (wave_can_move(param))
        lay_out_row_menu(panel, label_before(box), index);
    const bool is_keyed = tracks_move(&document->live, index);
    if (is_keyed)
        lay_out_keyframe_mark(panel, margin, index);
    const double second = panel->is_keying && panel->keyed_index == index ? panel->keyed_second
                                                                          : document_present_second(document);
    const ParamValue shown = row_value_at(&document->live, index, second);
    ParamValue value = shown;
    const ParamRow row = params_row(&document->live, index);
    bool changed = controls(panel, box, &row, &value, index);
    for (int part = value.count; changed && wave_can_move(param) && part-- > 0;) {
        if (value.numbers[part] != shown.numbers[part]) {
            panel->touched_index = index;
            panel->touched_part = part;
            panel->touched_layer = document->layer;
        }
    }
    if (index == params_index(&document->live, KEY(, background)))
        changed |= transparency_switch(panel, &value);
    changed |= !is_keyed && reset(panel, margin, index, &value);
    ui_set_opacity(1);
    panel->key = ""; // setting a shader's file moves the table
    if (changed && is_keyed) {
        panel->is_keying = true;
        panel->keyed_index = index;
        panel->keyed_second = second;
    }
    if (changed)
        set_unless_in_conflict(panel->state, index, &value, second);
    ui_scope_end();
}
