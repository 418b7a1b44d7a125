#include "base/text.h"

#include "base/basics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(Text *text, size_t extra) {
    const size_t needed = text->length + extra + 1;
    if (!text->failed && needed > text->capacity) {
        char *data = realloc(text->data, 2 * needed);
        if (data) {
            data[text->length] = '\0';
            text->data = data;
            text->capacity = 2 * needed;
        } else {
            text->failed = true;
        }
    }
    return !text->failed && text->data;
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
    if (!reserve(text, length))
        return;
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = NULL;
    if (vasprintf(&string, format, arguments) < 0) {
        text->failed = true;
    } else {
        text_add(text, string);
        free(string);
    }
    va_end(arguments);
}

void text_splice(Text *text, size_t offset, size_t length, const char *string) {
    const Span added = span_of(string);
    if (!reserve(text, span_length(added)))
        return;
    char *place = text->data + offset;
    memmove(place + span_length(added), place + length, text->length - offset - length + 1);
    memcpy(place, added.start, span_length(added));
    text->length = text->length - length + span_length(added);
}

const char *text_string(const Text *text) {
    return text->data ? text->data : "";
}

bool text_ok(const Text *text, Error *error) {
    return !text->failed || FAIL_MEMORY(error);
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

Span span_of(const char *string) {
    return (Span){string, string + strlen(string)};
}

Span span_trim(Span span) {
    while (span.start < span.end && is_space(*span.start))
        span.start++;
    while (span.start < span.end && is_space(span.end[-1]))
        span.end--;
    return span;
}

size_t span_length(Span span) {
    return (size_t)(span.end - span.start);
}

bool span_is(Span span, const char *word) {
    for (; span.start < span.end && *word; span.start++, word++)
        if (lower_case(*span.start) != lower_case(*word))
            return false;
    return span.start == span.end && !*word;
}

bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
    const size_t length = strlen(string), tail = strlen(suffix);
    return length >= tail && span_is(span_of(string + length - tail), suffix);
}

int edit_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    const int rows = (int)strnlen(a, LONGEST), columns = (int)strnlen(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = min_int(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

bool is_near_word(const char *typed, const char *word) {
    const size_t length = strlen(typed);
    const bool is_cut =
        length >= 3 && strlen(word) >= 3 && (starts_with(word, typed) || starts_with(typed, word));
    return is_cut || (size_t)edit_distance(typed, word) <= (length < 6 ? 1 : length / 3);
}
