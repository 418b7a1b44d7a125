// Bloom: the light above a threshold is gathered into one small picture, blurred in a pyramid, and added. The
// small picture depends on the frame's size alone, so pieces equal the whole, and need no margin.
#include "compose/nodes.h"

#include "base/basics.h"
#include "compose/planner.h"
#include "compose/steps.h"

enum {
    GLOW_ROWS = 270, // along the shorter side; the narrowest glow is about one of them wide
    GLOW_MOST_SIDE = 4000,
    MOST_COMPUTED_STEP = 10,
    SMALL_COPY_PIXELS = 1 << 22,
    SOURCE_PIECE_SIDE = 768,
    MOST_LEVELS = 10,
    OCTAVES = 4, // the glow is a sum of blurs of equal energy, over this many doublings of their width
};

// From the frame to the picture that the light is taken from, and on to the glow.
typedef struct {
    Frame source;
    int step; // of its pixels, for each texel of the glow
    int width, height;
} Reduction;

static Reduction reduction_of(const NodeDraw *draw) {
    Frame source = draw->request.frame;
    const double pixels = (double)source.width * source.height;
    if (pixels > BLOOM_WHOLE_PIXELS && !draw->node->is_costly) {
        const int factor = (int)ceil(sqrt(pixels / SMALL_COPY_PIXELS));
        source.width = divide_up(source.width, factor);
        source.height = divide_up(source.height, factor);
    }
    source.piece = frame_whole(&source);
    const int step = max_int((min_int(source.width, source.height) + GLOW_ROWS / 2) / GLOW_ROWS,
                             divide_up(max_int(source.width, source.height), GLOW_MOST_SIDE));
    return (Reduction){source, step, divide_up(source.width, step), divide_up(source.height, step)};
}

static Request level_request(int width, int height) {
    return (Request){.frame.piece = {0, 0, width, height}, .format = FORMAT_RGBA32F, .is_sampled = true};
}

static Request source_request(const NodeDraw *draw, Frame frame) {
    return (Request){frame, .format = FORMAT_RGBA32F, .encoding = ENCODING_EXCESS,
                     .is_deep = draw->request.is_deep};
}

// The piece starts at a multiple of the step. A large step takes the fragment path, since llvmpipe's long
// compute invocations would overrun its limit on loops.
static bool extract(const NodeDraw *draw, const Reduction *reduction, DrawnPiece source, const Texture *base,
                    Error *error) {
    PassRunner *runner = draw->runner;
    const int step = reduction->step;
    const Rectangle area = {source.piece.x / step, source.piece.y / step, divide_up(source.piece.width, step),
                            divide_up(source.piece.height, step)};
    Pass pass = {"shaders/compose/bloom_extract.glsl", draw->node->params,
                 .output = &(PassOutput){.keeps_excess = true}};
    if (step > MOST_COMPUTED_STEP) {
        pass.vertex = "shaders/pass/pass.vert";
        pass.fragment = "shaders/pass/pass.frag";
    }
    const bool is_whole = area.width == reduction->width && area.height == reduction->height;
    const Request wanted = level_request(area.width, area.height);
    const Texture *part = is_whole ? NULL : planner_take(runner, &wanted, error);
    bool ok = (is_whole || part) && pass_use(runner, pass, NULL, error);
    if (ok) {
        program_set_texture(runner->program, UNIFORM(u_picture), source.texture);
        program_set(runner->program, UNIFORM(corner), NUMBERS(source.piece.x, source.piece.y));
        program_set(runner->program, UNIFORM(last),
                    NUMBERS(reduction->source.width - 1, reduction->source.height - 1));
        program_set(runner->program, UNIFORM(step), NUMBERS(step));
        ok = pass_run(runner, area, 1, part ? part : base, error);
    }
    if (ok && part)
        texture_blit(part, texture_whole(part), base, area);
    planner_give(runner, part);
    return ok;
}

static bool extract_in_pieces(const NodeDraw *draw, const Reduction *reduction, const Texture *base,
                              Error *error) {
    const Frame *source = &reduction->source;
    const int side = draw->node->is_costly ? max_int(source->width, source->height)
                                           : SOURCE_PIECE_SIDE / reduction->step * reduction->step;
    const int columns = divide_up(source->width, side), count = columns * divide_up(source->height, side);
    const Progress stage = progress_stage(&source->progress, "gathering light for bloom");
    Request request = source_request(draw, *source);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const int x = i % columns * side, y = i / columns * side;
        request.frame.piece =
            (Rectangle){x, y, min_int(side, source->width - x), min_int(side, source->height - y)};
        request.frame.progress = progress_part(&stage, (double)i / count, (i + 1.0) / count);
        const Texture *piece = planner_pull(draw->runner, draw->node->inputs[0], &request, error);
        ok = piece && extract(draw, reduction, (DrawnPiece){request.frame.piece, piece}, base, error);
        planner_give(draw->runner, piece);
        if (ok && stage.report)
            gpu_finish();
        ok = ok && progress_report(&request.frame.progress, 1, error);
    }
    return ok;
}

// Level n blurs over about 2 << n texels. Each gets its share of the octaves below the radius, and the first
// also all that is finer. Returns how many levels have any, and at least two.
static int weigh_levels(double radius_texels, double weights[MOST_LEVELS]) {
    const double top = fmin(log2(radius_texels / 3), MOST_LEVELS - 0.5);
    int count = 2;
    for (int level = 0; level < MOST_LEVELS; level++) {
        const double low = level ? fmax(level - 0.5, top - OCTAVES) : top - OCTAVES;
        weights[level] = fmax(fmin(level + 0.5, top) - low, 0) / OCTAVES;
        count = weights[level] > 0 ? max_int(level + 1, count) : count;
    }
    return count;
}

// Without `coarser`, this halves the level. The last target is one texel larger, and gets the corners'
// values.
static bool blur(PassRunner *runner, const Texture *level, const Texture *coarser, const double weights[2],
                 bool is_last, const Texture *target, Error *error) {
    Text defines = {0};
    text_format(&defines, "#define BLUR_STAGE %d\n", !coarser ? 0 : is_last ? 2 : 1);
    if (!pass_use(runner, (Pass){.file = "shaders/compose/bloom_blur.glsl"}, &defines, error))
        return false;

    program_set_texture(runner->program, UNIFORM(u_level), level);
    program_set(runner->program, UNIFORM(level_texel), NUMBERS(1.0 / level->width, 1.0 / level->height));
    if (coarser) {
        program_set_texture(runner->program, UNIFORM(u_coarser), coarser);
        program_set(runner->program, UNIFORM(coarser_texel),
                    NUMBERS(1.0 / coarser->width, 1.0 / coarser->height));
        program_set(runner->program, UNIFORM(weights), 2, weights);
    }
    return pass_run(runner, texture_whole(target), 1, target, error);
}

// Draws the weighted sum of a level and the `count` - 1 below it.
static bool sum_levels(PassRunner *runner, const Texture *level, const double *weights, int count,
                       bool is_last, const Texture *target, Error *error) {
    const Request half = level_request(divide_up(level->width, 2), divide_up(level->height, 2));
    const Texture *halved = planner_take(runner, &half, error);
    const Texture *sum = halved && count > 2 ? planner_take(runner, &half, error) : halved;
    const bool ok =
        sum && blur(runner, level, NULL, NULL, false, halved, error) &&
        (count == 2 || sum_levels(runner, halved, weights + 1, count - 1, false, sum, error)) &&
        blur(runner, level, sum, (double[]){weights[0], count == 2 ? weights[1] : 1}, is_last, target, error);
    planner_give(runner, halved);
    planner_give(runner, sum);
    return ok;
}

// `whole` is all of the source, or in a warm-up the piece that stands for it; or NULL.
static bool make_glow(const NodeDraw *draw, const Reduction *reduction, const Texture *whole, Error *error) {
    PassRunner *runner = draw->runner;
    const Frame *source = &reduction->source;
    const double radius = params_number(draw->node->params, KEY(bloom, radius));
    double weights[MOST_LEVELS];
    const int count =
        weigh_levels(radius * min_int(source->width, source->height) / reduction->step, weights);
    const Request wanted = level_request(reduction->width, reduction->height);
    const TextureDesc desc = {reduction->width + 1, reduction->height + 1, .format = FORMAT_RGBA32F};
    const Texture *base = planner_take(runner, &wanted, error);
    const bool ok =
        base && (runner->ready || texture_reserve(draw->node->state, desc, error)) &&
        (whole ? extract(draw, reduction, (DrawnPiece){draw->request.frame.piece, whole}, base, error)
               : extract_in_pieces(draw, reduction, base, error)) &&
        sum_levels(runner, base, weights, count, true, draw->node->state, error);
    planner_give(runner, base);
    return ok;
}

static bool add_glow(const NodeDraw *draw, const Reduction *reduction, const Texture *picture, Error *error) {
    const Frame *frame = &draw->request.frame, *source = &reduction->source;
    if (!steps_use(draw, "shaders/compose/bloom_add.glsl", NULL, error))
        return false;
    Program *program = draw->runner->program;
    program_set_texture(program, UNIFORM(u_picture), picture);
    program_set_texture(program, UNIFORM(u_glow), draw->node->state);
    program_set(program, UNIFORM(glow_pixel),
                NUMBERS((double)source->width / frame->width / reduction->step,
                        (double)source->height / frame->height / reduction->step));
    int side = source->width == frame->width && source->height == frame->height ? PASS_MAX_SIDE : 1;
    while (reduction->step % side)
        side--;
    return pass_run(draw->runner, frame->piece, side, draw->target, error);
}

static bool draw(const NodeDraw *draw, Error *error) {
    const Frame *frame = &draw->request.frame;
    const Reduction reduction = reduction_of(draw);
    const bool is_whole = frame->piece.width == frame->width && frame->piece.height == frame->height;
    const bool is_source = (is_whole || frame->is_warm_up) && reduction.source.width == frame->width &&
                           reduction.source.height == frame->height;
    if (!is_source && !frame->continues && !make_glow(draw, &reduction, NULL, error))
        return false;
    const Request request = is_source ? source_request(draw, *frame) : request_between(&draw->request);
    const Texture *picture = planner_pull(draw->runner, draw->node->inputs[0], &request, error);
    const bool ok = picture && (!is_source || make_glow(draw, &reduction, picture, error)) &&
                    add_glow(draw, &reduction, picture, error);
    planner_give(draw->runner, picture);
    return ok;
}

const NodeKind BLOOM_NODE = {.draw = draw};
