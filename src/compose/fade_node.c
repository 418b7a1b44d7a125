// The cross-fade of two looks, of which the first may be a picture that stands still.
#include "compose/nodes.h"

#include "compose/steps.h"

// Each look is finished just as it would be alone, dither and all, so that a fade starts and ends without a
// step.
static Request input_request(const Node *node, int input, const Request *request) {
    (void)input;
    return request->encoding == ENCODING_STRAIGHT && !node->is_opaque ? request_between(request) : *request;
}

static bool draw_fade(const NodeDraw *draw, Error *error) {
    NodeDraw mixing = *draw;
    if (input_request(draw->node, 0, &draw->request).encoding == draw->request.encoding)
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
