// Takes little-endian values from bytes that nobody vouches for. The first failure is kept in the error, and
// names the section. After it every value is zero and every count empty, so that a run of reads needs one
// check.
#pragma once

#include "base/text.h"
#include "model/rigid.h"

#include <stdint.h>

typedef struct {
    Span rest;
    const char *section;
    Error *error;
    bool failed;
} Reader;

void reader_fail(Reader *reader, const char *format, ...) PRINTF_LIKE(2);

// Empty on failure.
Span read_bytes(Reader *reader, size_t length);

// Of 1, 2 or 4 bytes.
uint32_t read_unsigned(Reader *reader, int width);
int read_signed(Reader *reader, int width);

// A byte that must be below `choices`.
int read_choice(Reader *reader, int choices, const char *what);

// Of records that each take at least `record_size` bytes, and must fit in what is left.
int read_count(Reader *reader, int record_size, int limit);

// Finite, and brought within NUMBER_LIMIT.
float read_float(Reader *reader);
void read_floats(Reader *reader, float *values, int count);

// These turn the files' left-handed coordinates into ours.
vec3s read_point(Reader *reader);
versors read_turn(Reader *reader);

// Zeroed, from calloc(). If memory runs out the reader fails and `count` becomes zero.
void *reader_allocate(Reader *reader, int *count, size_t size);
