#include "scenes/terrain/terrain_view.h"

#include "base/basics.h"
#include "scenes/noise.h"
#include "scenes/terrain/rivers.h"

#include <string.h>

#define HAZE_SPAN 0.1 // of endless land's reach, the share that sky.haze is measured over

// The rates are in noise units for each unit of scene time.
static void upload_ripples(const Program *program, double time) {
    uint32_t origins[8];
    noise_plain_origin((double[]){0.3, 0.12 * time, 0.22 * time}, origins);
    noise_plain_origin((double[]){0.25 * time, 0.7, 0.7 * time + 50}, origins + 4);
    program_set_words(program, UNIFORM(ripples), 8, origins);
    program_set(program, UNIFORM(u_current_phase), NUMBERS(wrap(0.8 * time, 1)));
}

Lighting terrain_view_lighting(const TerrainView *scene_view, bool takes_shadows) {
    const Terrain *terrain = scene_view->terrain;
    const Params *params = scene_view->params;
    const Land *land = &terrain->state.land;
    const double reach = terrain->state.endless ? clipmap_reach(land) : 0;
    return (Lighting){
        .projection = &scene_view->projection,
        .shadows = takes_shadows ? &terrain->shadows : NULL,
        .sky = &terrain->sky,
        .reach = reach,
        .origin = {scene_view->origin[0], scene_view->origin[1]},
        .size = reach > 0 ? HAZE_SPAN * reach : 2 * fmax(land->half[0], land->half[1]),
        .time = scene_view->time,
        .is_underground = terrain_is_underground(params),
        .lamp_reach = params_number(params, KEY(cave, lamp)),
        .lamp_color = params_numbers(params, KEY(cave, lamp_color)),
    };
}

bool terrain_view_begin(const TerrainView *scene_view, TerrainPart part, Error *error) {
    const Terrain *terrain = scene_view->terrain;
    const Params *params = scene_view->params;
    const Land *land = &terrain->state.land;
    if (!terrain_use_program(scene_view->runner, params, part, error))
        return false;
    Program *program = scene_view->runner->program;
    const Lighting lighting =
        terrain_view_lighting(scene_view, terrain_has_shadows(params) && part >= TERRAIN_PROP);
    lighting_upload(program, &lighting, params);
    Land shifted = *land;
    memcpy(shifted.shift, scene_view->origin, sizeof shifted.shift);
    material_upload(program, &terrain->material, &shifted);
    if (terrain->state.endless)
        endless_upload(program, terrain->state.endless);
    upload_ripples(program, scene_view->time);
    land_bind_drainage(scene_view->runner, land);
    mirror_upload(program, &terrain->mirror);
    if (part == TERRAIN_GROUND && terrain_has_walker_shadows(params))
        terrain_walkers_upload_shadows(program, &terrain->walkers);
    program_set(program, UNIFORM(u_opaque_depth), 1, &scene_view->opaque_depth);
    program_set_texture(program, UNIFORM(u_heights), &terrain->state.floor.heights);
    return rivers_bind(scene_view->runner, land, error);
}

// Shadows are cast by meshes, so that they stay as they are while the eye moves.
static TreeView trees_of(const TerrainView *scene_view) {
    const TerrainState *state = &scene_view->terrain->state;
    const Projection *projection = &scene_view->projection;
    return (TreeView){state->endless ? &state->endless->woods.gathered : &state->trees, projection,
                      scene_view->horizon,
                      projection->near > 0 ? params_number(scene_view->params, KEY(terrain, tree_cards)) : 0};
}

bool terrain_view_cull_trees(const TerrainView *scene_view, Error *error) {
    const TreeView trees = trees_of(scene_view);
    return !forest_is_wanted(scene_view->params) ||
           props_cull_trees(&scene_view->terrain->props, scene_view->runner, &trees, error);
}

bool terrain_view_draw_trees(const TerrainView *scene_view, Error *error) {
    const TreeView trees = trees_of(scene_view);
    return !forest_is_wanted(scene_view->params) ||
           props_draw_trees(&scene_view->terrain->props, &trees, scene_view->runner->program,
                            scene_view->draw, error);
}
