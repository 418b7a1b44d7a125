#include "engine/fade.h"

#include "base/basics.h"
#include "params/condition.h"
#include "params/dynamic_rows.h"

// Waves may make a condition hold in one look alone.
static ParamFade fade_of(const Params *a, const Params *b, int index) {
    const Param *param = &a->items[index];
    return condition_holds(a, &param->fade_when) || condition_holds(b, &param->fade_when) ? param->row->fade
                                                                                          : FADE_BLEND;
}

// Whether the same programs draw them and all that lies between, and no row forbids it.
static bool are_alike(const Params *a, const Params *b) {
    if (!dynamic_rows_equal(a, b) || stack_needs(a).feedback)
        return false;
    for (int i = 0; i < a->count; i++) {
        const ParamRow *row = a->items[i].row;
        const ParamValue *from = &a->items[i].value, *to = &b->items[i].value;
        if (!params_belongs(a, i))
            continue;
        if (!row_is_continuous(row) ? !value_equal(from, to) : from->count != to->count)
            return false;
        const bool is_switch = row->invalidates == INVALIDATES_PROGRAM_AT_ZERO ||
                               row->invalidates == INVALIDATES_PASSES_AT_ZERO || row->takes_auto;
        if ((is_switch && value_is_zero(from) != value_is_zero(to)) || fade_of(a, b, i) == FADE_CROSS)
            return false;
    }
    return true;
}

// The first of a row's numbers that count time. Blending those would race through all that lies between two
// moments.
static int first_timed(const Params *params, int index) {
    const Param *param = &params->items[index];
    for (int i = 0; param->row->phase_kind && i < params->count; i++)
        if (params->items[i].row->rate.phase && params->items[i].phase == index)
            return 0;
    return param->row->rate.phase ? param->row->rate.first : param->value.count;
}

static bool pans(const Params *a, const Params *b, int index) {
    const double farthest = 64; // beyond it, the way there would be a blur
    const ParamValue *from = &a->items[index].value, *to = &b->items[index].value;
    bool is_near = hypot(to->numbers[0] - from->numbers[0], to->numbers[1] - from->numbers[1]) <= farthest;
    for (int i = 0; i < a->count; i++)
        if (a->items[i].row->rate.phase && a->items[i].phase == index)
            is_near &= value_equal(&a->items[i].value, &b->items[i].value);
    return is_near;
}

bool fade_pans_or_zooms(const Params *a, const Params *b) {
    bool is_alike = !transition_of(b) && are_alike(a, b), moves = false;
    for (int i = 0; is_alike && i < a->count; i++) {
        const ParamRow *row = a->items[i].row;
        if (!params_belongs(a, i) || value_equal(&a->items[i].value, &b->items[i].value))
            continue;
        if (row->is_ratio || (row->fade == FADE_PAN && pans(a, b, i)))
            moves = true;
        else if (row->phase_kind == PHASE_OF_RATE)
            is_alike = false;
    }
    return is_alike && moves;
}

static double between(const ParamRow *row, ParamFade fade, double from, double to, double share) {
    if (fade == FADE_ANGLE && from != to)
        return fmod(from + share * (wrap(to - from + 180, 360) - 180), 360);
    const double mixed =
        row->is_ratio && from > 0 && to > 0 ? from * pow(to / from, share) : blend(from, to, share);
    return clamp(mixed, fmin(from, to), fmax(from, to));
}

// Both looks take the blended numbers, and each keeps its own time.
static bool morph(Params morphs[2], double share, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < morphs[0].count; i++) {
        const Param *param = &morphs[0].items[i];
        ParamValue values[2] = {param->value, morphs[1].items[i].value};
        if (!params_belongs(&morphs[0], i))
            values[1] = values[0];
        const ParamFade fade = fade_of(&morphs[0], &morphs[1], i);
        const bool was_on =
            param->row->invalidates == INVALIDATES_PROGRAM_AT_ZERO && !value_is_zero(&values[0]);
        const int blended = fade == FADE_PAN && pans(&morphs[0], &morphs[1], i)  ? values[0].count
                            : row_is_continuous(param->row) && fade != FADE_KEEP ? first_timed(&morphs[0], i)
                                                                                 : 0;
        for (int n = 0; n < blended; n++) {
            const double plain = between(param->row, fade, values[0].numbers[n], values[1].numbers[n], share);
            values[0].numbers[n] = values[1].numbers[n] = plain;
            // Rounding must not put two stops of one position out of order.
            if (param->row->type == PARAM_GRADIENT && n >= 4 && n % 4 == 0)
                values[0].numbers[n] = values[1].numbers[n] = fmax(plain, values[0].numbers[n - 4]);
        }
        for (int stop = 0; param->row->type == PARAM_GRADIENT && stop < blended / 4; stop++)
            values[0].transparency[stop] = values[1].transparency[stop] = (unsigned char)lround(
                blend(values[0].transparency[stop], values[1].transparency[stop], share));
        ok = params_set(&morphs[0], i, &values[0], error) && params_set(&morphs[1], i, &values[1], error);
        for (int look = 0; was_on && look < 2; look++) // on its way from below zero to above
            params_keep_compiled(&morphs[look], i);
    }
    return ok;
}

static bool draw_look(Renderer *renderer, FadeSource look, Frame frame, const Texture *target, Error *error) {
    if (look.still) {
        const Rectangle piece = frame.piece.width ? frame.piece : frame_whole(&frame);
        texture_blit(look.still, texture_whole(look.still), target,
                     (Rectangle){0, 0, piece.width, piece.height});
        return true;
    }
    frame.seconds = look.seconds;
    renderer_use_bank(renderer, look.bank);
    return renderer_draw(renderer, look.params, &frame, target, error);
}

bool fader_draw(Fader *fader, Renderer *renderer, const FadeSource looks[2], double share, const Frame *frame,
                const Texture *target, Error *error) {
    if (share <= 0 || share >= 1)
        return draw_look(renderer, looks[share >= 1], *frame, target, error);
    if (transition_of(looks[1].params)) // which sets its own pace
        return renderer_cross_fade(renderer, looks, share, frame, target, error);
    share = share * share * (3 - 2 * share);
    FadeSource both[2] = {looks[0], looks[1]};
    if (!looks[0].still && are_alike(looks[0].params, looks[1].params)) {
        for (int i = 0; i < 2; i++) {
            if (!params_copy(&fader->morphs[i], looks[i].params, error))
                return false;
            both[i].params = &fader->morphs[i];
        }
        if (!morph(fader->morphs, share, error))
            return false;
        if (looks[0].seconds == looks[1].seconds && params_equal(both[0].params, both[1].params))
            return draw_look(renderer, both[1], *frame, target, error);
    }
    return renderer_cross_fade(renderer, both, share, frame, target, error);
}

// llvmpipe compiles one program for textures whose sides are powers of two, and another for the rest.
static int edge_width(int width) {
    return width & (width - 1) ? 3 : min_int(width, 4);
}

// Some drivers only finish a program when it first draws, and a scene then builds its land or loads its
// model. It skips what is out of sight, so the piece reaches from the ground up to the sky.
bool fader_warm(Renderer *renderer, FadeSource look, const Frame *frame, Error *error) {
    Frame edge = *frame;
    edge.piece =
        frame->piece.width ? frame->piece : (Rectangle){0, 0, edge_width(frame->width), frame->height};
    edge.is_warm_up = true;
    const TextureDesc desc = {edge.piece.width, edge.piece.height, .format = FORMAT_RGBA8};
    Texture blank = {0}, target = {0};
    const bool ok =
        texture_reserve(&blank, desc, error) && texture_reserve(&target, desc, error) &&
        renderer_cross_fade(renderer, (FadeSource[]){{.still = &blank}, look}, 0.5, &edge, &target, error);
    texture_free(&blank);
    texture_free(&target);
    return ok;
}

void fader_free(Fader *fader) {
    params_free(&fader->morphs[0]);
    params_free(&fader->morphs[1]);
}
