// Text as keyboards and editors really produce it.
#pragma once

#include "base/text.h"

// Takes a character off the front of `rest`, which is not empty. One that only stands in for an ASCII
// character, such as a full-width digit, a no-break space or a curly quote, comes back as that. Of any other
// it takes a byte.
char typing_take(Span *rest);
char typing_peek(Span text); // zero at the end

// Where the last character starts, in the same sense.
const char *typing_last(Span text);

// Adds the text, with ASCII for all that stands in for it.
void typing_fold(Span typed, Text *plain);

// Takes every kind of space off both ends.
Span typing_trim(Span text);

// Also takes off a pair of quotes, of any kind.
Span typing_unquote(Span text);

// The first of these ASCII characters, or of what stands in for one; the end when there is none.
const char *typing_find(Span text, const char *characters);

bool typing_is_utf8(Span text);

// Like file_read() into an empty text, but UTF-16 with a byte-order mark becomes UTF-8.
bool typing_read_file(const char *path, size_t limit_mib, Text *text, Error *error);
