// A growing string, and helpers for pieces of strings.
#pragma once

#include "base/error.h"

#include <stddef.h>

// Zero is the empty text. When memory runs out `failed` is set and stays, so that a run of
// additions needs one check, text_ok(), at its end.
typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t length);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

// Replaces `length` bytes at `offset` with `string`.
void text_splice(Text *text, size_t offset, size_t length, const char *string);

// Never NULL, and valid until the text next changes.
const char *text_string(const Text *text);
bool text_ok(const Text *text, Error *error);

// Leaves the empty text.
void text_free(Text *text);

// A borrowed piece of a string, not terminated.
typedef struct {
    const char *start, *end;
} Span;

// Arguments for "%.*s", cut to a length that suits a message.
#define SPAN_QUOTED(span) (int)(span_length(span) < 60 ? span_length(span) : 60), (span).start

Span span_of(const char *string);
Span span_trim(Span span);
size_t span_length(Span span);

// Compares without regard to ASCII case.
bool span_is(Span span, const char *word);

// Unlike <ctype.h>, these do not depend on the locale.
bool is_space(char c);
bool is_digit(char c);
char lower_case(char c);

bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);

// How many typing slips turn one word into the other. Reads at most 63 bytes of each.
int edit_distance(const char *a, const char *b);

// Whether `typed` may have been meant as `word`: it has at most one slip in three letters, or one of the two
// starts with the other.
bool is_near_word(const char *typed, const char *word);
