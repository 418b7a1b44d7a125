#include "compose/steps.h"

#include "base/basics.h"
#include "compose/finish_params.h"
#include "compose/layer_params.h"
#include "scenes/color.h"
#include "scenes/row_defines.h"

#define GRAIN_ANGLE 0.55 // radians; at the grid's own angle, cells near a pixel's size would beat against it

static bool dithers(const NodeDraw *draw) {
    return draw->node->dithers && draw->request.format == FORMAT_RGBA8;
}

static Encoding encoding_of(const NodeDraw *draw) {
    const Encoding encoding = draw->request.encoding;
    return encoding == ENCODING_STRAIGHT && draw->node->is_opaque ? ENCODING_PREMULTIPLIED : encoding;
}

void steps_define_layer(const Node *node, Text *defines) {
    row_defines(node->params, &LAYER_PARAMS, defines);
    row_defines(node->params, &BLEND_PARAMS, defines);
    text_format(defines, "#define HAS_LAYER\n#define HAS_BELOW %d\n#define BELOW_IS_OPAQUE %d\n",
                node->inputs[0] != NULL, node->inputs[0] && node->inputs[0]->is_opaque);
}

static void define(const Epilogue *epilogue, Text *defines) {
    static const char *const NAMES[] = {"LAYER", "GRADE", "BACKGROUND", "HALFTONE", "VIGNETTE", "GRAIN"};
    const NodeDraw *draw = ((const Steps *)epilogue)->draw;
    const Node *node = draw->node;
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        text_format(defines, "#define STEP_%s %u\n", NAMES[i], node->steps >> i & 1);
    text_format(
        defines,
        "#define STEP_DITHER %d\n#define ENDS_OPAQUE %d\n#define ENDS_STRAIGHT %d\n#define ENDS_LINEAR %d\n",
        dithers(draw), node->is_opaque, encoding_of(draw) == ENCODING_STRAIGHT,
        encoding_of(draw) == ENCODING_LINEAR);
    if (node->steps & STEP_LAYER)
        steps_define_layer(node, defines);
    if (node->steps & STEP_HALFTONE)
        row_defines(node->params, &HALFTONE_PARAMS, defines);
}

// Sizes are shares of the shorter side. Grain that is finer than a pixel is as weak as averaging would leave
// it.
static void upload_finish(const Program *program, const Params *params, const Frame *frame) {
    const double side = min_int(frame->width, frame->height);
    const double start = pow(params_number(params, KEY(vignette, radius)), 2);
    const double grain_pixels = side * params_number(params, KEY(grain, size));
    program_set(program, MEMBER(u_steps, cell_pixels),
                NUMBERS(side * params_number(params, KEY(halftone, size))));
    program_set(program, MEMBER(u_steps, to_corner),
                NUMBERS(2 / pow(frame->width, 2), 2 / pow(frame->height, 2)));
    program_set(program, MEMBER(u_steps, vignette_ramp), NUMBERS(start, 1 / (1 - start)));
    program_set(program, MEMBER(u_steps, grain_axis),
                NUMBERS(cos(GRAIN_ANGLE) / fmax(grain_pixels, 1), sin(GRAIN_ANGLE) / fmax(grain_pixels, 1)));
    program_set(program, MEMBER(u_steps, grain_depth),
                NUMBERS(params_number(params, KEY(grain, strength)) * fmin(grain_pixels, 1)));
    program_set(program, MEMBER(u_steps, grain_frame),
                NUMBERS(floor(grain_phase(params, frame->seconds) + 1e-6)));
}

static void upload(const Epilogue *epilogue, Program *program) {
    const NodeDraw *draw = ((const Steps *)epilogue)->draw;
    const Params *params = draw->node->params;
    const Frame *frame = &draw->request.frame;
    const double *background = params_numbers(params, KEY(, background));
    const double alpha = draw->node->is_opaque ? 1 : background[3];
    float grade[9];
    color_fold(params, &GRADE_PARAMS, grade);
    if (draw->node->steps & STEP_LAYER && draw->inputs[0].texture)
        program_set_texture(program, UNIFORM(u_below), draw->inputs[0].texture);
    program_set(program, MEMBER(u_steps, middle),
                NUMBERS((frame->width - 1) / 2.0, (frame->height - 1) / 2.0));
    program_set_floats(program, MEMBER(u_steps, grade), 9, grade);
    program_set(program, MEMBER(u_steps, background),
                NUMBERS(background[0] * alpha, background[1] * alpha, background[2] * alpha, alpha));
    upload_finish(program, params, frame);
}

PassOutput steps_output(Steps *steps, const NodeDraw *draw, bool can_dither) {
    const Encoding encoding = encoding_of(draw);
    const bool is_plain = !draw->node->steps && encoding != ENCODING_STRAIGHT &&
                          encoding != ENCODING_LINEAR && (can_dither || !dithers(draw));
    *steps = (Steps){{"shaders/compose/steps.glsl", define, upload}, draw};
    const Request *request = &draw->request;
    const bool is_final = is_plain && !request->is_deep && !request->is_sampled;
    return (PassOutput){.dithers = is_plain && dithers(draw),
                        .is_rgba8 = request->format == FORMAT_RGBA8,
                        .is_final_8_bit = is_final && request->format == FORMAT_RGBA8,
                        .has_alpha = draw->node->has_alpha,
                        .keeps_excess = encoding == ENCODING_EXCESS,
                        .epilogue = is_plain ? NULL : &steps->epilogue};
}

bool steps_use(const NodeDraw *draw, const char *file, Text *defines, Error *error) {
    Steps steps;
    const PassOutput output = steps_output(&steps, draw, false);
    if (!pass_use(draw->runner, (Pass){file, draw->node->params, .output = &output}, defines, error))
        return false;
    const Rectangle piece = draw->request.frame.piece;
    program_set(draw->runner->program, UNIFORM(corner), NUMBERS(piece.x, piece.y));
    return true;
}
