// Anybody's bytes as text that stays text inside a page or a shader.
#pragma once

#include "base/text.h"

typedef enum {
    QUOTE_HTML, // for an element, or an attribute in quotes
    QUOTE_JSON, // for a JSON string, which may itself lie in either kind of GLSL comment
} Quoting;

// Control characters become spaces, and bytes that are not UTF-8 become U+FFFD. Adds no quotation marks.
void quote_add(Text *text, Span raw, Quoting quoting);
