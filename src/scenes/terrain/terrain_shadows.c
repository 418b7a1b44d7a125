#include "scenes/terrain/terrain_shadows.h"

#include "base/basics.h"
#include "view/light.h"

enum { SHADOW_SIDE = 2048 };

static bool cast_trees(const TerrainView *scene_view, Error *error) {
    return terrain_view_cull_trees(scene_view, error) &&
           terrain_view_begin(scene_view, TERRAIN_PROP_DEPTH, error) &&
           terrain_view_draw_trees(scene_view, error);
}

static bool cast_endless_shadows(TerrainView scene_view, uint64_t hash, Error *error) {
    Terrain *terrain = scene_view.terrain;
    Endless *endless = terrain->state.endless;
    const Bounds box = endless_shadow_box(endless);
    const double place[] = {box.low[0], box.low[2], box.high[0], scene_view.origin[0], scene_view.origin[1]};
    for (int i = 0; i < COUNT_OF(place); i++)
        hash = number_hash(place[i], hash);
    hash = params_hash(scene_view.params, &EXTENT_PARAMS, hash);
    if (hash == terrain->shadow_hash)
        return true;
    terrain->shadow_hash = 0;
    terrain->shadow_work = (Resumable){0};
    if (!woods_gather_within(&endless->woods, scene_view.runner, endless->land, &endless->clipmap, &box,
                             error) ||
        !shadows_begin(&terrain->shadows, scene_view.params, &box, SHADOW_SIDE, &scene_view.draw, error))
        return false;
    endless_align_shadows(endless, &terrain->shadows);
    scene_view.projection = terrain->shadows.projection;
    const bool ok = cast_trees(&scene_view, error);
    terrain->shadow_hash = ok ? hash : 0;
    return ok && pass_checkpoint(scene_view.runner, error);
}

// Each chunk is a part of the work.
static bool cast_ground(const TerrainView *scene_view, Resumable *work, Error *error) {
    LodChunks *chunks = &scene_view->terrain->chunks;
    PassRunner *runner = scene_view->runner;
    bool ok = lod_chunks_choose(chunks, &scene_view->terrain->state.land, &scene_view->projection, error) &&
              terrain_view_begin(scene_view, TERRAIN_GROUND_DEPTH, error);
    if (ok && !work->is_in_parts)
        lod_chunks_draw(chunks, runner->program, scene_view->draw);
    for (int i = 0; ok && work->is_in_parts && i < chunks->count; i++) {
        if (resumable_next(work)) {
            lod_chunks_draw_cells(chunks, i, NULL, runner->program, scene_view->draw);
            ok = resumable_keep(work, runner, error);
        }
    }
    return ok;
}

bool terrain_cast_shadows(TerrainView scene_view, Error *error) {
    Terrain *terrain = scene_view.terrain;
    const TerrainState *state = &terrain->state;
    const uint64_t hash =
        params_hash(scene_view.params, &SUN_PARAMS, state->hash + sky_is_physical(scene_view.params));
    if (terrain_has_shadows(scene_view.params) && state->endless)
        return cast_endless_shadows(scene_view, hash, error);
    if (!terrain_has_shadows(scene_view.params) || hash == terrain->shadow_hash)
        return true;
    double margin = state->world.half[0] / 100; // so that the map's border, which is clamped to, stays clear
    for (Species species = 0; species < SPECIES_COUNT; species++)
        margin = fmax(margin, state->forest.lists[species].tallest);
    const Bounds box = {
        {-state->land.half[0] - margin, -margin, -state->land.half[1] - margin},
        {state->land.half[0] + margin, state->world.top + margin, state->land.half[1] + margin}};
    terrain->shadow_hash = 0;
    Resumable *work = &terrain->shadow_work;
    resumable_begin(work, scene_view.runner, hash);
    if (resumable_next(work) &&
        !(shadows_begin(&terrain->shadows, scene_view.params, &box, SHADOW_SIDE, &scene_view.draw, error) &&
          resumable_keep(work, scene_view.runner, error)))
        return false;
    scene_view.draw = shadows_draw(&terrain->shadows);
    scene_view.projection = terrain->shadows.projection;
    bool ok = cast_ground(&scene_view, work, error);
    if (ok && terrain_has_part(scene_view.params, TERRAIN_PROP_DEPTH))
        ok = cast_trees(&scene_view, error);
    terrain->shadow_hash = ok ? hash : 0;
    return ok && pass_checkpoint(scene_view.runner, error);
}
