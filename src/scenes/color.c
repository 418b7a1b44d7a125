#include "scenes/color.h"

#include "base/basics.h"
#include "base/oklch.h"

#include <cglm/mat3.h>
#include <string.h>

// The figures are those of CSS's saturate() and hue-rotate(), row by row.
static const float LUMA[3] = {0.213F, 0.715F, 0.072F};
static const float QUARTER_TURN[3][3] = {
    {-0.213F, -0.715F, 0.928F},
    {0.143F, 0.140F, -0.283F},
    {-0.787F, 0.715F, 0.072F},
};

// Keeps luma, and scales and turns the rest: a saturation, or a turn of hue. cglm goes by columns.
static void chroma_matrix(double scale, double turn, mat3 matrix) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix[column][row] = (float)(LUMA[column] + scale * ((row == column) - (double)LUMA[column]) +
                                          turn * QUARTER_TURN[row][column]);
}

// The first rows of the group are a matrix, a hue, a saturation and a brightness.
static void fold_group(const Params *params, const ParamGroup *group, mat3 grade) {
    const Param *rows = &params->items[params_first(params, group)];
    for (int i = 0; i < 9; i++)
        grade[i % 3][i / 3] = (float)(rows[0].value.numbers[i] * rows[3].value.numbers[0]);
    const double angle = radians(rows[1].value.numbers[0]);
    mat3 hue, saturation;
    chroma_matrix(cos(angle), sin(angle), hue);
    chroma_matrix(rows[2].value.numbers[0], 0, saturation);
    glm_mat3_mul(hue, grade, grade);
    glm_mat3_mul(saturation, grade, grade);
}

void color_fold(const Params *params, const ParamGroup *group, float grade[9]) {
    mat3 folded;
    fold_group(params, group, folded);
    memcpy(grade, folded, sizeof folded);
}

void color_upload_grade(const Program *program, const Params *params) {
    float grade[9];
    color_fold(params, &COLOR_PARAMS, grade);
    program_set_floats(program, UNIFORM(grade), 9, grade);
}

bool color_is_graded(const Params *params, const ParamGroup *group) {
    mat3 grade;
    fold_group(params, group, grade);
    bool is_graded = false;
    for (int i = 0; i < 9; i++)
        is_graded |= fabs(grade[i / 3][i % 3] - (i % 4 ? 0.0 : 1.0)) > 1e-6;
    return is_graded;
}

double color_magnification(const Params *params) {
    mat3 grade;
    fold_group(params, &COLOR_PARAMS, grade);
    double most = 0;
    for (int row = 0; row < 3; row++)
        most = fmax(most, fabsf(grade[0][row]) + fabsf(grade[1][row]) + fabsf(grade[2][row]));
    return most;
}

bool color_stops_have_alpha(const Params *params) {
    const ParamValue *gradient = params_value(params, KEY(color, gradient));
    bool have_alpha = false;
    for (int i = 0; i < gradient->count / 4; i++)
        have_alpha |= gradient->transparency[i] != 0;
    return have_alpha;
}

ColorStops color_stops(const Params *params, bool with_alpha) {
    const ParamValue *gradient = params_value(params, KEY(color, gradient));
    const bool in_oklab = params_choice(params, KEY(color, blend)) == 1;
    ColorStops stops = {.count = gradient->count / 4};
    const double *stop = gradient->numbers, *before = stop;
    for (int i = 0; i < stops.count; i++, before = stop, stop += 4) {
        for (int channel = 0; channel < 3; channel++)
            stops.colors[i][channel] = stop[1 + channel];
        if (in_oklab)
            srgb_to_oklab(stops.colors[i]);
        stops.alphas[i] = with_alpha ? 1 - gradient->transparency[i] / 255.0 : 1;
        for (int channel = 0; channel < 3; channel++)
            stops.colors[i][channel] *= stops.alphas[i];
        stops.ramps[i][0] = before[0];
        stops.ramps[i][1] = 1 / fmax(stop[0] - before[0], 1e-20); // stops at one position make a step
    }
    return stops;
}

// Of a blend from 0 to 1, in pieces. The encoding is steepest at the darker end of each.
static double oklab_blend_slope(const double from[3], const double to[3]) {
    enum { PIECES = 16 };
    const double linear_below = 0.0031308;
    double most = 0, before[3], after[3], lab[3];
    oklab_to_linear(from, after);
    for (int piece = 1; piece <= PIECES; piece++) {
        memcpy(before, after, sizeof before);
        for (int i = 0; i < 3; i++)
            lab[i] = from[i] + (to[i] - from[i]) * piece / PIECES;
        oklab_to_linear(lab, after);
        for (int i = 0; i < 3; i++) {
            const double darker = fmin(before[i], after[i]);
            const double encoding = darker < linear_below ? 12.92 : 1.055 / 2.4 * pow(darker, 1 / 2.4 - 1);
            if (fmax(before[i], after[i]) > 0)
                most = fmax(most, encoding * fabs(after[i] - before[i]) * PIECES);
        }
    }
    return most;
}

double color_gradient_slope(const Params *params) {
    const ColorStops stops = color_stops(params, false);
    const bool in_oklab = params_choice(params, KEY(color, blend)) == 1;
    double most = 0;
    for (int i = 1; i < stops.count; i++) {
        const double *from = stops.colors[i - 1], *to = stops.colors[i];
        const double change = fmax(fabs(to[0] - from[0]), fmax(fabs(to[1] - from[1]), fabs(to[2] - from[2])));
        most =
            fmax(most, stops.ramps[i][1] * (in_oklab && change > 0 ? oklab_blend_slope(from, to) : change));
    }
    return most;
}

void color_upload_gradient(const Program *program, const Params *params, bool with_alpha) {
    const ColorStops stops = color_stops(params, with_alpha);
    program_set(program, MEMBER(stops, alphas), stops.count, stops.alphas);
    program_set(program, MEMBER(stops, colors), 3 * stops.count, stops.colors[0]);
    program_set(program, MEMBER(stops, ramps), 2 * stops.count, stops.ramps[0]);
}

void color_upload_linear(const Program *program, Uniform uniform, const double *encoded) {
    program_set(program, uniform,
                NUMBERS(srgb_to_linear(encoded[0]), srgb_to_linear(encoded[1]), srgb_to_linear(encoded[2])));
}
