#include "scenes/pattern/pattern.h"

#include "base/basics.h"
#include "scenes/binding.h"
#include "scenes/color.h"
#include "scenes/noise.h"

enum { PAINT_CHANNELS, PAINT_GRADIENT };
enum { FIT_SQUARE, FIT_STRETCH };

static const char *const CHANNEL_KEYS[] = {"red", "green", "blue"};
static const char *const CHANNEL_MEMBERS[] = {"channels[0]", "channels[1]", "channels[2]"};

static double number(const Params *params, const char *name) {
    return params_number(params, "pattern", name);
}

static const double *numbers(const Params *params, const char *name) {
    return params_numbers(params, "pattern", name);
}

static int channel_count(const Params *params) {
    return params_choice(params, "pattern", "paint") == PAINT_CHANNELS ? COUNT_OF(CHANNEL_KEYS) : 1;
}

void pattern_define(const Params *params, RenderPath path, GLenum format, Text *defines) {
    const NoiseStack stack = noise_stack(params, path);
    noise_define(&stack, params, defines);
    binding_define(params, "pattern", defines);
    binding_define(params, "color", defines);
    text_format(defines, "#define TARGET_8_BIT %d\n", format == GL_RGBA8);
}

static bool use_program(PassRunner *runner, const Params *params, GLenum format, bool *ready, Error *error) {
    Text defines = {0};
    pattern_define(params, runner->path, format, &defines);
    return pass_use(runner, "shaders/pattern/pattern.glsl", &defines, ready, error);
}

// Where a step of one pixel to the right, and of one up, leads in units of the picture.
typedef struct {
    double right[2], up[2];
} Placing;

static Placing place(const Params *params, const Shot *shot) {
    const Frame *frame = &shot->frame;
    const bool stretches = params_choice(params, "pattern", "fit") == FIT_STRETCH;
    const double width = stretches ? frame->width : min_int(frame->width, frame->height);
    const double height = stretches ? frame->height : width;
    const double angle = radians(number(params, "rotation") + number(params, "spin") * shot->time);
    return (Placing){{cos(angle) / width, -sin(angle) / width}, {sin(angle) / height, cos(angle) / height}};
}

// Each channel's origin is the middle of the picture, about which the pattern turns.
static void upload_channels(const Params *params, const NoiseStack *stack, double time) {
    const double *offset = numbers(params, "offset"), *drift = numbers(params, "drift");
    double spans[COUNT_OF(CHANNEL_KEYS)][2];
    for (int i = 0; i < channel_count(params); i++) {
        const double *channel = numbers(params, CHANNEL_KEYS[i]);
        double middle[3] = {[2] = numbers(params, "phase")[i] + channel[2] * time};
        for (int axis = 0; axis < 2; axis++) {
            spans[i][axis] = channel[axis];
            middle[axis] = channel[axis] / 2 - (offset[axis] + drift[axis] * time);
        }
        noise_upload_channel(stack, CHANNEL_MEMBERS[i], middle);
    }
    pass_set("spans", GL_FLOAT_VEC2, channel_count(params), spans[0]);
}

// Sizes are shares of the shorter side, so that a look is the same at any resolution.
static void upload_finish(const Params *params, const Frame *frame) {
    const double side = min_int(frame->width, frame->height), light = radians(number(params, "light"));
    pass_set("contour_pixels", GL_FLOAT, 1, &(double){number(params, "contour_width") * side / 1000});
    pass_set("relief_pixels", GL_FLOAT, 1, &(double){number(params, "relief") * side / 10});
    pass_set("toward_light", GL_FLOAT_VEC2, 1, (double[]){cos(light), sin(light)});
}

static NoiseUse noise_use(const Params *params, const Placing *placing) {
    NoiseUse use = {
        .magnification = number(params, "contrast") * fmax(1, number(params, "folds") * M_PI_2) *
                         color_magnification(params),
        .uses_slope = number(params, "relief") != 0 || number(params, "contours") != 0,
    };
    for (int i = 0; i < channel_count(params); i++) {
        const double *span = numbers(params, CHANNEL_KEYS[i]);
        for (int way = -1; way <= 1; way += 2)
            use.diagonal = fmax(use.diagonal, hypot(span[0] * (placing->right[0] + way * placing->up[0]),
                                                    span[1] * (placing->right[1] + way * placing->up[1])));
    }
    return use;
}

static bool draw(PassRunner *runner, const Params *params, const Shot *shot, Error *error) {
    if (!use_program(runner, params, shot->target->format, NULL, error))
        return false;
    const Frame *frame = &shot->frame;
    const NoiseStack stack = noise_stack(params, runner->path);
    const Placing placing = place(params, shot);
    pass_set("middle", GL_FLOAT_VEC2, 1, (double[]){(frame->width - 1) / 2.0, (frame->height - 1) / 2.0});
    pass_set("placing", GL_FLOAT_MAT2, 1,
             (double[]){placing.right[0], placing.right[1], placing.up[0], placing.up[1]});
    binding_upload(params, "pattern");
    noise_upload_stack(&stack);
    upload_channels(params, &stack, shot->time);
    upload_finish(params, frame);
    color_upload_gradient(params);
    color_upload_grade(params);
    const int side = noise_block_side(&stack, noise_use(params, &placing));
    return pass_run(runner, frame->piece, side, shot->target, error);
}

const Scene PATTERN_SCENE = {.params = &PATTERN_PARAMS, .prepare = use_program, .draw = draw};
