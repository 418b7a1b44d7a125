#include "player/panel/ui_controls.h"

#include "player/panel/fonts.h"
#include "player/panel/theme.h"
#include "player/panel/widget_map.h"

#include <stdio.h>

typedef struct {
    char text[64];
} FieldId;

void ui_scope_begin(int number) {
    ui_push_id(number);
    widget_map_enter_scope();
}

void ui_scope_name(const char *name) {
    widget_map_name_scope(name);
}

void ui_scope_end(void) {
    widget_map_leave_scope();
    ui_pop_id();
}

Box ui_line(float height) {
    const Box room = ui_room();
    ui_skip(room.width, height);
    return (Box){room.x, room.y, room.width, height};
}

float ui_line_width(void) {
    return ui_room().width;
}

Touch ui_touch(const char *id, Box box) {
    widget_map_add("widget", id, box, ui_view());
    return ui_button_item(id, (Box){box.x, box.y, fmaxf(box.width, 1), fmaxf(box.height, 1)}, ui_em(GAP));
}

bool ui_is_held(void) {
    return ui_held_id() != 0;
}

// Dear ImGui draws a field's id as its label, up to this mark.
static FieldId field_id(const char *id) {
    FieldId marked;
    snprintf(marked.text, sizeof marked.text, "##%s", id);
    return marked;
}

Typing ui_text_input(const char *id, Box box, char *text, size_t size, bool takes_focus) {
    fonts_note(text);
    widget_map_add("widget", id, box, ui_view());
    return ui_text_item(field_id(id).text, box, text, size, takes_focus);
}

bool ui_is_typed_into(const char *id) {
    return ui_held_id() == ui_id(field_id(id).text);
}

bool ui_color_picker(double *rgb) {
    const Box room = ui_room();
    widget_map_add("widget", "picker", (Box){room.x, room.y, room.width, room.width - ui_em(1)}, ui_view());
    float levels[3] = {(float)rgb[0], (float)rgb[1], (float)rgb[2]};
    if (!ui_color_item(levels, room.width))
        return false;
    for (int i = 0; i < 3; i++)
        rgb[i] = round(255.0 * levels[i]) / 255; // so that a preset writes it as #rrggbb
    return true;
}
