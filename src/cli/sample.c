#include "cli/command.h"
#include "scenes/field.h"

#include <errno.h>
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

static bool add_point(Batch *batch, char *line, Error *error) {
    static const ParamRow POINT = {.count = 3, .hard = PARAM_PHASE_RANGE};
    if (strlen(line) == LINE_SIZE - 1)
        return FAIL(error, "longer than the limit of %d bytes", LINE_SIZE - 2);
    line[strcspn(line, "#")] = '\0';
    const Span text = span_trim(span_of(line));
    if (!span_length(text))
        return true;
    ParamValue point;
    if (!value_parse(&POINT, text, &point, error) || !value_check(&POINT, &point, error))
        return false;
    memcpy(batch->points[batch->count++], point.numbers, sizeof batch->points[0]);
    return true;
}

static bool answer_all(Batch *batch, Renderer *renderer, const Params *params, Error *error) {
    const size_t full = isatty(STDIN_FILENO) ? 1 : BATCH;
    char line[LINE_SIZE];
    for (long number = 1; fgets(line, sizeof line, stdin); number++) {
        if (!add_point(batch, line, error)) {
            error_prefix(error, "standard input:%ld: ", number);
            answer(batch, renderer, params, error); // the lines before it were good
            return false;
        }
        if (batch->count == full && !answer(batch, renderer, params, error))
            return false;
    }
    if (ferror(stdin))
        return FAIL(error, "cannot read standard input: %s", strerror(errno));
    return answer(batch, renderer, params, error);
}

static Status run(const Arguments *arguments, Error *error) {
    Preset preset = {0};
    Studio studio = {0};
    Batch *batch = calloc(1, sizeof *batch);
    const bool ok = (batch || FAIL_MEMORY(error)) &&
                    command_open_preset(&preset, arguments->presets.items[0], arguments, error) &&
                    studio_open(&studio, arguments, error) &&
                    answer_all(batch, studio.renderer, &preset.params, error);
    free(batch);
    studio_close(&studio);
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
