// The cross-fade of two looks, of which the first may be a picture that stands still.
#include "compose/nodes.h"

#include "base/basics.h"
#include "compose/steps.h"
#include "gpu/readback.h"

#include <stdlib.h>

enum { STRIP_PIXELS = 1 << 16 }; // two strips stay in the processor's cache

// Each look is finished just as it would be alone, dither and all, so that a fade starts and ends without a
// step.
static Request input_request(const Node *node, int input, const Request *request) {
    (void)input;
    return request->encoding == ENCODING_STRAIGHT && !node->is_opaque ? request_between(request) : *request;
}

// Eight bytes at once, in two sets of four 16-bit lanes. `weight` is the second's, out of 256.
static uint64_t mix_bytes(uint64_t first, uint64_t second, uint64_t weight) {
    const uint64_t lanes = 0x00FF00FF00FF00FF, halves = 0x0080008000800080;
    const uint64_t even = (first & lanes) * (256 - weight) + (second & lanes) * weight + halves;
    const uint64_t odd = (first >> 8 & lanes) * (256 - weight) + (second >> 8 & lanes) * weight + halves;
    return (even >> 8 & lanes) | (odd & ~lanes);
}

// llvmpipe's textures are in the host's memory, and its shaders read them one lane at a time. Even with its
// blending stage, a pass takes three times as long as this, and longer than drawing a fast pattern.
static bool mix_on_host(const NodeDraw *draw, Error *error) {
    const Rectangle piece = draw->request.frame.piece;
    const int rows = min_int(divide_up(STRIP_PIXELS, piece.width), piece.height);
    const size_t words = (size_t)divide_up(rows * piece.width, 2);
    const uint64_t weight = (uint64_t)lround(256 * draw->node->share);
    uint64_t *first = calloc(2 * words, sizeof *first);
    if (!first)
        return FAIL_MEMORY(error);
    uint64_t *second = first + words;
    bool ok = true;
    for (int y = 0; ok && y < piece.height; y += rows) {
        const Rectangle strip = {0, y, piece.width, min_int(rows, piece.height - y)};
        ok = texture_read(draw->inputs[0].texture, strip, piece.width, first, error) &&
             texture_read(draw->inputs[1].texture, strip, piece.width, second, error);
        for (size_t i = 0; i < words; i++)
            first[i] = mix_bytes(first[i], second[i], weight);
        if (ok)
            texture_write(draw->target, strip, first);
    }
    free(first);
    return ok && gpu_check("cross-fading", error);
}

static bool draw_fade(const NodeDraw *draw, Error *error) {
    const Request inputs = input_request(draw->node, 0, &draw->request);
    if (inputs.format == FORMAT_RGBA8 && gpu_capabilities()->is_llvmpipe)
        return draw->runner->ready || mix_on_host(draw, error);
    NodeDraw mixing = *draw;
    if (inputs.encoding == draw->request.encoding)
        mixing.request = (Request){draw->request.frame, .format = FORMAT_RGBA16,
                                   .encoding = request_between(&draw->request).encoding};
    if (!steps_use(&mixing, "shaders/compose/mix.glsl", NULL, error))
        return false;
    Program *program = draw->runner->program;
    program_set_texture(program, UNIFORM(u_first), draw->inputs[0].texture);
    program_set_texture(program, UNIFORM(u_second), draw->inputs[1].texture);
    program_set(program, UNIFORM(share), 1, &draw->node->share);
    return pass_run(draw->runner, draw->request.frame.piece, 1, draw->target, error);
}

// A copy that is not stretched needs no shader. llvmpipe keeps none of those in its cache.
static bool draw_still(const NodeDraw *draw, Error *error) {
    const Rectangle piece = draw->request.frame.piece;
    texture_blit(draw->node->still, texture_whole(draw->node->still), draw->target,
                 (Rectangle){0, 0, piece.width, piece.height});
    return gpu_check("copying a picture", error);
}

const NodeKind FADE_NODE = {input_request, draw_fade};
const NodeKind STILL_NODE = {.draw = draw_still};
