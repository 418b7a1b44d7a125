#include "player/edit/color/gradient_stops.h"

#include "base/basics.h"
#include "base/oklch.h"

#include <stdlib.h>

Gradient gradient_of(const Params *view, const ParamValue *value) {
    Gradient gradient = {.count = value->count / 4, .is_oklab = params_choice(view, KEY(color, blend))};
    for (int i = 0; i < gradient.count; i++) {
        const double *numbers = &value->numbers[4 * (size_t)i];
        gradient.stops[i] =
            (Stop){numbers[0], {numbers[1], numbers[2], numbers[3], 1 - value->transparency[i] / 255.0}};
    }
    return gradient;
}

Gradient gradient_of_layer(const Params *view) {
    return gradient_of(view, params_value(view, KEY(color, gradient)));
}

ParamValue gradient_value(const Gradient *gradient) {
    ParamValue value = {0};
    for (int i = 0; i < gradient->count; i++) {
        const Stop *stop = &gradient->stops[i];
        value.numbers[value.count++] = stop->position;
        for (int channel = 0; channel < 3; channel++)
            value.numbers[value.count++] = stop->rgba[channel];
        value.transparency[i] = (unsigned char)(255 - lround(255 * stop->rgba[3]));
    }
    return value;
}

Stop gradient_at(const Gradient *gradient, double position) {
    int next = 0;
    while (next < gradient->count && gradient->stops[next].position < position)
        next++;
    Stop left = gradient->stops[max_int(next - 1, 0)],
         right = gradient->stops[min_int(next, gradient->count - 1)];
    const double span = right.position - left.position,
                 share = span > 0 ? (position - left.position) / span : 0;
    if (gradient->is_oklab) {
        srgb_to_oklab(left.rgba);
        srgb_to_oklab(right.rgba);
    }
    // Colors are blended premultiplied, so that a clear stop lends none of its own.
    const double alpha = blend(left.rgba[3], right.rgba[3], share);
    Stop stop = {position, {[3] = alpha}};
    for (int i = 0; i < 3; i++)
        stop.rgba[i] = blend(left.rgba[i], right.rgba[i], alpha > 0 ? share * right.rgba[3] / alpha : share);
    if (gradient->is_oklab)
        oklab_to_srgb(stop.rgba);
    return stop;
}

bool gradient_has_alpha(const Gradient *gradient) {
    for (int i = 0; i < gradient->count; i++)
        if (gradient->stops[i].rgba[3] < 1)
            return true;
    return false;
}

void gradient_spread(Gradient *gradient) {
    for (int i = 0; i < gradient->count; i++)
        gradient->stops[i].position = round(1000.0 * i / max_int(gradient->count - 1, 1)) / 1000;
}

static int compare_lightness(const void *first, const void *second) {
    const double difference = stop_lightness(first) - stop_lightness(second);
    return (difference > 0) - (difference < 0);
}

void gradient_sort_by_lightness(Gradient *gradient) {
    qsort(gradient->stops, (size_t)gradient->count, sizeof(Stop), compare_lightness);
}

Stop stop_of_hex(unsigned color) {
    return (Stop){0, {(color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0, 1}};
}

Stop stop_rounded(Stop stop) {
    for (int i = 0; i < 4; i++)
        stop.rgba[i] = round(255 * stop.rgba[i]) / 255;
    return stop;
}

double stop_lightness(const Stop *stop) {
    Stop lab = *stop;
    srgb_to_oklab(lab.rgba);
    return lab.rgba[0];
}
