#include "scenes/lighting.h"

#include "base/basics.h"
#include "scenes/color.h"
#include "scenes/msaa.h"
#include "scenes/noise.h"
#include "scenes/row_defines.h"
#include "view/light.h"

// With the sky's, this shows level ground in about its own color under the default sun.
#define SUN_POWER 1.55
#define SKY_POWER 0.5

// A lower sun would stretch the shadow map without end. A wave may take the gradient sky's sun there too.
static Axes sun_axes(const Params *params) {
    return sky_light_axes(params, 1);
}

bool shadows_begin(Shadows *shadows, const Params *params, const Bounds *box, int side, Draw *draw,
                   Error *error) {
    if (!texture_reserve(&shadows->map, (TextureDesc){side, side, FORMAT_DEPTH, .filter = FILTER_LINEAR},
                         error))
        return false;
    shadows->projection = projection_orthographic(sun_axes(params), box, side);
    texture_clear(&shadows->map, NULL, 1);
    *draw = shadows_draw(shadows);
    return true;
}

Draw shadows_draw(const Shadows *shadows) {
    return (Draw){&shadows->map, shadows->map.width, shadows->map.height, .depth = DEPTH_SHADOW};
}

void lighting_define(const Params *params, bool has_shadows, bool is_underground, Text *defines) {
    text_format(defines, "#define HAS_SHADOWS %d\n#define IS_UNDERGROUND %d\n#define HAS_ATMOSPHERE %d\n",
                has_shadows, is_underground, sky_is_physical(params) && !is_underground);
    row_defines(params, &EXPOSURE_PARAMS, defines);
    text_format(defines, "#define HAS_CLOUD_LAYER %d\n", clouds_exist(params) && !is_underground);
    if (gpu_capabilities()->is_llvmpipe && params_choice(params, KEY(camera, antialias)))
        text_add(defines, "#define TESTS_DEPTH_LATE\n");
    if (sky_is_physical(params))
        sky_define(defines);
}

void shadows_upload(Program *program, Uniform map, Uniform to_map, const Shadows *shadows) {
    const Projection *projection = &shadows->projection;
    double matrix[4][4] = {[3] = {0.5, 0.5, 0.5, 1}};
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            matrix[column][row] = projection->to_clip[column][row] * (row < 2 ? 0.5 : 1);
            matrix[3][row] -= matrix[column][row] * projection->eye[column];
        }
    }
    program_set(program, to_map, 16, matrix[0]);
    program_set_texture(program, map, &shadows->map);
}

static void upload_light(const Program *program, const Lighting *lighting, const Params *params) {
    const double daylight = lighting->is_underground ? 0 : 1;
    double sunlight[3], ambient[3], lamp[4] = {[3] = 1 / fmax(pow(lighting->lamp_reach, 2), 1e-12)};
    for (int i = 0; i < 3; i++) {
        sunlight[i] = daylight * SUN_POWER * params_number(params, KEY(sun, strength)) *
                      srgb_to_linear(params_numbers(params, KEY(sun, color))[i]);
        ambient[i] = blend(0.05, SKY_POWER, daylight) *
                     blend(srgb_to_linear(params_numbers(params, KEY(sky, zenith))[i]),
                           srgb_to_linear(params_numbers(params, KEY(sky, horizon))[i]), 0.55);
        lamp[i] = srgb_to_linear(lighting->lamp_color[i]);
    }
    program_set(program, MEMBER(lighting, toward_sun), 3, sun_axes(params).back);
    program_set(program, MEMBER(lighting, sunlight), 3, sunlight);
    program_set(program, MEMBER(lighting, ambient), 3, ambient);
    program_set(program, MEMBER(lighting, lamp), 4, lamp);
    color_upload_linear(program, MEMBER(lighting, zenith), params_numbers(params, KEY(sky, zenith)));
    color_upload_linear(program, MEMBER(lighting, horizon), params_numbers(params, KEY(sky, horizon)));
    program_set(program, MEMBER(lighting, haze),
                NUMBERS(params_number(params, KEY(sky, haze)) / lighting->size));
}

void lighting_upload(Program *program, const Lighting *lighting, const Params *params) {
    const Projection *projection = lighting->projection;
    program_set(program, MEMBER(lighting, eye), 3, projection->eye);
    program_set(program, MEMBER(lighting, to_clip), 16, projection->to_clip[0]);
    program_set(program, MEMBER(lighting, rays), 9, projection->rays[0]);
    program_set(program, MEMBER(lighting, near), 1, &projection->near);
    program_set(program, MEMBER(lighting, cloudiness), 1, params_numbers(params, KEY(sky, clouds)));
    const double time = lighting->time;
    uint32_t clouds[8];
    noise_plain_origin((double[]){0.006 * time + 3.1, 0.4, 0.002 * time + 100}, clouds);
    noise_plain_origin((double[]){0.02 * time, 0.9, 0.01 * time + 150}, clouds + 4);
    program_set_words(program, MEMBER(lighting, clouds), 8, clouds);
    if (sky_is_physical(params) && !lighting->is_underground)
        sky_upload(program, lighting->sky, params, lighting->reach, lighting->origin, time);
    else
        upload_light(program, lighting, params);
    if (!lighting->shadows)
        return;
    shadows_upload(program, UNIFORM(u_shadows), MEMBER(lighting, to_shadow), lighting->shadows);
    program_set(program, MEMBER(lighting, shadow_grain), NUMBERS(1 / lighting->shadows->projection.pixels));
}

Projection frame_projection(const SceneFrame *scene_frame, const View *view) {
    const Rectangle piece = msaa_piece(scene_frame);
    const double left = piece.x + scene_frame->shift[0], bottom = piece.y + scene_frame->shift[1];
    return projection_perspective(view, &(Crop){scene_frame->frame.width, scene_frame->frame.height, left,
                                                bottom, left + piece.width, bottom + piece.height});
}
