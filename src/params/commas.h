// A comma between digits may be a decimal comma, or may part two numbers.
#pragma once

#include "base/text.h"

// Reads and checks a whole value into `context`.
typedef bool ValueReader(void *context, Span text, Error *error);

// Folds the text (base/typing.h), and reads it in the one way that makes sense. Where both do, or neither,
// the message names the comma.
bool commas_read(Span typed, ValueReader *read, void *context, Error *error);
