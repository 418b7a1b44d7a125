#include "model/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void reader_fail(Reader *reader, const char *format, ...) {
    if (reader->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->error->message, sizeof reader->error->message, format, arguments);
    va_end(arguments);
    error_prefix(reader->error, "in the %s: ", reader->section);
    reader->rest.start = reader->rest.end;
    reader->failed = true;
}

Span read_bytes(Reader *reader, size_t length) {
    const char *start = reader->rest.start;
    if (length > (size_t)(reader->rest.end - start)) {
        reader_fail(reader, "the file ends too soon; fetch or export it again");
        return (Span){start, start};
    }
    reader->rest.start += length;
    return (Span){start, start + length};
}

uint32_t read_unsigned(Reader *reader, int width) {
    uint32_t value = 0;
    for (Span bytes = read_bytes(reader, (size_t)width); bytes.end > bytes.start;)
        value = value << 8 | (uint8_t)(*--bytes.end);
    return value;
}

int read_signed(Reader *reader, int width) {
    const uint32_t value = read_unsigned(reader, width);
    return width == 1 ? (int8_t)value : width == 2 ? (int16_t)value : (int32_t)value;
}

int read_choice(Reader *reader, int choices, const char *what) {
    const int choice = (int)read_unsigned(reader, 1);
    if (choice >= choices)
        reader_fail(reader, "%d is no known %s", choice, what);
    return reader->failed ? 0 : choice;
}

int read_count(Reader *reader, int record_size, int limit) {
    const uint32_t count = read_unsigned(reader, 4);
    if (count > span_length(reader->rest) / (size_t)record_size)
        reader_fail(reader, "the file ends too soon for a count of %u; fetch or export it again", count);
    if (count > (uint32_t)limit)
        reader_fail(reader, "a count of %u is over the limit of %d", count, limit);
    return reader->failed ? 0 : (int)count;
}

float read_float(Reader *reader) {
    const uint32_t bits = read_unsigned(reader, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value))
        return bounded(value);
    reader_fail(reader, "a number is not finite");
    return 0;
}

void read_floats(Reader *reader, float *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = read_float(reader);
}

vec3s read_point(Reader *reader) {
    float v[3];
    read_floats(reader, v, 3);
    return (vec3s){{v[0], v[1], -v[2]}};
}

versors read_turn(Reader *reader) {
    float q[4];
    read_floats(reader, q, 4);
    return turn_normalized((versors){{-q[0], -q[1], q[2], q[3]}});
}

void *reader_allocate(Reader *reader, int *count, size_t size) {
    void *items = calloc((size_t)*count + 1, size);
    if (!items) {
        reader_fail(reader, "out of memory");
        *count = 0;
    }
    return items;
}
