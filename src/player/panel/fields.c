// Fields for one number, one color or one choice. Each lies in a scope of its own.
#include "player/panel/parts.h"

#include "base/basics.h"
#include "base/number.h"
#include "base/path.h"
#include "base/typing.h"
#include "player/edit/conflict.h"

#include <stdio.h>
#include <string.h>

#define DRAG_WIDTH 17.0f // of the mouse's way through a slider's whole range, in heights of the font
#define FINE_DRAG 0.1    // with Shift

enum { MOST_SEGMENTS = 3 }; // more choices than this open a list, as do long ones

void text_edit_start(Panel *panel, const char *text) {
    panel->text_edit = (TextEdit){.id = ui_id("typist"), .takes_focus = true, .was_laid_out = true};
    snprintf(panel->text_edit.text, sizeof panel->text_edit.text, "%.*s",
             (int)sizeof panel->text_edit.text - 1, text);
}

bool text_edit_is_here(const Panel *panel) {
    return panel->text_edit.id == ui_id("typist");
}

Typing text_edit_field(Panel *panel, Box box) {
    TextEdit *text_edit = &panel->text_edit;
    const Typing typing =
        ui_text_input("typed", box, text_edit->text, sizeof text_edit->text, text_edit->takes_focus);
    ui_outline(box, INK_ACCENT, ui_em(ROUNDING));
    text_edit->takes_focus = false;
    text_edit->was_laid_out = true;
    if (typing != TYPING_GOES_ON)
        text_edit->id = 0;
    return typing;
}

static bool read_typed(Panel *panel, const ParamRow *row, ParamValue *value) {
    Error error;
    ParamValue typed;
    if (value_parse(row, span_of(panel->text_edit.text), &typed, &error) &&
        value_check(row, &typed, &error)) {
        *value = typed;
        return true;
    }
    error_prefix(&error, "%s: ", panel->key);
    player_state_complain(panel->state, &error);
    return false;
}

// Several numbers fill the whole row, so that a matrix can be pasted into any of its cells.
static bool type_number(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int part) {
    if (text_edit_field(panel, box) == TYPING_GOES_ON)
        return false;
    const Span text = typing_trim(span_of(panel->text_edit.text));
    ParamValue one;
    Error not_one;
    const bool is_list = typing_find(text, ",") < text.end &&
                         !value_parse(&(ParamRow){.hard = PARAM_PHASE_RANGE}, text, &one, &not_one);
    if (is_list || typing_find(text, " \t") < text.end)
        return read_typed(panel, row, value);
    ParamRow single = *row;
    ParamValue typed;
    single.count = 1;
    single.type = row->type == PARAM_COLOR ? PARAM_NUMBER : row->type;
    single.hard = row->type == PARAM_COLOR ? (ParamRange){0, 1} : row->hard;
    if (!read_typed(panel, &single, &typed))
        return false;
    value->numbers[part] = typed.numbers[0];
    return true;
}

// A calm rate is a hundredth of a lively one, so a rate's slider runs by the square root.
static bool is_curved(const ParamRow *row) {
    return row->rate.phase && row->slider.low == 0;
}

static double place_of(const ParamRow *row, double number) {
    return is_curved(row) ? copysign(sqrt(fabs(number)), number) : number;
}

static double number_at(const ParamRow *row, double place) {
    return is_curved(row) ? place * fabs(place) : place;
}

static ParamRange places_of(const ParamRow *row, ParamRange range) {
    return (ParamRange){place_of(row, range.low), place_of(row, range.high)};
}

// To a power of ten that is finer than a pixel of the drag, so that presets hold short numbers.
static double rounded_at(const ParamRow *row, double place, double per_pixel) {
    const double pixel = number_at(row, fabs(place) + per_pixel) - number_at(row, fabs(place));
    const double steps = row_is_continuous(row) ? pow(10, ceil(-log10(pixel))) : 1;
    return round(number_at(row, place) * steps) / steps;
}

static bool drag_number(Panel *panel, const Touch *touch, const ParamRow *row, double *number) {
    const ParamRange slider = row->slider.high > row->slider.low ? row->slider : row->hard;
    if (touch->pressed) {
        panel->dragged_place = place_of(row, *number);
        panel->reach =
            row->phase_kind ? row->hard : (ParamRange){fmin(slider.low, *number), fmax(slider.high, *number)};
    }
    if (!touch->held || touch->pressed || touch->moved_x == 0)
        return false;
    const ParamRange span = places_of(row, slider), reach = places_of(row, panel->reach);
    const double per_pixel = (span.high - span.low) / ui_em(DRAG_WIDTH) * (touch->shift ? FINE_DRAG : 1);
    panel->dragged_place = clamp(panel->dragged_place + touch->moved_x * per_pixel, reach.low, reach.high);
    if (touch->dragged)
        *number =
            clamp(rounded_at(row, panel->dragged_place, per_pixel), panel->reach.low, panel->reach.high);
    return touch->dragged;
}

// From zero, or from the nearer end of a range that lacks it.
static void draw_level(Box box, const ParamRow *row, double number, unsigned color) {
    const ParamRange range = places_of(row, row->slider);
    if (range.high <= range.low)
        return;
    const float zero = (float)clamp(-range.low / (range.high - range.low), 0, 1);
    const float level = (float)clamp((place_of(row, number) - range.low) / (range.high - range.low), 0, 1);
    const Box bar = {box.x + box.width * fminf(zero, level), box.y, box.width * fabsf(level - zero),
                     box.height};
    if (bar.width >= 1)
        ui_fill(bar, color, ui_em(ROUNDING));
}

static void draw_number(Box box, const ParamRow *row, double number, int part) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", row_is_continuous(row) ? 4 + (fabs(number) >= 1e4) : 15,
             number + 0.0);
    if (row->takes_auto && number == row->auto_number)
        snprintf(digits, sizeof digits, "auto");
    box = box_inset(box, ui_em(0.4f), 0);
    const float room = box.width - ui_measure(digits, 0).width;
    const bool names_part = row->parts && 0.85f * ui_measure(row->parts[part], 0).width + ui_em(0.1f) < room;
    if (names_part)
        ui_text(box, row->parts[part], (TextStyle){INK_LABEL, .font = FONT_SMALL});
    ui_text(box, digits, (TextStyle){INK_TEXT, .align = row->parts ? 1 : 0.5f});
}

static bool touch_number(Panel *panel, Box box, const ParamRow *row, double *number, int part) {
    const Touch touch = ui_touch("number", box);
    const bool changed = drag_number(panel, &touch, row, number);
    if (touch.released && !touch.dragged)
        text_edit_start(panel, number_text(*number).digits);
    draw_field(box, touch.hovered || touch.held);
    const float thickness = ui_em(0.12f);
    const Box underline =
        box_inset((Box){box.x, box.y + box.height - thickness, box.width, thickness}, thickness, 0);
    if (!row->phase_kind && row->count > 1) // a bar would crowd so small a field
        draw_level(underline, row, *number, INK_ACCENT);
    else if (!row->phase_kind)
        draw_level(box, row, *number, INK_ACCENT_WASH);
    draw_number(box, row, *number, part);
    return changed;
}

bool number_field(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int part) {
    ui_scope_begin(part);
    learn_offer(panel, box, row, part);
    const bool changed = text_edit_is_here(panel)
                             ? type_number(panel, box, row, value, part)
                             : touch_number(panel, box, row, &value->numbers[part], part);
    ui_scope_end();
    return changed;
}

static bool color_text(Panel *panel, Box box, double *numbers, int count) {
    const ParamRow row = {.type = PARAM_COLOR, .count = count == 4 ? 4 : 0};
    ParamValue color = {.count = count};
    memcpy(color.numbers, numbers, (size_t)count * sizeof *numbers);
    if (text_edit_is_here(panel)) {
        const bool changed = text_edit_field(panel, box) != TYPING_GOES_ON && read_typed(panel, &row, &color);
        memcpy(numbers, color.numbers, (size_t)count * sizeof *numbers);
        return changed;
    }
    char label[8];
    snprintf(label, sizeof label, "#%06x", ink_of(numbers) >> 8);
    if (button(box, label, BUTTON_PLAIN)) {
        Text exact = {0};
        value_write(&row, &color, &exact);
        text_edit_start(panel, text_string(&exact));
        text_free(&exact);
    }
    return false;
}

bool color_field(Panel *panel, Box box, double *color, int count) {
    const Box swatch = box_cut_left(&box, ui_em(2.3f), ui_em(GAP));
    const Touch touch = ui_touch("swatch", swatch);
    if (count == 4 && color[3] < 1)
        draw_checkerboard(box_inset(swatch, ui_em(0.07f), ui_em(0.07f)));
    ui_fill(swatch, count == 4 ? ink_with_alpha(color) : ink_of(color), ui_em(ROUNDING));
    ui_outline(swatch, touch.hovered ? INK_TEXT : INK_EDGE, ui_em(ROUNDING));
    if (touch.released)
        ui_popup_open("picker");

    bool changed = color_text(panel, box, color, count);
    if (ui_popup_begin("picker", swatch, ui_em(15))) {
        changed |= ui_color_picker(color);
        ui_popup_end(false);
    }
    return changed;
}

static void lay_out_browse(Panel *panel, Box *box, FilePurpose purpose) {
    const Box own = box_cut_right(box, box->height, ui_em(GAP));
    const Touch touch = ui_touch("browse", own);
    const float x = own.x + own.width / 2, y = own.y + own.height / 2, across = ui_em(0.45f),
                down = ui_em(0.33f);
    draw_field(own, touch.hovered);
    ui_fill((Box){x - across, y - down, across, down}, INK_LABEL, ui_em(0.1f)); // a folder and its tab
    ui_fill((Box){x - across, y - 0.6f * down, 2 * across, 1.6f * down}, INK_LABEL, ui_em(0.1f));
    explain(panel, own, "Browse", "Opens the desktop's file dialog. To type a path instead, click the name.");
    if (touch.released)
        player_state_choose(panel->state, purpose, panel->key);
}

void folder_field(Panel *panel, Box box) {
    char *folder = panel->state->export_settings.folder;
    if (!text_edit_is_here(panel)) {
        lay_out_browse(panel, &box, CHOOSE_FOLDER);
        explain(panel, box, "Folder",
                folder[0]
                    ? folder
                    : "Where renders and exports go. Click to type another; it is made if it is missing.");
        if (button(box,
                   !folder[0]             ? "working folder"
                   : path_name(folder)[0] ? path_name(folder)
                                          : folder,
                   BUTTON_PLAIN))
            text_edit_start(panel, folder);
        return;
    }
    if (text_edit_field(panel, box) == TYPING_GOES_ON)
        return;
    char typed[PATH_MAX] = "";
    Error error;
    if (!panel->text_edit.text[0] || path_absolute(typed, panel->text_edit.text, "", &error))
        snprintf(folder, PATH_MAX, "%s", typed);
    else
        player_state_complain(panel->state, &error);
}

bool path_field(Panel *panel, Box box, const ParamRow *row, ParamValue *value) {
    if (text_edit_is_here(panel))
        return text_edit_field(panel, box) != TYPING_GOES_ON && read_typed(panel, row, value);
    lay_out_browse(panel, &box, CHOOSE_FOR_KEY);
    if (button(box, value->path[0] ? path_name(value->path) : "none", BUTTON_PLAIN))
        text_edit_start(panel, value->path);
    return false;
}

static bool choice_button(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int index,
                          int choice) {
    ButtonLook look = value->numbers[0] == choice ? BUTTON_CHOSEN : BUTTON_PLAIN;
    Error reason;
    if (index >= 0 && conflict_of_value(&player_state_document(panel->state)->live, index,
                                        &(ParamValue){1, .numbers = {choice}}, &reason)) {
        look = BUTTON_DISABLED;
        explain(panel, box, "Does not go with this look", reason.message);
    }
    if (!button(box, row->choices[choice], look))
        return false;
    value->numbers[0] = choice;
    return true;
}

static bool choice_list(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int index) {
    bool changed = false;
    if (button(box, row->choices[(int)value->numbers[0]], BUTTON_PLAIN))
        ui_popup_open("choices");
    if (ui_popup_begin("choices", box, box.width)) {
        for (int i = 0; row->choices[i]; i++)
            changed |= choice_button(panel, ui_line(box.height), row, value, index, i);
        ui_popup_end(changed);
    }
    draw_chevron(box_cut_right(&box, box.height, 0), POINT_DOWN, INK_LABEL);
    return changed;
}

bool choice_field(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int index) {
    const int count = (int)row_limits(row).high + 1;
    bool fits = count <= MOST_SEGMENTS;
    for (int i = 0; fits && i < count; i++)
        fits = ui_measure(row->choices[i], 0).width <= box_column(box, i, count, ui_em(GAP)).width;
    if (!fits)
        return choice_list(panel, box, row, value, index);
    bool changed = false;
    for (int i = 0; i < count; i++)
        changed |= choice_button(panel, box_column(box, i, count, ui_em(GAP)), row, value, index, i);
    return changed;
}
