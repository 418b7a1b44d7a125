#include "scenes/band/band.h"

#include "base/basics.h"
#include "scenes/band/band_layout.h"
#include "scenes/band/band_params.h"
#include "scenes/band/band_surface.h"
#include "scenes/cloud_passes.h"
#include "scenes/color.h"
#include "scenes/lighting.h"
#include "scenes/msaa.h"
#include "scenes/pattern/pattern.h"
#include "scenes/ramp.h"
#include "scenes/row_defines.h"
#include "scenes/surface_texture.h"
#include "scenes/walkers/company.h"
#include "view/light.h"

// The map is drawn anew for every frame.
enum { SHADOW_SIDE = 1024 };

typedef struct {
    BandLayout layout;
    World world;
    BandSurface surface;
    Company company;
    Texture ramp;
    SurfaceTexture surface_texture;
    Sky sky;
    Shadows shadows;
    Texture msaa;
} Band;

typedef enum { SURFACE_DEPTH, SURFACE, SKY, PART_COUNT } Part;

static const char *const STAGES[PART_COUNT][2] = {
    [SURFACE_DEPTH] = {"shaders/band/band.vert", "shaders/view/depth.frag"},
    [SURFACE] = {"shaders/band/band.vert", "shaders/band/band.frag"},
    [SKY] = {"shaders/view/sky.vert", "shaders/view/sky.frag"},
};

static bool has_shadows(const Params *params) {
    return params_choice(params, KEY(sun, shadows));
}

static BandMaterial material_of(const Params *params) {
    return (BandMaterial)params_choice(params, KEY(band, material));
}

// Adds the #defines that specialize the programs of shaders/band/common.glsl.
static void band_define(const Params *params, Text *defines) {
    lighting_define(params, has_shadows(params), false, defines);
    row_defines(params, &SKY_PARAMS, defines);
    row_defines(params, &RIBBON_PARAMS, defines);
    row_defines(params, &BAND_MATERIAL_PARAMS, defines);
}

static bool use_program(PassRunner *runner, const Params *params, Part part, Error *error) {
    Text defines = {0};
    band_define(params, &defines);
    return pass_use(
        runner,
        (Pass){"shaders/band/common.glsl", params, .vertex = STAGES[part][0], .fragment = STAGES[part][1]},
        &defines, error);
}

static bool prepare(PassRunner *runner, const Params *params, const PassOutput *output, Error *error) {
    const BandMaterial material = material_of(params);
    return band_surface_use(runner, params, error) && clouds_prepare(runner, params, false, error) &&
           msaa_use_resolve(runner, params, output, error) &&
           (material != BAND_GRADIENT || ramp_use(runner, params, error)) &&
           (material != BAND_PATTERN || surface_texture_prepare(runner, params, true, error)) &&
           use_program(runner, params, SURFACE_DEPTH, error) && use_program(runner, params, SURFACE, error) &&
           use_program(runner, params, SKY, error);
}

// One view of the band that is being drawn.
typedef struct {
    Band *band;
    PassRunner *runner;
    const Params *params;
    Projection projection;
    Axes axes;
    Draw draw; // its target and depth test
} SceneView;

static Lighting lighting_of(const SceneView *scene_view, bool takes_shadows) {
    static const double NO_LAMP[3] = {0};
    const Band *band = scene_view->band;
    return (Lighting){.projection = &scene_view->projection,
                      .shadows = takes_shadows ? &band->shadows : NULL,
                      .sky = &band->sky,
                      .size = 2 * band->world.half[0],
                      .time = band->layout.time,
                      .lamp_color = NO_LAMP};
}

static bool draw_part(const SceneView *scene_view, Part part, Error *error) {
    const Band *band = scene_view->band;
    const Params *params = scene_view->params;
    if (part == SKY && msaa_has_alpha(params))
        return true;
    if (!use_program(scene_view->runner, params, part, error))
        return false;
    Program *program = scene_view->runner->program;
    const Lighting lighting = lighting_of(scene_view, has_shadows(params) && part >= SURFACE);
    lighting_upload(program, &lighting, params);
    color_upload_linear(program, UNIFORM(color), params_numbers(params, KEY(band, color)));
    color_upload_linear(program, UNIFORM(rim_color), params_numbers(params, KEY(band, rim_color)));
    program_set_floats(program, UNIFORM(to_world), 9, band->layout.to_world.raw[0]);
    program_set_texture(program, UNIFORM(u_surface), &band->surface.surface);
    program_set_texture(program, UNIFORM(u_paint),
                        material_of(params) == BAND_PATTERN ? &band->surface_texture.target : &band->ramp);
    Draw draw = scene_view->draw;
    draw.depth = part == SKY ? DEPTH_OFF : draw.depth;
    if (part == SKY)
        pass_cover(scene_view->runner, draw);
    else
        band_surface_draw(&band->surface, program, draw);
    return true;
}

static bool draw_walkers(const SceneView *scene_view, MeshPass pass, Error *error) {
    const Band *band = scene_view->band;
    const Params *params = scene_view->params;
    const Lighting lighting = lighting_of(scene_view, has_shadows(params) && pass != MESH_PASS_SHADOW);
    const Texture *bumps = params_number(params, KEY(band, bumps)) != 0 ? &band->surface.surface : NULL;
    const CompanyView view = {scene_view->runner,    params, &lighting,        scene_view->axes,
                              band->layout.to_world, bumps,  scene_view->draw, .define = band_define};
    return company_draw(&band->company, pass, &view, error);
}

static bool cast_shadows(SceneView scene_view, Error *error) {
    Band *band = scene_view.band;
    const BandLayout *layout = &band->layout;
    const double reach =
        params_number(scene_view.params, KEY(band, scale)) *
        (ribbon_radius(&layout->ribbon) + company_tallest(&band->company, scene_view.params));
    if (!shadows_begin(&band->shadows, scene_view.params,
                       &(Bounds){{-reach, -reach, -reach}, {reach, reach, reach}}, SHADOW_SIDE,
                       &scene_view.draw, error))
        return false;
    scene_view.projection = band->shadows.projection;
    return draw_part(&scene_view, SURFACE_DEPTH, error) && draw_walkers(&scene_view, MESH_PASS_SHADOW, error);
}

static bool pose_character(Band *band, int index, Error *error) {
    const Params params = character_params(band->layout.params, index);
    BandLayout layout;
    band_layout_character(&layout, &band->layout, &params);
    if (params_choice(&params, KEY(walker, plant_feet)) && params_number(&params, KEY(band, bumps)) != 0) {
        if (!band_surface_read(&band->surface, error))
            return false;
        layout.bumps = (BandBumps){band->surface.copy, band->surface.strips, band->surface.segments};
    }
    const Course course = band_course(&layout);
    if (!company_pose(&band->company, index, &params, &course, layout.time, error))
        return false;
    const Character *character = &band->company.characters[index];
    for (Walker *walker = character->walkers; walker < character->walkers + character->count; walker++) {
        const double laps = walker->stance.t / (2 * M_PI), face = laps < 1 ? 1 : -1;
        walker->standing = (vec3s){{(float)(band->surface.strips * (1 + face * layout.lane.across) / 2),
                                    (float)(band->surface.segments * (laps - (face < 0))), (float)face}};
    }
    return true;
}

static bool pose_walkers(Band *band, const Params *params, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < MOST_CHARACTERS; i++)
        ok = !character_count(params, i) || pose_character(band, i, error);
    return ok;
}

static bool update(Band *band, PassRunner *runner, const Params *params, const SceneFrame *scene_frame,
                   Error *error) {
    BandLayout *layout = &band->layout;
    band_layout_make(layout, params, scene_frame->time);
    company_clear(&band->company, runner, &scene_frame->frame.progress);
    band->world = band_world(layout);
    const SurfaceShape ring = {lane_length(&layout->lane) / (2 * layout->ribbon.half_width), .is_ring = true};
    return sky_update(&band->sky, runner->tables, params, error) &&
           band_surface_update(&band->surface, runner, params, &layout->ribbon, scene_frame->time, error) &&
           pose_walkers(band, params, error) && motion_camera_update(&band->company.camera, params, error) &&
           (material_of(params) != BAND_GRADIENT || ramp_draw(&band->ramp, runner, params, error)) &&
           (material_of(params) != BAND_PATTERN ||
            surface_texture_update(&band->surface_texture, runner, params, scene_frame, ring, error));
}

static View view_of(const Band *band, const Params *params) {
    const Company *company = &band->company;
    if (!company->camera.motion.key_count)
        return band_view(&band->layout, &band->world, company->heights);
    int number = params_choice(params, KEY(follow, walker));
    const int index = walker_character(params, &number);
    const Params character = character_params(params, index);
    BandLayout layout;
    band_layout_character(&layout, &band->layout, &character);
    return band_motion_view(&layout, &company->camera, company_gait(company, index), number,
                            company->heights[index]);
}

static bool draw(PassRunner *runner, const Params *params, const SceneFrame *scene_frame, Error *error) {
    Band *band = scene_frame->state;
    SceneView scene_view = {band, runner, .params = params};
    if (!update(band, runner, params, scene_frame, error) ||
        (has_shadows(params) && !cast_shadows(scene_view, error)))
        return false;
    const View view = view_of(band, params);
    scene_view.projection = frame_projection(scene_frame, &view);
    scene_view.axes = view.axes;
    // The band hides too little of the sky to pay for a depth test, so the sky comes first.
    return clouds_draw(&band->sky.clouds, runner, params, scene_frame, &view, lighting_of(&scene_view, false),
                       band->world.half[0], false, error) &&
           msaa_begin(&band->msaa, params, scene_frame, NULL, &scene_view.draw, error) &&
           draw_part(&scene_view, SKY, error) && draw_part(&scene_view, SURFACE, error) &&
           draw_walkers(&scene_view, MESH_PASS_COLOR, error) &&
           draw_walkers(&scene_view, MESH_PASS_OUTLINE, error) &&
           msaa_resolve(&band->msaa, runner, params, scene_frame, error);
}

static bool check(const Params *params, int *culprit, Error *error) {
    *culprit = params_index(params, KEY(noise, basis));
    if (params_number(params, KEY(band, bumps)) != 0 &&
        params_choice(params, KEY(noise, basis)) == BASIS_CELLULAR)
        return FAIL(error, "%s: cellular noise is flat, and cannot make band.bumps; choose another basis",
                    params->items[*culprit].key);
    return material_of(params) != BAND_PATTERN || surface_texture_check(params, true, culprit, error);
}

static void warn(const void *state, const Params *params, Text *warnings) {
    const Band *band = state;
    const double loop = params_number(params, KEY(time, loop)) * scene_speed(params);
    if (loop != 0) {
        band_layout_warn(params, loop, warnings);
        band_camera_warn(params, loop, warnings);
    }
    if (band)
        company_warn(&band->company, params, warnings);
}

static const World *world(void *state) {
    const Band *band = state;
    return band->world.column ? &band->world : NULL;
}

static void release(void *state) {
    Band *band = state;
    band_surface_free(&band->surface);
    company_free(&band->company);
    texture_free(&band->ramp);
    texture_free(&band->surface_texture.target);
    sky_free(&band->sky);
    texture_free(&band->shadows.map);
    texture_free(&band->msaa);
}

static const ParamGroup *const GROUPS[] = {
    &TURN_PARAMS,   &RIBBON_PARAMS,        &BAND_MATERIAL_PARAMS,
    WALKER_GROUPS,  &FOLLOW_PARAMS,        &BAND_SIGHT_PARAMS,
    &SUN_PARAMS,    &SUNLIGHT_PARAMS,      &SKY_PARAMS,
    &CAMERA_PARAMS, &EXPOSURE_PARAMS,      &ORBIT_PARAMS,
    &TOUR_PARAMS,   &SURFACE_NOISE_PARAMS, PATTERN_GROUPS(PATTERN_SURFACE),
    NULL,
};

const Scene BAND_SCENE = {
    .groups = GROUPS,
    .has_noise = true,
    .state_size = sizeof(Band),
    .release = release,
    .check = check,
    .check_files = company_check_files,
    .list_files = company_list_files,
    .warn = warn,
    .has_alpha = msaa_has_alpha,
    .prepare = prepare,
    .draw = draw,
    .world = world,
};
