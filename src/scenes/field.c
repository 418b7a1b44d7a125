#include "scenes/field.h"

#include "base/basics.h"
#include "scenes/noise.h"

#include <stdlib.h>
#include <string.h>

// A batch of points fills a small target. With every layer, its origins take 4.5 MiB.
enum { BATCH_WIDTH = 512, BATCH_HEIGHT = 32, BATCH = BATCH_WIDTH * BATCH_HEIGHT };

typedef struct {
    uint32_t words[BATCH * 4 * NOISE_MAX_LAYERS];
    float values[BATCH];
    GLuint buffer;
    Target target;
} Batch;

static bool use_program(PassRunner *runner, const char *file, const NoiseStack *stack, const Params *params,
                        Error *error) {
    Text defines = {0};
    noise_define(stack, params, &defines);
    if (!pass_use(runner, file, &defines, NULL, error))
        return false;
    noise_upload_stack(stack, "stack");
    return true;
}

static bool sample_batch(PassRunner *runner, const NoiseStack *stack, const double *points, int count,
                         Batch *batch, Error *error) {
    uint32_t *words = batch->words;
    for (int i = 0; i < count; i++, points += 3, words += (ptrdiff_t)4 * stack->layer_count)
        noise_origins(stack, points, words);
    glNamedBufferData(batch->buffer, (char *)words - (char *)batch->words, batch->words, GL_STREAM_DRAW);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, batch->buffer);
    pass_set("count", GL_FLOAT_VEC2, 1, (double[]){BATCH_WIDTH, count});
    const Rectangle piece = {.width = BATCH_WIDTH, .height = divide_up(count, BATCH_WIDTH)};
    return pass_run(runner, piece, 1, &batch->target, error) &&
           target_read(&batch->target, piece.width, piece.height, piece.width, batch->values, error);
}

bool field_sample(PassRunner *runner, const Params *params, const double *points, size_t count, float *values,
                  Error *error) {
    Batch *batch = calloc(1, sizeof *batch);
    if (!batch)
        return FAIL_MEMORY(error);
    glCreateBuffers(1, &batch->buffer);
    const NoiseStack stack = noise_stack(params, PATH_FRAGMENT);
    bool ok = target_reserve(&batch->target, BATCH_WIDTH, BATCH_HEIGHT, GL_R32F, error) &&
              use_program(runner, "shaders/field/points.glsl", &stack, params, error);
    for (size_t done = 0; ok && done < count; done += BATCH) {
        const size_t some = count - done < BATCH ? count - done : BATCH;
        ok = sample_batch(runner, &stack, points + 3 * done, (int)some, batch, error);
        memcpy(values + done, batch->values, some * sizeof *values);
    }
    target_free(&batch->target);
    glDeleteBuffers(1, &batch->buffer);
    free(batch);
    return ok;
}

bool field_draw(PassRunner *runner, const Params *params, const FieldGrid *grid, const Target *target,
                Error *error) {
    const NoiseStack stack = noise_stack(params, runner->path);
    if (!use_program(runner, "shaders/field/grid.glsl", &stack, params, error))
        return false;
    const double middle[2] = {target->width / 2.0, target->height / 2.0};
    const double origin[3] = {grid->corner[0] + middle[0] * grid->spacing[0],
                              grid->corner[1] + middle[1] * grid->spacing[1], grid->corner[2]};
    noise_upload_channel(&stack, "channel", origin);
    pass_set("middle", GL_FLOAT_VEC2, 1, middle);
    pass_set("spacing", GL_FLOAT_VEC2, 1, grid->spacing);
    NoiseUse use = {.magnification = 1};
    for (int i = 0; i < stack.layer_count; i++)
        use.diagonals[i] = hypot(grid->spacing[0], grid->spacing[1]) * stack.layers[i].frequency;
    const Rectangle whole = {.width = target->width, .height = target->height};
    return pass_run(runner, whole, noise_block_side(&stack, &use), target, error);
}
