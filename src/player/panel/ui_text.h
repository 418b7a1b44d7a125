// Text in a box. Its letters join the fonts, and it is listed in the widget map.
#pragma once

#include "player/panel/ui.h"

typedef struct {
    unsigned color;
    Font font;
    float align; // 0 is left and 1 is right
} TextStyle;

// One line, centered in height. One that is too long ends in an ellipsis.
void ui_text(Box box, const char *text, TextStyle style);
float ui_text_width(const char *text, Font font);

// Wrapped to the width, as ui_measure() has it.
void ui_paragraph(Box box, const char *text, unsigned color);
