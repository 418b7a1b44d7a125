// With $NOISESCAPE_WIDGETS set, the file of that name lists what the panel has laid out, so that a script can
// find a widget by its name. docs/panel.md has the format. Otherwise these calls do nothing.
#pragma once

#include "player/panel/box.h"

void widget_map_start(void);
void widget_map_stop(void);

void widget_map_begin_pass(float mouse_x, float mouse_y);

// Writes the last pass, if it differs from what the file has.
void widget_map_write(void);

// The names of the scopes around a widget come before its own, each with a slash.
void widget_map_enter_scope(void);
void widget_map_name_scope(const char *name);
void widget_map_leave_scope(void);

// `view` is the part of the window that its container shows.
void widget_map_add(const char *kind, const char *name, Box box, Box view);
