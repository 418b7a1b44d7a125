#include "cli/command.h"
#include "engine/modulation.h"
#include "scenes/field.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BATCH = 16384, LINE_SIZE = 4096 };

typedef struct {
    double points[BATCH][3];
    float values[BATCH];
    size_t count;
} Batch;

static bool answer(Batch *batch, Renderer *renderer, const Params *params, Error *error) {
    if (batch->count && !field_sample(renderer_runner(renderer), params, batch->points[0], batch->count,
                                      batch->values, error))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        printf("%.9g\n", (double)batch->values[i]);
    batch->count = 0;
    return fflush(stdout) == 0 || FAIL(error, "cannot write to standard output: %s", strerror(errno));
}

static bool add_point(Batch *batch, Span line, Error *error) {
    static const ParamRow POINT = {.count = 3, .hard = PARAM_PHASE_RANGE};
    if (span_length(line) >= LINE_SIZE)
        return FAIL(error, "longer than the limit of %d bytes", LINE_SIZE - 1);
    const char *comment = memchr(line.start, '#', span_length(line));
    const Span text = span_trim((Span){line.start, comment ? comment : line.end});
    if (!span_length(text))
        return true;
    ParamValue point;
    if (!value_parse(&POINT, text, &point, error) || !value_check(&POINT, &point, error))
        return false;
    memcpy(batch->points[batch->count++], point.numbers, sizeof batch->points[0]);
    return true;
}

// Reads standard input in blocks of its own, to know when the next line would have to be waited for.
typedef struct {
    char bytes[16 * LINE_SIZE];
    size_t start, end;
    bool has_ended;
} Reader;

static bool has_line(const Reader *reader) {
    const size_t length = reader->end - reader->start;
    return reader->has_ended || length >= LINE_SIZE || memchr(reader->bytes + reader->start, '\n', length);
}

static bool would_wait(void) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) == 0;
}

static bool read_more(Reader *reader, Error *error) {
    reader->end -= reader->start;
    memmove(reader->bytes, reader->bytes + reader->start, reader->end);
    reader->start = 0;
    const ssize_t count = read(STDIN_FILENO, reader->bytes + reader->end, sizeof reader->bytes - reader->end);
    if (count < 0)
        return FAIL(error, "cannot read standard input: %s", strerror(errno));
    reader->end += (size_t)count;
    reader->has_ended = count == 0;
    return true;
}

static Span take_line(Reader *reader) {
    const char *start = reader->bytes + reader->start,
               *end = memchr(start, '\n', reader->end - reader->start);
    reader->start = end ? (size_t)(end + 1 - reader->bytes) : reader->end;
    return (Span){start, end ? end : reader->bytes + reader->end};
}

static bool answer_all(Batch *batch, Renderer *renderer, const Params *params, Error *error) {
    Reader reader = {0};
    for (long number = 1; !reader.has_ended || reader.start < reader.end; number++) {
        // A script may write a line and wait for its answer.
        while (!has_line(&reader))
            if ((would_wait() && !answer(batch, renderer, params, error)) || !read_more(&reader, error))
                return false;
        if (!add_point(batch, take_line(&reader), error)) {
            error_prefix(error, "standard input:%ld: ", number);
            answer(batch, renderer, params, error); // the lines before it were good
            return false;
        }
        if (batch->count == BATCH && !answer(batch, renderer, params, error))
            return false;
    }
    return answer(batch, renderer, params, error);
}

static Status run(const Arguments *arguments, Error *error) {
    Preset preset = {0};
    Params moved = {0};
    Studio studio = {0};
    Batch *batch = calloc(1, sizeof *batch);
    const bool ok = (batch || FAIL_MEMORY(error)) &&
                    command_open_preset(&preset, arguments->presets.items[0], arguments, error) &&
                    modulation_apply(&preset.params, 0, &moved, error) &&
                    studio_open(&studio, arguments, error) &&
                    answer_all(batch, studio.renderer, &moved, error);
    free(batch);
    studio_close(&studio);
    params_free(&moved);
    preset_free(&preset);
    return status_of(ok);
}

const Command SAMPLE_COMMAND = {
    .name = "sample",
    .usage = "sample [PRESET]",
    .summary = "print the noise at each \"x y z\" line of standard input",
    .options = "--set --path ",
    .most_presets = 1,
    .run = run,
};
