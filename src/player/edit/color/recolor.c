#include "player/edit/color/recolor.h"

#include "base/basics.h"
#include "base/oklch.h"
#include "params/condition.h"
#include "params/layers.h"
#include "params/params.h"
#include "scenes/pattern/pattern_params.h"

#define LEAST_SPAN 0.08     // of lightness; stops that are more alike go by their positions
#define LONGEST_STRIDE 0.3  // through the palette between two stops; a longer one would miss its colors
#define OPPOSED_CHROMA 0.04 // from which two opposite hues count as such

static bool matters(const Params *view, ParamKey key) {
    return params_matters(view, params_index(view, key));
}

static bool paints(const Params *view, PatternPaint paint) {
    return matters(view, KEY(pattern, paint)) && params_choice(view, KEY(pattern, paint)) == (int)paint;
}

// One that only displaces shows no color.
static bool takes_palette(const Params *look, int layer) {
    const Params view = params_layer(look, layer);
    return layer_is_shown(look, layer) && params_number(&view, KEY(layer1, opacity)) > 0 &&
           (matters(&view, KEY(color, gradient)) || paints(&view, PAINT_CHANNELS));
}

int recolor_main_layer(const Params *look, int selected) {
    if (takes_palette(look, selected))
        return selected;
    for (int layer = 0; layer < params_layer_count(look); layer++)
        if (takes_palette(look, layer))
            return layer;
    return -1;
}

// Its lightness is its strength, as black adds nothing and white multiplies by one.
static bool is_mixed_in(const Params *view) {
    return view->layer > 0 && params_choice(view, KEY(layer1, blend)) != 0;
}

// Lines are drawn on the background, which must then change with them.
static bool includes_background(const Params *look) {
    const Params bottom = params_layer(look, 0);
    return takes_palette(look, 0) && matters(&bottom, KEY(flow, shape));
}

static Stop background_of(const Params *look) {
    const double *color = params_numbers(look, KEY(, background));
    return (Stop){0, {color[0], color[1], color[2], color[3]}};
}

static void widen(ParamRange *range, const Stop *stop) {
    if (stop->rgba[3] > 0)
        *range =
            (ParamRange){fmin(range->low, stop_lightness(stop)), fmax(range->high, stop_lightness(stop))};
}

// Over all layers, so that a dark sky stays dark behind what glows.
static ParamRange lightness_range(const Params *look) {
    ParamRange range = {1, 0};
    for (int layer = 0; layer < params_layer_count(look); layer++) {
        const Params view = params_layer(look, layer);
        const Gradient gradient = gradient_of_layer(&view);
        for (int i = 0; takes_palette(look, layer) && i < gradient.count; i++)
            widen(&range, &gradient.stops[i]);
    }
    const Stop background = background_of(look);
    if (includes_background(look))
        widen(&range, &background);
    return range;
}

// Places the colors by their lightness, so that one palette after another leaves a look as either alone
// would.
static Gradient ramp_of(const Gradient *palette) {
    Gradient ramp = *palette;
    gradient_sort_by_lightness(&ramp);
    const double low = stop_lightness(&ramp.stops[0]), high = stop_lightness(&ramp.stops[ramp.count - 1]);
    gradient_spread(&ramp);
    for (int i = 0; high - low >= LEAST_SPAN && i < ramp.count; i++)
        ramp.stops[i].position = (stop_lightness(&ramp.stops[i]) - low) / (high - low);
    return ramp;
}

static double share_of(const Stop *stop, ParamRange range) {
    const double span = range.high - range.low;
    return span < LEAST_SPAN ? stop->position : clamp((stop_lightness(stop) - range.low) / span, 0, 1);
}

// Chroma goes to nothing toward black and white.
static void set_lightness(Stop *stop, double lightness) {
    double *lab = stop->rgba;
    srgb_to_oklab(lab);
    const double scale = lightness < lab[0] ? lightness / lab[0] : (1 - lightness) / fmax(1 - lab[0], 1e-6);
    lab[0] = lightness;
    lab[1] *= scale;
    lab[2] *= scale;
    oklab_to_srgb(lab);
}

// Between opposite hues the blend is gray, so there the nearer color lends its hue and chroma.
static Stop ramp_color(const Gradient *ramp, double share) {
    int next = 1;
    while (next + 1 < ramp->count && ramp->stops[next].position < share)
        next++;
    Stop left = ramp->stops[next - 1], right = ramp->stops[next];
    srgb_to_oklab(left.rgba);
    srgb_to_oklab(right.rgba);
    const Stop blended = gradient_at(ramp, share);
    if (left.rgba[1] * right.rgba[1] + left.rgba[2] * right.rgba[2] > -OPPOSED_CHROMA * OPPOSED_CHROMA)
        return blended;
    Stop nearer = ramp->stops[share - left.position < right.position - share ? next - 1 : next];
    set_lightness(&nearer, stop_lightness(&blended));
    return nearer;
}

static Stop fit_stop(Stop old, const Gradient *ramp, ParamRange range, bool keeps_lightness) {
    Stop stop = ramp_color(ramp, share_of(&old, range));
    if (keeps_lightness)
        set_lightness(&stop, clamp(stop_lightness(&old), 0, 1));
    stop.position = old.position;
    stop.rgba[3] = old.rgba[3];
    return stop_rounded(stop);
}

// A mesh's stops are its spots, so it gets no more.
static Gradient fit(const Params *view, const Gradient *ramp, ParamRange range) {
    const Gradient old = gradient_of_layer(view);
    Gradient fitted = {.is_oklab = old.is_oklab};
    for (int i = 0; i < old.count; i++) {
        const Stop *before = &old.stops[max_int(i - 1, 0)], *stop = &old.stops[i];
        const bool can_divide = stop->position - before->position > 0.02 && before->rgba[3] > 0 &&
                                stop->rgba[3] > 0 && !paints(view, PAINT_MESH);
        const double stride = can_divide ? fabs(share_of(stop, range) - share_of(before, range)) : 0;
        const int room = GRADIENT_MAX_STOPS - fitted.count - (old.count - i);
        const int added = min_int((int)(stride / LONGEST_STRIDE), room);
        for (int step = 1; step <= added; step++) {
            const double position =
                round(1000 * blend(before->position, stop->position, step / (added + 1.0))) / 1000;
            fitted.stops[fitted.count++] =
                fit_stop(gradient_at(&old, position), ramp, range, is_mixed_in(view));
        }
        fitted.stops[fitted.count++] = fit_stop(*stop, ramp, range, is_mixed_in(view));
    }
    return fitted;
}

static Gradient spread(const Params *view, const Gradient *palette) {
    const Gradient old = gradient_of_layer(view);
    Gradient result = *palette;
    for (Stop *stop = result.stops; !gradient_has_alpha(palette) && stop < result.stops + result.count;
         stop++)
        stop->rgba[3] = gradient_at(&old, stop->position).rgba[3];
    return result;
}

static bool put(Params *view, const Gradient *gradient, Error *error) {
    const ParamValue value = gradient_value(gradient);
    bool ok = params_set(view, params_index(view, KEY(color, gradient)), &value, error) &&
              params_set_number(view, KEY(color, blend), gradient->is_oklab, error) &&
              (!paints(view, PAINT_CHANNELS) ||
               params_set_number(view, KEY(pattern, paint), PAINT_GRADIENT, error));
    const ParamKey grade[] = {KEY(color, matrix), KEY(color, hue), KEY(color, saturation)};
    for (int i = 0; ok && i < COUNT_OF(grade); i++) {
        const int index = params_index(view, grade[i]);
        const ParamValue neutral = param_default(&view->items[index]);
        ok = params_set(view, index, &neutral, error);
    }
    return ok;
}

static bool fit_background(Params *look, const Gradient *ramp, ParamRange range, Error *error) {
    const Stop old = background_of(look), stop = fit_stop(old, ramp, range, false);
    const ParamValue value = {4, .numbers = {stop.rgba[0], stop.rgba[1], stop.rgba[2], old.rgba[3]}};
    return params_set(look, params_index(look, KEY(, background)), &value, error);
}

bool recolor(Params *look, int selected, const Gradient *palette, bool spreads_evenly, Error *error) {
    const int main_layer = recolor_main_layer(look, selected);
    if (main_layer < 0)
        return FAIL(error, "no layer of this look is painted with a gradient, so it takes no palette");
    if (spreads_evenly) {
        Params view = params_layer(look, main_layer);
        const Gradient gradient = spread(&view, palette);
        return put(&view, &gradient, error);
    }
    const ParamRange range = lightness_range(look);
    const Gradient ramp = ramp_of(palette);
    bool ok = !includes_background(look) || fit_background(look, &ramp, range, error);
    for (int layer = 0; ok && layer < params_layer_count(look); layer++) {
        Params view = params_layer(look, layer);
        if (!takes_palette(look, layer))
            continue;
        const Gradient gradient = paints(&view, PAINT_CHANNELS) ? *palette : fit(&view, &ramp, range);
        ok = put(&view, &gradient, error);
    }
    return ok;
}
