// Runs ui.h at the GPU's level, with the fonts and the widget map in step.
#pragma once

#include "player/panel/ui.h"

// In the current context.
bool ui_pass_start(void);
void ui_pass_stop(void);

// As ui_feed(), for an input as the window gives it.
void ui_pass_feed(const Input *input);

// ui_end() ends it.
void ui_pass_begin(int width, int height, float font_pixels);

// As ui_draw_lists().
void ui_pass_draw(int first, int end, Box clip);
