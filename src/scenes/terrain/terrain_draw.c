#include "scenes/terrain/terrain_draw.h"

#include "base/basics.h"
#include "scenes/cloud_passes.h"
#include "scenes/msaa.h"
#include "scenes/terrain/terrain_shadows.h"

enum { OPAQUE_SIDE = 360 };

#define OPAQUE_MURK 0.8 // at which water.frag lets through a third of a level of 255

// `side` is 1 for the floor, and -1 for the ceiling.
static void draw_heightfield(const TerrainView *scene_view, const Heightfield *heightfield, double side) {
    Program *program = scene_view->runner->program;
    program_set(program, UNIFORM(side), 1, &side);
    program_set_texture(program, UNIFORM(u_heights), &heightfield->heights);
    program_set_texture(program, UNIFORM(u_normals), &heightfield->normals);
    Draw draw = scene_view->draw;
    draw.culling = side > 0 ? CULL_BACK : CULL_FRONT;
    draw.clips = scene_view->opaque_depth > 0;
    Terrain *terrain = scene_view->terrain;
    if (scene_view->horizon)
        culler_draw_ground(&terrain->culler, &terrain->chunks, side > 0 ? HORIZON_FLOOR : HORIZON_CEILING,
                           program, draw);
    else
        lod_chunks_draw(&terrain->chunks, program, draw);
}

// What the view's projection sees.
static bool choose(const TerrainView *scene_view, Error *error) {
    Terrain *terrain = scene_view->terrain;
    return terrain->state.endless
               ? endless_choose(terrain->state.endless, &scene_view->projection, error)
               : lod_chunks_choose(&terrain->chunks, &terrain->state.land, &scene_view->projection, error);
}

// In a small picture, a pixel's samples lie too far from its center, where the water is shaded.
static double opaque_depth(const TerrainView *scene_view, const Frame *frame) {
    const Params *params = scene_view->params;
    const double level = params_number(params, KEY(water, level));
    const bool hides_bed =
        terrain_has_sea(params) && min_int(frame->width, frame->height) >= OPAQUE_SIDE &&
        scene_view->projection.eye[1] - level > projection_clearance(&scene_view->projection);
    return hides_bed ? fmax(OPAQUE_MURK * fmin(params_number(params, KEY(water, clarity)), level), 0.03) : 0;
}

static bool cull(TerrainView *scene_view, const SceneFrame *scene_frame, Error *error) {
    const int width = msaa_piece(scene_frame).width;
    Terrain *terrain = scene_view->terrain;
    TerrainState *state = &terrain->state;
    const Projection *projection = &scene_view->projection;
    Heightfield *ceiling = terrain_is_underground(scene_view->params) ? &state->ceiling : NULL;
    scene_view->opaque_depth = opaque_depth(scene_view, &scene_frame->frame);
    const bool ok = state->endless ? culler_update_endless(&terrain->culler, state->endless, projection,
                                                           width, scene_view->opaque_depth, error)
                                   : culler_update(&terrain->culler, &terrain->chunks, &state->floor, ceiling,
                                                   projection, width, error);
    scene_view->horizon = terrain->culler.horizon;
    return ok && terrain_view_cull_trees(scene_view, error);
}

static bool draw_part(const TerrainView *scene_view, TerrainPart part, const View *view, Error *error) {
    Terrain *terrain = scene_view->terrain;
    if (!terrain_has_part(scene_view->params, part))
        return true;
    if (!terrain_view_begin(scene_view, part, error))
        return false;
    const Program *program = scene_view->runner->program;
    Endless *endless = terrain->state.endless;
    const double level = params_number(scene_view->params, KEY(water, level));
    Draw draw = scene_view->draw;
    switch (part) {
    case TERRAIN_PROP:
        program_set(program, UNIFORM(u_walker),
                    NUMBERS(view->to_walker[0], view->to_walker[1], view->to_walker[2], view->walker_height));
        return terrain_view_draw_trees(scene_view, error) &&
               (!view->shows_drone || props_draw_drone(&terrain->props, view, program, draw, error));
    case TERRAIN_GROUND:
        if (endless) {
            program_set(program, UNIFORM(side), NUMBERS(1));
            if (scene_view->horizon)
                culler_draw_rings(&terrain->culler, &endless->rings, scene_view->runner->program, draw);
            else
                rings_draw(&endless->rings, scene_view->runner->program, draw);
            break;
        }
        draw_heightfield(scene_view, &terrain->state.floor, 1);
        if (terrain_is_underground(scene_view->params))
            draw_heightfield(scene_view, &terrain->state.ceiling, -1);
        break;
    case TERRAIN_CLOUDS_BELOW:
        draw.blends = true;
        draw.depth = DEPTH_OFF;
        if (view->eye[1] > terrain->sky.clouds.base)
            pass_cover(scene_view->runner, draw);
        break;
    case TERRAIN_SIDES:
        // From above the land, its ground hides them, but for the water's own faces.
        program_set(program, UNIFORM(u_hides_earth),
                    NUMBERS(scene_view->horizon && scene_view->horizon->rim == -INFINITY));
        lod_chunks_draw_sides(&terrain->chunks, program, draw);
        break;
    case TERRAIN_WATER:
        program_set(program, UNIFORM(is_sea), NUMBERS(terrain_has_sea(scene_view->params)));
        draw.blends = draw.clips = true;
        culler_cover_water(scene_view->horizon, &scene_view->projection, level, scene_view->runner, draw);
        break;
    default:
        culler_cover_sky(scene_view->horizon, &scene_view->projection,
                         terrain_has_sea(scene_view->params) ? level : 0, scene_view->runner, draw);
    }
    return true;
}

// Into their shadow map, or into the view.
static bool draw_walkers(const TerrainView *scene_view, const View *view, bool casts_shadows, Error *error) {
    const Params *params = scene_view->params;
    if (!(casts_shadows ? terrain_has_walker_shadows(params) : terrain_has_walkers(params)))
        return true;
    const Lighting lighting =
        terrain_view_lighting(scene_view, terrain_has_shadows(params) && !casts_shadows);
    const CompanyView company_view = {scene_view->runner,
                                      params,
                                      &lighting,
                                      view->axes,
                                      .draw = scene_view->draw,
                                      .define = terrain_define_for_walkers};
    TerrainWalkers *walkers = &scene_view->terrain->walkers;
    return casts_shadows ? terrain_walkers_cast_shadows(walkers, company_view, view->eye, error)
                         : terrain_walkers_draw(walkers, company_view, error);
}

// A warm-up draws only an edge of the picture, and endless land builds only the tiles and trees that it sees.
static bool build_whole_view(TerrainView scene_view, SceneFrame scene_frame, const View *view, Error *error) {
    if (scene_view.runner->deadline == 0 || !scene_view.terrain->state.endless)
        return true;
    scene_frame.frame.piece = (Rectangle){0, 0, scene_frame.frame.width, scene_frame.frame.height};
    scene_view.projection = frame_projection(&scene_frame, view);
    return choose(&scene_view, error);
}

static bool draw_mirror(TerrainView scene_view, const SceneFrame *scene_frame, const View *view,
                        Error *error) {
    Terrain *terrain = scene_view.terrain;
    if (!terrain_reflects(scene_view.params) || !terrain_has_part(scene_view.params, TERRAIN_WATER))
        return true;
    View with_all_trees = *view;
    with_all_trees.walker_height = 0;
    return mirror_begin(&terrain->mirror, scene_frame, view,
                        params_number(scene_view.params, KEY(water, level)), &scene_view.projection,
                        &scene_view.draw, error) &&
           choose(&scene_view, error) && terrain_view_cull_trees(&scene_view, error) &&
           draw_part(&scene_view, TERRAIN_GROUND, view, error) &&
           draw_part(&scene_view, TERRAIN_PROP, &with_all_trees, error) &&
           draw_walkers(&scene_view, view, false, error);
}

bool terrain_draw(PassRunner *runner, const Params *params, const SceneFrame *scene_frame, Error *error) {
    Terrain *terrain = scene_frame->state;
    TerrainView scene_view = {terrain, runner, params, .time = scene_frame->time};
    if (!terrain_state_update(&terrain->state, runner, params, scene_frame, error) ||
        !terrain_walkers_update(&terrain->walkers, runner, &terrain->state, scene_frame->time, error) ||
        !material_update(&terrain->material, runner, &terrain->state.land, scene_frame, error) ||
        !sky_update(&terrain->sky, runner->tables, params, error))
        return false;
    View view = camera_mode(params) == CAMERA_FOLLOW
                    ? terrain_walkers_view(&terrain->walkers, &terrain->state, scene_frame->time)
                    : camera_view(params, &terrain->state.world, scene_frame->time);
    if ((terrain->state.endless &&
         !endless_follow(terrain->state.endless, &view, scene_view.origin, error)) ||
        !terrain_cast_shadows(scene_view, error) ||
        !build_whole_view(scene_view, *scene_frame, &view, error) ||
        !draw_walkers(&scene_view, &view, true, error))
        return false;
    scene_view.projection = frame_projection(scene_frame, &view);
    if (!clouds_draw(&terrain->sky.clouds, runner, params, scene_frame, &view,
                     terrain_view_lighting(&scene_view, false), terrain->state.world.top,
                     terrain_reflects(params), error) ||
        !draw_mirror(scene_view, scene_frame, &view, error))
        return false;
    // A ray through shallow water may miss the land, and then meets the background.
    bool ok = choose(&scene_view, error) && cull(&scene_view, scene_frame, error) &&
              msaa_begin(&terrain->msaa, params, scene_frame, params_numbers(params, KEY(water, deep)),
                         &scene_view.draw, error);
    for (TerrainPart part = TERRAIN_PROP; ok && part < TERRAIN_PART_COUNT; part++)
        ok = draw_part(&scene_view, part, &view, error) &&
             (part != TERRAIN_SKY || draw_walkers(&scene_view, &view, false, error));
    return ok && msaa_resolve(&terrain->msaa, runner, params, scene_frame, error);
}
