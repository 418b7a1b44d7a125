#include "scenes/pattern/pattern.h"

#include "base/basics.h"
#include "scenes/color.h"
#include "scenes/pattern/pattern_lattice.h"
#include "scenes/row_defines.h"

#include <string.h>

static const ParamGroup *const GROUPS[] = {PATTERN_GROUPS(PATTERN_OWN), NULL};

bool pattern_check_basis(const Params *params, PatternKeys keys, int *culprit, Error *error) {
    const Param *basis = &params->items[params_index(params, keys.basis)];
    const int mapping = params_choice(params, keys.mapping);
    const bool is_tile = params_choice(params, keys.tile),
               is_round = mapping == MAPPING_POLAR || mapping == MAPPING_TUNNEL;
    const bool is_lattice = params_number(params, KEY(time, loop)) > 0 && !loop_blends(params);
    if (periodic_supports((NoiseBasis)basis->value.numbers[0]) || !(is_tile || is_round || is_lattice))
        return true;
    *culprit = params_index(params, is_tile ? keys.tile : is_round ? keys.mapping : KEY(time, loop));
    const bool can_blend = !is_tile && !is_round;
    return FAIL(error, "%s: the %s basis cannot %s; set %s to simplex%s%s%s", params->items[*culprit].key,
                basis->row->choices[(int)basis->value.numbers[0]],
                is_tile    ? "tile"
                : is_round ? "join itself round the center"
                           : "loop",
                basis->key, can_blend ? ", or " : "",
                can_blend ? params->items[params_index(params, KEY(time, loop_mode))].key : "",
                can_blend ? " to blend" : "");
}

static bool check(const Params *params, int *culprit, Error *error) {
    return pattern_check_basis(
        params, (PatternKeys){KEY(noise, basis), KEY(pattern, tile), KEY(pattern, mapping)}, culprit, error);
}

static bool stops_have_alpha(const Params *params) {
    return params_choice(params, KEY(pattern, paint)) != PAINT_CHANNELS && color_stops_have_alpha(params);
}

static bool has_alpha(const Params *params) {
    return stops_have_alpha(params) || params_choice(params, KEY(pattern, paint)) == PAINT_CLOUDS ||
           pattern_mapping(params) == MAPPING_SPHERE || pattern_mapping(params) == MAPPING_PERSPECTIVE;
}

static bool has_plain_gradient(const Params *params) {
    return params_choice(params, KEY(pattern, paint)) == PAINT_GRADIENT && !stops_have_alpha(params) &&
           params_choice(params, KEY(pattern, wrap)) != WRAP_REPEAT;
}

// The lattice takes the place of shared patches.
static void define(const Params *params, RenderPath path, const PassOutput *output, Text *defines) {
    const int lattice = lattice_octaves(params, path, output);
    const NoiseStack stack = pattern_stack(params, lattice ? PATH_FRAGMENT : path);
    text_format(defines, "#define LATTICE_OCTAVES %d\n#define QUICK_STOPS %d\n", lattice,
                path == PATH_COMPUTE && output->is_final_8_bit && has_plain_gradient(params));
    noise_define(&stack, params, defines);
    for (const ParamGroup *const *group = GROUPS; *group; group++)
        row_defines(params, *group, defines);
    row_defines(params, &COLOR_PARAMS, defines);
    text_format(defines, "#define STOPS_HAVE_ALPHA %d\n#define PATTERN_HAS_ALPHA %d\n",
                stops_have_alpha(params), has_alpha(params));
    text_format(defines, "#define IS_MAPPED %d\n#define BLENDS_LOOP %d\n#define PHASES %d\n",
                pattern_is_mapped(params), loop_blends(params), pattern_phase_count(params));
}

void pattern_define(const Params *params, RenderPath path, Text *defines) {
    define(params, path, &(PassOutput){0}, defines);
}

static bool use_program(PassRunner *runner, const Params *params, const PassOutput *output, Error *error) {
    Text defines = {0};
    define(params, runner->path, output, &defines);
    return pass_use(runner, (Pass){"shaders/pattern/pattern.glsl", params, .output = output}, &defines,
                    error);
}

static void upload_channels(const Program *program, const Params *params, const NoiseStack *stack,
                            const SceneFrame *scene_frame) {
    const int count = pattern_channel_count(params);
    double spans[3][2], correlations[3], star_scales[NOISE_MAX_GRIDS];
    for (int i = 0; i < count * pattern_moments(params); i++) {
        const ChannelMotion motion = pattern_channel_motion(params, i, scene_frame);
        memcpy(spans[i % count], motion.span, sizeof spans[0]);
        correlations[i % count] = pattern_correlation(params, stack, i, scene_frame);
        if (stack->tiles[0] || stack->loops)
            periodic_upload_channel(program, UNIFORM_ELEMENT(UNIFORM(channels), i), stack, &motion);
        else
            noise_upload_channel(program, UNIFORM_ELEMENT(UNIFORM(channels), i), stack, motion.point);
    }
    for (int i = 0; i < stack->grids; i++)
        star_scales[i] = stack->layers[stack->layer_count - stack->grids + i].frequency;
    program_set(program, UNIFORM(spans), 2 * count, spans[0]);
    program_set(program, UNIFORM(correlations), count, correlations);
    program_set(program, UNIFORM(star_scales), stack->grids, star_scales);
}

static void upload_space(const Program *program, const Params *params, const Placing *placing,
                         const SceneFrame *scene_frame) {
    double shears[MOST_SHEARS][4], phases[MOST_PHASES];
    for (int i = 0; i < pattern_phase_count(params); i++)
        phases[i] = pattern_phase(params, i, scene_frame);
    program_set(program, UNIFORM(middle), 2, placing->middle);
    program_set(program, UNIFORM(placing),
                NUMBERS(placing->right[0], placing->right[1], placing->up[0], placing->up[1]));
    program_set(program, UNIFORM(shears), 4 * pattern_shears(params, shears), shears[0]);
    program_set(program, UNIFORM(phases), pattern_phase_count(params), phases);
}

double pattern_relief_pixels(const Params *params, const Frame *frame, double relief) {
    return relief * min_int(frame->width, frame->height) * pattern_zoom(params) / 10;
}

static double relief_pixels(const Params *params, const Frame *frame) {
    return pattern_relief_pixels(params, frame, params_number(params, KEY(pattern, relief)));
}

// Sizes are shares of the shorter side, so that a look is the same at any resolution.
static void upload_finish(const Program *program, const Params *params, const Frame *frame) {
    const double side = min_int(frame->width, frame->height),
                 light = radians(params_number(params, KEY(pattern, light)));
    program_set(program, UNIFORM(size), NUMBERS(frame->width, frame->height));
    program_set(program, UNIFORM(contour_pixels),
                NUMBERS(params_number(params, KEY(pattern, contour_width)) * side / 1000));
    program_set(program, UNIFORM(relief_pixels), NUMBERS(relief_pixels(params, frame)));
    program_set(program, UNIFORM(toward_light), NUMBERS(cos(light), sin(light)));
}

static double pixel_diagonal(const NoiseStack *stack, int layer, const double *span, const Placing *placing) {
    double rising[2], falling[2];
    for (int axis = 0; axis < 2; axis++) {
        const double units =
            span[axis] * periodic_frequency(&stack->layers[layer], stack->tiles[axis] ? span[axis] : 0);
        rising[axis] = units * (placing->right[axis] + placing->up[axis]);
        falling[axis] = units * (placing->right[axis] - placing->up[axis]);
    }
    return fmax(hypot(rising[0], rising[1]), hypot(falling[0], falling[1]));
}

static bool is_on(const Params *params, ParamKey key) {
    return params_number(params, key) != 0;
}

static int block_side(const Params *params, RenderPath path, const NoiseStack *stack, const Placing *placing,
                      const SceneFrame *scene_frame) {
    const double repeats =
        is_on(params, KEY(pattern, wrap)) ? fabs(params_number(params, KEY(pattern, repeats))) : 1;
    NoiseUse use = {
        .magnification = params_number(params, KEY(pattern, contrast)) *
                         fmax(1, params_number(params, KEY(pattern, folds)) * M_PI_2) * fmax(1, repeats) *
                         color_magnification(params),
        .uses_slope = is_on(params, KEY(pattern, relief)) || is_on(params, KEY(pattern, contours)) ||
                      is_on(params, KEY(pattern, steps)),
    };
    for (int i = 0; i < pattern_channel_count(params); i++) {
        const ChannelMotion motion = pattern_channel_motion(params, i, scene_frame);
        for (int layer = 0; layer < stack->layer_count; layer++)
            use.diagonals[layer] =
                fmax(use.diagonals[layer], pixel_diagonal(stack, layer, motion.span, placing));
    }
    const int octaves = lattice_octaves(params, path, &scene_frame->output);
    if (!octaves)
        return noise_block_side(stack, &use);
    const Frame *frame = &scene_frame->frame;
    const double *tilt = params_numbers(params, KEY(pattern, tilt)), *middle = placing->middle;
    const double pixel =
        fmax(hypot(placing->right[0], placing->right[1]), hypot(placing->up[0], placing->up[1]));
    const LatticeUse lattice = {octaves, use.diagonals,
                                .pixels = hypot(fmax(middle[0], frame->width - middle[0]),
                                                fmax(middle[1], frame->height - middle[1])),
                                .tilt = hypot(tilt[0], tilt[1]) * pixel * (pattern_tiles(params) ? M_PI : 1),
                                .relief_pixels = relief_pixels(params, frame)};
    return lattice_block_side(params, stack, &lattice);
}

static bool draw(PassRunner *runner, const Params *params, const SceneFrame *scene_frame, Error *error) {
    if (!use_program(runner, params, &scene_frame->output, error))
        return false;
    const Program *program = runner->program;
    const NoiseStack stack = pattern_stack(params, runner->path);
    const Placing placing = pattern_placing(params, scene_frame, pattern_degrees(params, scene_frame));
    noise_upload_stack(program, &stack);
    upload_space(program, params, &placing, scene_frame);
    upload_channels(program, params, &stack, scene_frame);
    upload_finish(program, params, &scene_frame->frame);
    color_upload_gradient(program, params, true);
    color_upload_grade(program, params);
    const int side = block_side(params, runner->path, &stack, &placing, scene_frame);
    program_set(program, UNIFORM(cell_radius), NUMBERS((side - 1) / 2.0));
    return pass_run(runner, scene_frame->frame.piece, side, scene_frame->target, error);
}

const Scene PATTERN_SCENE = {.groups = GROUPS,
                             .has_noise = true,
                             .check = check,
                             .has_alpha = has_alpha,
                             .moves_by_rates = true,
                             .prepare = use_program,
                             .draw = draw};
