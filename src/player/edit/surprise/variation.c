#include "player/edit/surprise/variation.h"

#include "base/basics.h"
#include "base/number.h"
#include "params/condition.h"
#include "params/layers.h"
#include "params/tracks.h"
#include "player/edit/color/palettes.h"
#include "player/edit/color/recolor.h"

#include <stdio.h>
#include <string.h>

#define GOLDEN 0.6180339887498949
#define MOST_HUE 120.0 // degrees, at the greatest distance
#define LAND_HUE 0.12  // the share of that which grass and water bear

enum { PALETTE_STRIDE = 7 }; // shares no factor with their number, and steps from family to family

static const double REACH[DISTANCE_COUNT] = {0.3, 0.6, 1};

// At the greatest distance, a key is doubled or halved up to `octaves` times, so that what is off stays off;
// or it moves by up to `step`.
typedef struct {
    ParamKey key;
    double octaves, step;
} Spread;

static const Spread SHAPE_SPREADS[] = {
    {KEY(pattern, zoom), .octaves = 1},
    {KEY(pattern, contrast), .octaves = 0.35},
    {KEY(pattern, folds), .octaves = 1},
    {KEY(pattern, swirl), .octaves = 1.2},
    {KEY(pattern, shear), .octaves = 0.7},
    {KEY(pattern, contours), .octaves = 0.8},
    {KEY(pattern, relief), .octaves = 0.7},
    {KEY(pattern, ridges), .octaves = 0.7},
    {KEY(pattern, ridge_height), .octaves = 0.6},
    {KEY(pattern, spot_power), .octaves = 0.6},
    {KEY(noise, warp), .octaves = 1.2},
    {KEY(noise, gain), .octaves = 0.3},
    {KEY(flow, scale), .octaves = 1},
    {KEY(flow, width), .octaves = 0.8},
    {KEY(flow, length), .octaves = 0.6},
    {KEY(flow, turbulence), .octaves = 0.7},
    {KEY(flow, thickness), .octaves = 1},
    {KEY(flow, swirl), .octaves = 1},
    {KEY(terrain, frequency), .octaves = 0.4},
    {KEY(terrain, height), .octaves = 0.3},
    {KEY(band, scale_z), .octaves = 0.4},
    {KEY(band, lift), .octaves = 0.3},
};
static const Spread COLOR_SPREADS[] = {
    {KEY(color, saturation), .octaves = 0.3},
    {KEY(pattern, film_thickness), .octaves = 0.7},
    {KEY(sun, heading), .step = 150},
    {KEY(sun, elevation), .octaves = 1.2},
};
static const Spread MOTION_SPREADS[] = {
    {KEY(pattern, drift), .octaves = 1},     {KEY(pattern, spin), .octaves = 1},
    {KEY(pattern, cycle), .octaves = 1},     {KEY(pattern, shear_rate), .octaves = 1},
    {KEY(pattern, spot_rate), .octaves = 1}, {KEY(flow, evolution), .octaves = 1.5},
};

// What a far variation may switch on.
static const struct {
    ParamKey key;
    double low, high;
} FEATURES[] = {
    {KEY(pattern, mirrors), 3, 8}, {KEY(pattern, swirl), 40, 110}, {KEY(pattern, shear), 0.5, 1.1},
    {KEY(pattern, folds), 2, 4},   {KEY(pattern, steps), 6, 14},   {KEY(noise, warp), 0.4, 1},
    {KEY(flow, swirl), 0.8, 2},    {KEY(flow, gather), 0.4, 1},    {KEY(flow, outward), 0.6, 1.5},
};

typedef struct {
    Params *look;
    Distance distance;
    int turn;
    Random random;
    Error *error;
    bool ok; // stays false after the first failure
} Variation;

// Either way, and never by so little that nothing seems to change.
static double deviate(Variation *variation) {
    const double amount = REACH[variation->distance] * random_between(&variation->random, 0.3, 1);
    return random_below(&variation->random, 2) ? amount : -amount;
}

static bool can_vary(const Params *look, int index) {
    return layer_is_shown(look, look->items[index].layer) && params_matters(look, index) &&
           !tracks_move(look, index);
}

// In three digits, so that it reads well when saved, and no further past the slider than it was.
static void put(Variation *variation, int index, double factor, double step) {
    if (!can_vary(variation->look, index))
        return;
    const ParamRow row = params_row(variation->look, index);
    ParamValue value = variation->look->items[index].value;
    for (double *number = value.numbers; number < value.numbers + value.count; number++) {
        double varied = *number * factor + step;
        char digits[32];
        snprintf(digits, sizeof digits, row.type == PARAM_INTEGER ? "%.0f" : "%.3g", varied);
        number_parse(span_of(digits), &varied);
        *number = clamp(varied, fmin(row.slider.low, *number), fmax(row.slider.high, *number));
    }
    variation->ok = variation->ok && params_set(variation->look, index, &value, variation->error);
}

// All layers go the same way, as they may be made to match.
static void put_in_layers(Variation *variation, ParamKey key, double factor, double step) {
    for (int layer = 0; layer < params_layer_count(variation->look); layer++)
        put(variation, params_index_at(variation->look, key, layer), factor, step);
}

static void spread_keys(Variation *variation, const Spread *spreads, int count) {
    for (const Spread *spread = spreads; spread < spreads + count; spread++) {
        const double amount = deviate(variation);
        put_in_layers(variation, spread->key, exp2(amount * spread->octaves), amount * spread->step);
    }
}

static bool has_land(const Params *look) {
    bool found = false;
    for (int layer = 0; layer < params_layer_count(look); layer++)
        found |= layer_is_shown(look, layer) &&
                 params_belongs(look, params_index_at(look, KEY(terrain, form), layer));
    return found;
}

// A land's gradient is tuned to its water and forests, so it takes no palette.
static void vary_color(Variation *variation) {
    Params *look = variation->look;
    const bool is_land = has_land(look);
    const bool takes_palette = variation->distance == DISTANCE_FAR ||
                               (variation->distance == DISTANCE_MIDDLE && variation->turn % 2);
    if (takes_palette && !is_land && recolor_main_layer(look, 0) >= 0) {
        const Gradient palette = ready_palette(variation->turn * PALETTE_STRIDE % READY_PALETTES);
        variation->ok = variation->ok && recolor(look, 0, &palette, false, variation->error);
        return;
    }
    const double turn = (2 * wrap(variation->turn * GOLDEN, 1) - 1) * REACH[variation->distance] * MOST_HUE;
    for (int layer = 0; layer < params_layer_count(look); layer++) {
        const int index = params_index_at(look, KEY(color, hue), layer);
        const double hue = look->items[index].value.numbers[0];
        put(variation, index, 0, round(remainder(hue + turn * (is_land ? LAND_HUE : 1), 360)));
    }
    spread_keys(variation, COLOR_SPREADS, COUNT_OF(COLOR_SPREADS));
}

// Only inputs whose author gave them a range.
static void vary_inputs(Variation *variation) {
    for (int i = params_own_count(variation->look); i < variation->look->count; i++) {
        const Param *param = &variation->look->items[i];
        const ParamRow *row = param->row;
        if (strcmp(param->section, "shader.input") == 0 && row->type == PARAM_NUMBER && row_count(row) == 1 &&
            row->slider.high == row->hard.high)
            put(variation, i, 1, deviate(variation) * (row->hard.high - row->hard.low) / 2);
    }
}

static void add_feature(Variation *variation) {
    const Params *look = variation->look;
    for (int i = 0; i < COUNT_OF(FEATURES); i++) {
        const int feature = (variation->turn + i) % COUNT_OF(FEATURES);
        const double amount =
            random_between(&variation->random, FEATURES[feature].low, FEATURES[feature].high);
        bool is_off = false;
        for (int layer = 0; layer < params_layer_count(look); layer++) {
            const int index = params_index_at(look, FEATURES[feature].key, layer);
            if (can_vary(look, index) && value_is_zero(&look->items[index].value)) {
                put(variation, index, 1, amount);
                is_off = true;
            }
        }
        if (is_off)
            return;
    }
}

// Layers that share a seed go on sharing it.
static void shift_seeds(Variation *variation, ParamKey key) {
    const int shift = 1 + random_below(&variation->random, 99999);
    for (int layer = 0; layer < params_layer_count(variation->look); layer++) {
        const int index = params_index_at(variation->look, key, layer);
        put(variation, index, 0, fmod(variation->look->items[index].value.numbers[0] + shift, 100000));
    }
}

static void vary_shape(Variation *variation) {
    spread_keys(variation, SHAPE_SPREADS, COUNT_OF(SHAPE_SPREADS));
    vary_inputs(variation);
    if (variation->distance == DISTANCE_NEAR)
        return;
    shift_seeds(variation, KEY(noise, seed));
    shift_seeds(variation, KEY(surface, seed));
    if (variation->distance == DISTANCE_FAR && random_below(&variation->random, 3) &&
        !has_land(variation->look))
        add_feature(variation);
}

static void vary_motion(Variation *variation) {
    put_in_layers(variation, KEY(time, speed), exp2(1.3 * deviate(variation)), 0);
    spread_keys(variation, MOTION_SPREADS, COUNT_OF(MOTION_SPREADS));
}

bool vary(Params *look, const VariationSettings *settings, int turn, Random *random, Error *error) {
    static void (*const VARY[ASPECT_COUNT])(Variation *) = {vary_color, vary_shape, vary_motion};
    Variation variation = {look, settings->distance, turn, .error = error, .ok = true};
    for (int aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        for (int i = 0; i < COUNT_OF(variation.random.state); i++)
            variation.random.state[i] = (unsigned short)random_below(random, 1 << 16);
        if (!settings->is_locked[aspect])
            VARY[aspect](&variation);
    }
    return variation.ok;
}
