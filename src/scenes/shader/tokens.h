// Cuts GLSL into tokens: just enough to find declarations in it.
#pragma once

#include "base/text.h"

// Skips space and comments, then takes a name, a number, a whole preprocessor line, or one other character.
// Empty at the end.
Span token_next(const char **rest);

bool token_is(Span token, const char *word);               // letter case counts
bool token_is_among(Span token, const char *const *words); // the list ends with NULL
bool token_is_precision(Span token);
bool is_name(Span token);

// Goes past the comma or semicolon that ends a declarator, and says whether another follows.
bool tokens_skip_declarator(const char **rest);

// Whether the name stands in the text, outside comments.
bool tokens_mention(const char *text, const char *name);
