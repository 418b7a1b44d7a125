// Cuts GLSL into tokens: just enough to find declarations in it.
#pragma once

#include "base/text.h"

// Skips space and comments, then takes a name, a number, a whole preprocessor line, or one other character.
// Empty at the end.
Span token_next(const char **rest);

bool token_is(Span token, const char *word); // letter case counts
bool is_name(Span token);

// Whether the name stands in the text, outside comments.
bool tokens_mention(const char *text, const char *name);
