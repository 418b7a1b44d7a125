#include "scenes/pattern/pattern_maps.h"

#include "base/basics.h"
#include "gpu/readback.h"
#include "scenes/color.h"
#include "scenes/pattern/pattern.h"

#include <stdlib.h>

enum { STRIP_PIXELS = 1 << 20 };

#define UNLIT_RELIEF 0.25 // stands in for a pattern.relief of 0
#define HEADROOM 4        // for what a blended loop or a mapping adds to the heights
#define MATTE 0.85        // the roughness at a pattern.gloss of 0
#define GLOSSY 0.25       // and of 1

static bool reset_group(Params *params, const ParamGroup *group, Error *error) {
    bool ok = true;
    for (int first = params_first(params, group), i = first; ok && i < first + group->count; i++) {
        const ParamValue initial = param_default(&params->items[i]);
        ok = params_set(params, i, &initial, error);
    }
    return ok;
}

static bool without_light(const Params *params, Params *unlit, Error *error) {
    return params_copy(unlit, params, error) && params_set_number(unlit, KEY(pattern, relief), 0, error) &&
           params_set_number(unlit, KEY(pattern, metal), 0, error) &&
           params_set_number(unlit, KEY(pattern, sphere_shading), 0, error);
}

// No height lies further from zero.
static double height_bound(const Params *params, const Frame *frame) {
    if (params_number(params, KEY(pattern, folds)) != 0)
        return 1;
    const double *tilt = params_numbers(params, KEY(pattern, tilt)),
                 *center = params_numbers(params, KEY(pattern, center));
    const double corner = hypot(frame->width, frame->height) / min_int(frame->width, frame->height) / 2;
    const double reach =
        pattern_tiles(params) ? 1 : (corner + hypot(center[0], center[1])) / pattern_zoom(params);
    const double bound = params_number(params, KEY(pattern, contrast)) + hypot(tilt[0], tilt[1]) * reach;
    return bound > 0 ? HEADROOM * bound : 1;
}

// The pattern that paints its height as a gray, from -`bound` in black to `bound` in white.
static bool as_heights(const Params *params, double bound, Params *gray, Error *error) {
    ParamValue tilt = *params_value(params, KEY(pattern, tilt));
    tilt.numbers[0] /= bound;
    tilt.numbers[1] /= bound;
    return without_light(params, gray, error) && reset_group(gray, &COLOR_PARAMS, error) &&
           reset_group(gray, &GRADIENT_PARAMS[PATTERN_OWN], error) &&
           params_assign(gray, "color.gradient = 0 #000000, 1 #ffffff", error) &&
           params_assign(gray, "color.blend = srgb", error) &&
           params_set_number(gray, KEY(pattern, paint), PAINT_GRADIENT, error) &&
           params_set_number(gray, KEY(pattern, range), RANGE_UNIT, error) &&
           params_set_number(gray, KEY(pattern, contours), 0, error) &&
           params_set_number(gray, KEY(pattern, film), 0, error) &&
           params_set_number(gray, KEY(pattern, stars), 0, error) &&
           params_set_number(gray, KEY(pattern, contrast),
                             params_number(params, KEY(pattern, contrast)) / bound, error) &&
           params_set(gray, params_index(gray, KEY(pattern, tilt)), &tilt, error);
}

int pattern_maps_strip_rows(const PatternMaps *maps) {
    return min_int(maps->scene_frame.frame.height, STRIP_PIXELS / maps->scene_frame.frame.width);
}

static bool measure(const PatternMaps *maps, const Progress *progress, ParamRange *range, Error *error) {
    const int width = maps->heights.width, height = maps->heights.height,
              step = pattern_maps_strip_rows(maps);
    float *values = malloc(sizeof *values * (size_t)width * (size_t)step);
    bool ok = values || FAIL_MEMORY(error);
    *range = (ParamRange){1, 0};
    for (int first = 0; ok && first < height; first += step) {
        const int rows = min_int(step, height - first);
        ok = progress_report(progress, (double)first / height, error) &&
             texture_read(&maps->heights, (Rectangle){0, first, width, rows}, width, values, error);
        for (int i = 0; ok && i < width * rows; i++)
            *range = (ParamRange){fmin(range->low, values[i]), fmax(range->high, values[i])};
    }
    free(values);
    return ok;
}

bool pattern_maps_begin(PatternMaps *maps, const Progress *progress, Error *error) {
    const Params *params = maps->params;
    SceneFrame whole = maps->scene_frame;
    const int width = whole.frame.width, height = whole.frame.height;
    const double bound = height_bound(params, &whole.frame);
    whole.target = &maps->heights;
    Params gray = {0};
    ParamRange range;
    const bool ok =
        texture_reserve(&maps->heights, (TextureDesc){width, height, .format = FORMAT_R32F}, error) &&
        texture_reserve(&maps->strip,
                        (TextureDesc){width, pattern_maps_strip_rows(maps), .format = FORMAT_RGBA32F},
                        error) &&
        as_heights(params, bound, &gray, error) && PATTERN_SCENE.draw(maps->runner, &gray, &whole, error) &&
        measure(maps, progress, &range, error);
    params_free(&gray);
    if (!ok)
        return false;
    const double given = params_number(params, KEY(pattern, relief)),
                 relief = given != 0 ? given : UNLIT_RELIEF;
    const double span = range.high - range.low, factor = span > 0 ? copysign(1 / span, relief) : 0;
    maps->height_scale[0] = factor;
    maps->height_scale[1] = 0.5 - factor * (range.low + range.high) / 2;
    maps->depth_pixels = 2 * bound * span * pattern_relief_pixels(params, &whole.frame, fabs(relief));
    return true;
}

bool pattern_maps_derive(PatternMaps *maps, MapsKind kind, Rectangle piece, Error *error) {
    const Params *params = maps->params;
    Text defines = {0};
    text_format(&defines, "#define IS_FINISH %d\n", kind == MAPS_FINISH);
    if (!pass_use(maps->runner, (Pass){"shaders/pattern/maps.glsl", .params = params}, &defines, error))
        return false;
    const double metal = params_number(params, KEY(pattern, metal)),
                 paint = blend(MATTE, GLOSSY, fmin(params_number(params, KEY(pattern, gloss)), 1));
    Program *program = maps->runner->program;
    program_set_texture(program, UNIFORM(u_heights), &maps->heights);
    program_set(program, UNIFORM(size), NUMBERS(maps->heights.width, maps->heights.height));
    program_set(program, UNIFORM(height_scale), 2, maps->height_scale);
    program_set(program, UNIFORM(depth_pixels), 1, &maps->depth_pixels);
    program_set(program, UNIFORM(joins), NUMBERS(pattern_tiles(params)));
    program_set(program, UNIFORM(base_roughness),
                NUMBERS(blend(paint, params_number(params, KEY(pattern, roughness)), metal)));
    program_set(program, UNIFORM(metalness), 1, &metal);
    return pass_run(maps->runner, piece, 1, &maps->strip, error);
}

static bool draw_color(const PatternMaps *maps, Rectangle piece, Error *error) {
    SceneFrame strip = maps->scene_frame;
    strip.frame.piece = piece;
    strip.target = &maps->strip;
    strip.output.has_alpha = true;
    Params unlit = {0};
    const bool ok =
        without_light(maps->params, &unlit, error) && PATTERN_SCENE.draw(maps->runner, &unlit, &strip, error);
    params_free(&unlit);
    return ok;
}

bool pattern_maps_read(PatternMaps *maps, MapsKind kind, int first, int rows, float *pixels, Error *error) {
    const int width = maps->heights.width;
    const Rectangle piece = {0, first, width, rows};
    const bool ok = (kind == MAPS_COLOR ? draw_color(maps, piece, error)
                                        : pattern_maps_derive(maps, kind, piece, error)) &&
                    texture_read(&maps->strip, (Rectangle){0, 0, width, rows}, width, pixels, error);
    for (int i = 0; ok && kind == MAPS_COLOR && i < width * rows; i++, pixels += 4)
        for (int channel = 0; pixels[3] > 0 && channel < 3; channel++)
            pixels[channel] /= pixels[3];
    return ok;
}

void pattern_maps_free(PatternMaps *maps) {
    texture_free(&maps->heights);
    texture_free(&maps->strip);
}
