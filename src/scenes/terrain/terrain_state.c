#include "scenes/terrain/terrain_state.h"

#include "base/basics.h"

// Of the way from the middle to the border. The cave's is that of its gallery in land.glsl.
#define GALLERY_RADIUS 0.55
#define OPEN_RADIUS 0.6
#define ISLAND_RADIUS 0.8

static Column column(void *context, double x, double z) {
    TerrainState *state = context;
    return (Column){heightfield_height(&state->floor, x, z),
                    state->land.form == FORM_CAVE ? heightfield_height(&state->ceiling, x, z) : INFINITY};
}

static double lake(void *context, double x, double z) {
    return lake_levels_at(&((TerrainState *)context)->lakes, x, z);
}

static bool avoid_trunks(void *context, double point[3], double radius) {
    return forest_avoid(&((TerrainState *)context)->forest, point, radius);
}

// Up and down the canyon, and round every other land.
static void route(void *context, double turns, double place[2]) {
    const Land *land = &((TerrainState *)context)->land;
    const double angle = 2 * M_PI * turns;
    if (land->form == FORM_CANYON) {
        canyon_place(land->params, 0.72 * fmin(land->half[0], land->half[1]) * sin(angle),
                     0.05 * params_number(land->params, KEY(canyon, width)) * cos(angle), place);
        return;
    }
    const double wandering =
        (land->form == FORM_ISLAND ? ISLAND_RADIUS : OPEN_RADIUS) + 0.08 * sin(3 * angle);
    const double radius = land->form == FORM_CAVE ? GALLERY_RADIUS : wandering;
    place[0] = radius * land->half[0] * sin(angle);
    place[1] = -radius * land->half[1] * cos(angle);
}

static double route_length(TerrainState *state) {
    enum { LEGS = 64 };
    double length = 0, from[2], to[2];
    for (int i = 0; i < LEGS; i++) {
        route(state, (double)i / LEGS, from);
        route(state, (i + 1.0) / LEGS, to);
        length += hypot(to[0] - from[0], to[1] - from[1]);
    }
    return length;
}

static World world_of(TerrainState *state) {
    static const double INWARD_GAZE[] = {
        [FORM_OPEN] = 0.55, [FORM_CANYON] = 0, [FORM_CAVE] = 0.08, [FORM_ISLAND] = 0.75};
    const Land *land = &state->land;
    const double level = params_number(land->params, KEY(water, level));
    return (World){
        .half = {land->half[0], land->half[1]},
        .top = fmax(land->top, level),
        .water = level > 0 ? level : -INFINITY,
        .grain = fmin(land->grid.spacing[0], land->grid.spacing[1]),
        .context = state,
        .column = column,
        .lake = lake,
        .avoid_trunks = avoid_trunks,
        .route = route,
        .route_length = route_length(state),
        .inward_gaze = INWARD_GAZE[land->form],
    };
}

static bool build_land(TerrainState *state, PassRunner *runner, Error *error) {
    if (state->land.form != FORM_CAVE)
        heightfield_free(&state->ceiling);
    return heightfield_build(&state->floor, runner, &state->land, false, error) &&
           (state->land.form != FORM_CAVE ||
            heightfield_build(&state->ceiling, runner, &state->land, true, error));
}

// Whether what was built for one can stand in for the other.
static bool has_same_grid(const Land *a, const Land *b) {
    bool is_same = a->form == b->form;
    for (int axis = 0; axis < 2; axis++)
        is_same &= a->grid.size[axis] == b->grid.size[axis] && a->grid.spacing[axis] == b->grid.spacing[axis];
    return is_same;
}

// It is built as the camera comes near.
static bool update_endless(TerrainState *state, PassRunner *runner, const Land *land, Error *error) {
    state->hash = state->land_only_hash = state->trees_hash = 0;
    heightfield_free(&state->floor);
    heightfield_free(&state->ceiling);
    forest_free(&state->forest);
    tree_set_free(&state->trees);
    state->land = *land;
    state->world = world_of(state);
    if (!endless_update(&state->endless, runner, &state->land, &state->world, error))
        return false;
    state->hash = forest_hash(land->params, land_hash(land)) | 1;
    return true;
}

bool terrain_state_update(TerrainState *state, PassRunner *runner, const Params *params,
                          const SceneFrame *scene_frame, Error *error) {
    if (!params_copy(&state->params, params, error))
        return false;
    Land land = land_of(&state->params, scene_frame->time);
    land.progress = scene_frame->frame.progress;
    if (land_is_endless(params))
        return update_endless(state, runner, &land, error);
    if (state->endless)
        state->hash = 0;
    endless_destroy(state->endless);
    state->endless = NULL;
    bool is_solved = true;
    if (runner->never_waits ? !erosion_watch_poll(&state->erosion, runner, &land, &is_solved, error)
                            : !land_solve(runner, &land, error))
        return false;
    // Meanwhile the last land stays, or else this one is shown without its erosion.
    runner->is_behind |= !is_solved;
    const bool stays = !is_solved && state->hash && has_same_grid(&land, &state->land);
    land.solution = is_solved ? land.solution : 0;
    state->land = stays ? state->land : land;
    state->world = world_of(state);
    if (stays)
        return true;
    const uint64_t land_only_hash = land_hash(&state->land), hash = forest_hash(params, land_only_hash);
    if (hash == state->hash)
        return true;
    state->hash = 0;
    if (!lake_levels_update(&state->lakes, runner, &state->land, error))
        return false;
    if (hash != state->trees_hash) { // first, as it may be refused
        const bool is_planted =
            forest_scatter(&state->forest, runner, &state->land, &state->land.grid, error) &&
            tree_set_of_forest(&state->trees, &state->forest, error);
        state->trees_hash = is_planted ? hash : 0;
        if (!state->trees_hash || !pass_checkpoint(runner, error))
            return false;
    }
    if (land_only_hash != state->land_only_hash) {
        state->land_only_hash = 0;
        if (!build_land(state, runner, error))
            return false;
        state->land_only_hash = land_only_hash;
    }
    state->hash = hash;
    return true;
}

void terrain_state_free(TerrainState *state) {
    heightfield_free(&state->floor);
    heightfield_free(&state->ceiling);
    forest_free(&state->forest);
    tree_set_free(&state->trees);
    lake_levels_free(&state->lakes);
    erosion_watch_free(&state->erosion);
    endless_destroy(state->endless);
    params_free(&state->params);
    *state = (TerrainState){0};
}
