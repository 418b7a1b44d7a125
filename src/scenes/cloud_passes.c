#include "scenes/cloud_passes.h"

#include "base/basics.h"
#include "scenes/msaa.h"

enum { TILE_SIDE = 512, WHOLE_SKY_SIDE = 192 };

// In meters, for sky.cloud_height = auto.
#define OVER_LAND 700.0
#define OVER_EYE 500.0

// The clouds shade each other as if the sun stood at least this many degrees high. Under a lower one they
// would leave hardly any light.
#define LEAST_ELEVATION 22

typedef enum { NOISE, MAP, SMOOTH, MARCH, WHOLE_SKY } Job;

static bool use(PassRunner *runner, const Params *params, Job job, Error *error) {
    static const char *const FILES[] = {[NOISE] = "shaders/view/cloud_noise.glsl",
                                        [MAP] = "shaders/view/cloud_map.glsl",
                                        [SMOOTH] = "shaders/view/cloud_smooth.glsl"};
    if (job < MARCH)
        return pass_use(runner, (Pass){FILES[job], .params = params}, NULL, error);
    Text defines = {0};
    lighting_define(params, false, false, &defines);
    text_format(&defines, "#define IS_WHOLE_SKY %d\n", job == WHOLE_SKY);
    return pass_use(runner,
                    (Pass){"shaders/view/clouds.glsl", params, .vertex = "shaders/view/sky.vert",
                           .fragment = "shaders/view/clouds.frag"},
                    &defines, error);
}

bool clouds_prepare(PassRunner *runner, const Params *params, bool reflects, Error *error) {
    bool ok = true;
    for (Job job = 0; ok && clouds_exist(params) && job <= (reflects ? WHOLE_SKY : MARCH); job++)
        ok = use(runner, params, job, error);
    return ok;
}

static bool draw_tile(Clouds *clouds, PassRunner *runner, const Params *params, Job job, Error *error) {
    Texture *tile = job == NOISE ? &clouds->noise : &clouds->map;
    const TextureDesc desc = {TILE_SIDE, TILE_SIDE, FORMAT_RGBA8, FILTER_LINEAR, .repeats = {true, true}};
    if (!texture_reserve(tile, desc, error) || !use(runner, params, job, error))
        return false;
    const Axes sun = sky_light_axes(params, LEAST_ELEVATION);
    const double lean = CLOUD_DEPTH / CLOUD_TILE / sun.back[1];
    program_set(runner->program, UNIFORM(width), NUMBERS(TILE_SIDE));
    program_set(runner->program, UNIFORM(lean), NUMBERS(lean * sun.back[0], lean * sun.back[2]));
    program_set_texture(runner->program, UNIFORM(u_cloud_noise), &clouds->noise);
    return pass_run(runner, texture_whole(tile), 1, tile, error);
}

static bool update_map(Clouds *clouds, PassRunner *runner, const Params *params, Error *error) {
    const Axes sun = sky_light_axes(params, LEAST_ELEVATION);
    const uint64_t hash = number_hash(
        sun.back[0], number_hash(sun.back[2], number_hash(params_number(params, KEY(sky, clouds)), 0)));
    if (hash == clouds->map_hash)
        return true;
    clouds->has_noise = clouds->has_noise || draw_tile(clouds, runner, params, NOISE, error);
    const bool ok = clouds->has_noise && draw_tile(clouds, runner, params, MAP, error);
    clouds->map_hash = ok ? hash : 0;
    return ok && pass_checkpoint(runner, error);
}

static bool march(const Clouds *clouds, PassRunner *runner, const Params *params, Job job,
                  const Lighting *lighting, Draw draw, Error *error) {
    if (!use(runner, params, job, error))
        return false;
    lighting_upload(runner->program, lighting, params);
    program_set(runner->program, UNIFORM(width), NUMBERS(WHOLE_SKY_SIDE));
    program_set(runner->program, UNIFORM(steps),
                NUMBERS(round(sqrt(0.9 * params_number(params, KEY(sky, cloud_resolution))))));
    program_set_texture(runner->program, UNIFORM(u_cloud_noise), &clouds->noise);
    pass_cover(runner, draw);
    return true;
}

static bool draw_picture(Clouds *clouds, PassRunner *runner, const Params *params,
                         const SceneFrame *scene_frame, const View *view, Lighting lighting, Error *error) {
    const CoarsePiece coarse =
        msaa_coarse_piece(scene_frame, params_choice(params, KEY(sky, cloud_resolution)), 0);
    TextureDesc desc = {coarse.room[0], coarse.room[1], FORMAT_RGBA32F, .filter = FILTER_LINEAR};
    const Projection projection = projection_perspective(view, &coarse.crop);
    lighting.projection = &projection;
    if (!texture_reserve(&clouds->marched, desc, error) || !texture_reserve(&clouds->picture, desc, error) ||
        !march(clouds, runner, params, MARCH, &lighting,
               (Draw){&clouds->marched, coarse.width, .height = coarse.height}, error) ||
        !use(runner, params, SMOOTH, error))
        return false;
    for (int i = 0; i < 2; i++) {
        clouds->picture_place[i] = coarse.place[i];
        clouds->picture_place[2 + i] = coarse.place[2 + i] - 0.5 / coarse.room[i]; // smoothing moves it
    }
    program_set(runner->program, UNIFORM(last), NUMBERS(coarse.width - 1, coarse.height - 1));
    program_set_texture(runner->program, UNIFORM(u_cloud_picture), &clouds->marched);
    return pass_run(runner, (Rectangle){.width = coarse.width, .height = coarse.height}, 1, &clouds->picture,
                    error);
}

bool clouds_draw(Clouds *clouds, PassRunner *runner, const Params *params, const SceneFrame *scene_frame,
                 const View *view, Lighting lighting, double top, bool reflects, Error *error) {
    if (!clouds_exist(params) || lighting.is_underground)
        return true;
    const double unit = params_number(params, KEY(sky, meters_per_unit));
    const double height = params_number(params, KEY(sky, cloud_height));
    clouds->base =
        height > 0 ? top + height / unit : fmax(top + OVER_LAND / unit, view->eye[1] + OVER_EYE / unit);
    if (!update_map(clouds, runner, params, error) ||
        (!msaa_has_alpha(params) &&
         !draw_picture(clouds, runner, params, scene_frame, view, lighting, error)))
        return false;
    if (!reflects)
        return true;
    // From the water's level.
    const Projection projection = {.eye = {view->eye[0], 0, view->eye[2]}};
    lighting.projection = &projection;
    const int side = WHOLE_SKY_SIDE;
    return texture_reserve(&clouds->whole_sky,
                           (TextureDesc){side, side, FORMAT_RGBA32F, .filter = FILTER_LINEAR}, error) &&
           march(clouds, runner, params, WHOLE_SKY, &lighting,
                 (Draw){&clouds->whole_sky, side, .height = side}, error);
}
