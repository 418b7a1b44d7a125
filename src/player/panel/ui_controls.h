// What takes the mouse and the keys, under names that the widget map lists, and the lines that it lies on.
#pragma once

#include "player/panel/ui.h"

// Names need differ only within a scope.
void ui_scope_begin(int number);
void ui_scope_name(const char *name); // of the innermost, for widget_map.h
void ui_scope_end(void);

// Takes the container's next line.
Box ui_line(float height);
float ui_line_width(void);

Touch ui_touch(const char *id, Box box);
bool ui_is_held(void); // something is being dragged or typed into

Typing ui_text_input(const char *id, Box box, char *text, size_t size, bool takes_focus);
bool ui_is_typed_into(const char *id);

// As wide as the line. True when it has changed the color.
bool ui_color_picker(double *rgb);
