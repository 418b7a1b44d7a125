// The cross-fade of two looks, of which the first may be a picture that stands still.
#include "compose/nodes.h"

#include "compose/planner.h"
#include "compose/steps.h"

// Draws an input as its half of the progress. NULL on failure.
static const Texture *pull(const NodeDraw *draw, int input, Request request, const Texture *target,
                           Error *error) {
    const double start = input ? 0 : 0.5;
    request.frame.progress = progress_part(&draw->request.frame.progress, start, start + 0.5);
    return planner_pull_into(draw->runner, draw->node->inputs[input], &request, target, error);
}

// The first look goes straight into the target, and the blending stage does the rest. That spares a target
// and, on llvmpipe, most of the time that mixing takes.
static bool blend_in(const NodeDraw *draw, const Texture *second, Error *error) {
    const Rectangle piece = draw->request.frame.piece;
    const Pass pass = {.vertex = "shaders/compose/fade.vert", .fragment = "shaders/compose/fade.frag"};
    if (!pull(draw, 0, draw->request, draw->target, error) || !pass_use(draw->runner, pass, NULL, error))
        return false;
    program_set_texture(draw->runner->program, UNIFORM(u_second), second);
    program_set(draw->runner->program, UNIFORM(u_extent),
                NUMBERS((double)piece.width / second->width, (double)piece.height / second->height));
    if (draw->node->share > 0)
        pass_cover(draw->runner,
                   (Draw){draw->target, piece.width, piece.height, .fade_share = draw->node->share});
    return gpu_check("cross-fading", error);
}

Request fade_input_request(const Node *node, const Request *request) {
    return request->encoding == ENCODING_STRAIGHT && !node->is_opaque ? request_between(request) : *request;
}

bool fade_mix(const NodeDraw *draw, Error *error) {
    NodeDraw mixing = *draw;
    if (fade_input_request(draw->node, &draw->request).encoding == draw->request.encoding)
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

// The second look comes first, so that its failure leaves the target as it was. The blending stage cannot
// give straight alpha, nor on GLES take floats.
static bool draw_fade(const NodeDraw *draw, Error *error) {
    const Request wanted = fade_input_request(draw->node, &draw->request);
    NodeDraw mixing = *draw;
    const Texture *second = mixing.inputs[1].texture = pull(draw, 1, wanted, NULL, error);
    bool ok = second != NULL;
    if (ok && wanted.format == FORMAT_RGBA8) {
        ok = blend_in(draw, second, error);
    } else if (ok) {
        mixing.inputs[0].texture = pull(draw, 0, wanted, NULL, error);
        ok = mixing.inputs[0].texture && fade_mix(&mixing, error);
        planner_give(draw->runner, mixing.inputs[0].texture);
    }
    planner_give(draw->runner, second);
    return ok;
}

// A copy that is not stretched needs no shader. llvmpipe keeps none of those in its cache.
static bool draw_still(const NodeDraw *draw, Error *error) {
    const Rectangle piece = draw->request.frame.piece;
    texture_blit(draw->node->still, texture_whole(draw->node->still), draw->target,
                 (Rectangle){0, 0, piece.width, piece.height});
    return gpu_check("copying a picture", error);
}

const NodeKind FADE_NODE = {.draw = draw_fade};
const NodeKind STILL_NODE = {.draw = draw_still};
