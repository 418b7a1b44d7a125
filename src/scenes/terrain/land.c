#include "scenes/terrain/land.h"

#include "base/basics.h"
#include "gpu/readback.h"
#include "params/waves.h"
#include "scenes/noise.h"
#include "scenes/row_defines.h"
#include "scenes/terrain/erosion/job.h"
#include "scenes/terrain/heightmap.h"

static const char HEIGHTS[] = "shaders/terrain/heights.glsl";

static const ParamGroup *const FORM_GROUPS[] = {NULL, &CANYON_PARAMS, &CAVE_PARAMS, &ISLAND_PARAMS};

Land land_of(const Params *params, double time) {
    Land land = {.params = params,
                 .form = (LandForm)params_choice(params, KEY(terrain, form)),
                 .depth = params_number(params, KEY(terrain, phase)) +
                          params_number(params, KEY(terrain, drift)) * time,
                 .top = params_number(params, KEY(terrain, height))};
    for (int axis = 0; axis < 2; axis++) {
        land.grid.size[axis] = (int)params_numbers(params, KEY(terrain, vertices))[axis];
        land.grid.spacing[axis] = params_numbers(params, KEY(terrain, spacing))[axis];
        land.half[axis] = (land.grid.size[axis] - 1) * land.grid.spacing[axis] / 2;
    }
    if (land.form == FORM_CANYON)
        land.top += params_number(params, KEY(canyon, depth));
    if (land.form == FORM_ISLAND)
        land.top = fmax(land.top, params_number(params, KEY(water, level)));
    if (land.form == FORM_CAVE) {
        land.bottom = fmin(0, params_number(params, KEY(cave, ceiling)) - land.top);
        land.top = fmax(land.top, params_number(params, KEY(cave, ceiling)));
    }
    if (land_is_eroded(params))
        land_want_drainage(&land);
    return land;
}

void land_offset(const Land *land, double offset[2]) {
    for (int axis = 0; axis < 2; axis++)
        offset[axis] = params_numbers(land->params, KEY(terrain, offset))[axis] + land->shift[axis];
}

Grid land_resampled(const Land *land, const int size[2]) {
    return (Grid){{size[0], size[1]}, {2 * land->half[0] / (size[0] - 1), 2 * land->half[1] / (size[1] - 1)}};
}

// Of the land before any erosion.
static uint64_t base_hash(const Land *land) {
    const Params *params = land->params;
    uint64_t hash = params_hash(params, &NOISE_PARAMS, number_hash(land->depth, 0));
    hash = heightmap_hash(params, params_hash(params, &LAND_PARAMS, hash));
    hash = FORM_GROUPS[land->form] ? params_hash(params, FORM_GROUPS[land->form], hash) : hash;
    return land->form == FORM_ISLAND ? number_hash(params_number(params, KEY(water, level)), hash) : hash;
}

uint64_t land_hash(const Land *land) {
    return gullies_hash(land->params, base_hash(land) + land->solution);
}

bool land_is_endless(const Params *params) {
    return params_choice(params, KEY(terrain, extent)) &&
           params_choice(params, KEY(terrain, form)) <= FORM_CANYON;
}

bool land_is_eroded(const Params *params) {
    return params_number(params, KEY(erosion, strength)) > 0 &&
           params_choice(params, KEY(terrain, form)) != FORM_CAVE;
}

void land_define_drainage(const Params *params, Text *defines) {
    text_format(defines, "#define HAS_DRAINAGE %d\n", land_is_eroded(params));
}

void land_want_drainage(Land *land) {
    const uint64_t hash = params_hash(land->params, &EROSION_PARAMS, base_hash(land));
    land->solution = number_hash(params_number(land->params, KEY(water, level)), hash) | 1;
}

// The index of a key that a wave, sound or keyframes move, and that changes what is solved, or -1.
static int find_wave(const Params *params) {
    const ParamGroup *const groups[] = {&NOISE_PARAMS, &LAND_PARAMS, &HEIGHTMAP_PARAMS, &EROSION_PARAMS,
                                        FORM_GROUPS[params_choice(params, KEY(terrain, form))]};
    for (int i = 0; i < COUNT_OF(groups) && groups[i]; i++)
        for (int row = 0; row < groups[i]->count; row++)
            if (waves_move(params, params_first(params, groups[i]) + row))
                return params_first(params, groups[i]) + row;
    const int level = params_index(params, KEY(water, level));
    return waves_move(params, level) ? level : -1;
}

bool land_moves(const Params *params) {
    return params_number(params, KEY(terrain, drift)) != 0 || find_wave(params) >= 0;
}

bool land_check(const Params *params, int *culprit, Error *error) {
    static const char MEND[] = "set erosion.strength = 0, and use gullies.strength instead";
    *culprit = params_index(params, KEY(erosion, strength));
    if (params_choice(params, KEY(terrain, form)) == FORM_CAVE ||
        (!land_is_eroded(params) && !waves_move(params, *culprit)))
        return true;
    if (params_number(params, KEY(terrain, drift)) != 0)
        return FAIL(error, "erosion is solved once, so the land cannot drift: set terrain.drift = 0, or %s",
                    MEND);
    const int moved = find_wave(params);
    return moved < 0 ||
           FAIL(error,
                "erosion is solved once, so no wave, sound or keyframes can move %s: remove them, or %s",
                params->items[moved].key, MEND);
}

// The canyon winds by two sines, whose lengths go with its width and whose starts with the seed.
typedef struct {
    double along[2], rates[2], starts[2];
} Bends;

static Bends bends_of(const Params *params) {
    const double angle = radians(params_number(params, KEY(canyon, direction)));
    const double width = params_number(params, KEY(canyon, width)),
                 seed = params_number(params, KEY(noise, seed));
    return (Bends){{sin(angle), -cos(angle)},
                   {2 * M_PI / (3.3 * width), 2 * M_PI / (1.4 * width)},
                   {fmod(2.4 * seed, 2 * M_PI), fmod(1.7 * seed + 1, 2 * M_PI)}};
}

void canyon_place(const Params *params, double along, double aside, double place[2]) {
    static const double SHARES[] = {0.72, 0.28}; // as in land.glsl
    const Bends bends = bends_of(params);
    for (int i = 0; i < 2; i++)
        aside += params_number(params, KEY(canyon, meander)) * SHARES[i] *
                 sin(along * bends.rates[i] + bends.starts[i]);
    place[0] = along * bends.along[0] - aside * bends.along[1];
    place[1] = along * bends.along[1] + aside * bends.along[0];
}

// Noises lie apart on the third axis, so that they are unrelated.
static void upload_noise(const Program *program, Uniform channel, const Land *land, const NoiseStack *stack,
                         ParamKey frequency_key, int apart) {
    double offset[2];
    land_offset(land, offset);
    const double frequency = params_number(land->params, frequency_key);
    const double origin[3] = {offset[0] * frequency, offset[1] * frequency, land->depth + 100 * apart};
    noise_upload_channel(program, channel, stack, origin);
}

static void upload(const Program *program, const Land *land, const NoiseStack *stack) {
    noise_upload_stack(program, stack);
    upload_noise(program, UNIFORM(ground), land, stack, KEY(terrain, frequency), 0);
    upload_noise(program, UNIFORM(base), land, stack, KEY(island, base), 0);
    upload_noise(program, UNIFORM(mountain), land, stack, KEY(island, mountain), 1);
    upload_noise(program, UNIFORM(edge), land, stack, KEY(island, edge), 2);
    Bends bends = bends_of(land->params);
    const double *shift = land->shift, along = shift[0] * bends.along[0] + shift[1] * bends.along[1];
    for (int i = 0; i < 2; i++)
        bends.starts[i] += fmod(along * bends.rates[i], 2 * M_PI);
    program_set(program, MEMBER(land, aside), NUMBERS(shift[1] * bends.along[0] - shift[0] * bends.along[1]));
    program_set(program, MEMBER(land, along), 2, bends.along);
    program_set(program, MEMBER(land, bend_rates), 2, bends.rates);
    program_set(program, MEMBER(land, bend_starts), 2, bends.starts);
    program_set(program, MEMBER(land, blur), 1, &land->blur);
    program_set(program, MEMBER(land, half_size), 2, land->half);
}

static bool use(PassRunner *runner, const Land *land, const char *file, bool is_base, Error *error) {
    // Shared patches would make a height depend, in its last digits, on the grid.
    NoiseStack stack = noise_stack(land->params, PATH_FRAGMENT);
    // A cell's slope jumps at its edge, and would tear the land.
    stack.erosion = stack.basis == BASIS_CELLULAR ? 0 : params_number(land->params, KEY(terrain, erosion));
    Text defines = {0};
    noise_define(&stack, land->params, &defines);
    row_defines(land->params, &LAND_PARAMS, &defines);
    if (FORM_GROUPS[land->form])
        row_defines(land->params, FORM_GROUPS[land->form], &defines);
    const bool has_heightmap = heightmap_is_wanted(land->params);
    if (has_heightmap)
        row_defines(land->params, &HEIGHTMAP_PARAMS, &defines);
    text_format(&defines, "#define HAS_HEIGHTMAP %d\n#define HAS_DRAINAGE %d\n", has_heightmap,
                !is_base && land_is_eroded(land->params));
    text_format(&defines, "#define GULLIES_OCTAVES %d\n", is_base ? 0 : gullies_octaves(land->params));
    text_format(&defines, "#define TERRAIN_IS_ENDLESS %d\n", land_is_endless(land->params));
    if (!pass_use(runner, (Pass){file, land->params, .is_geometry = true}, &defines, error))
        return false;
    if (runner->ready)
        return true;
    upload(runner->program, land, &stack);
    gullies_upload(runner->program, land);
    if (has_heightmap && !heightmap_bind(runner, land->params, error))
        return false;
    land_bind_drainage(runner, land);
    return true;
}

static bool draw_heights(Resumable *work, PassRunner *runner, const Grid *grid, Rectangle piece,
                         bool of_ceiling, const Texture *target, Error *error) {
    program_set(runner->program, UNIFORM(middle),
                NUMBERS((grid->size[0] - 1) / 2.0, (grid->size[1] - 1) / 2.0));
    program_set(runner->program, UNIFORM(spacing), 2, grid->spacing);
    program_set(runner->program, UNIFORM(is_ceiling), NUMBERS(of_ceiling));
    return resumable_run(work, runner, piece, target, error);
}

// Square cells, with a margin in which the rivers find their way out.
static Grid solver_grid(const Land *land) {
    const int cells = params_choice(land->params, KEY(erosion, resolution)) - 1;
    const double longer = fmax(land->half[0], land->half[1]), cell = 2 * longer / cells;
    Grid grid = {.spacing = {cell, cell}};
    for (int axis = 0; axis < 2; axis++)
        grid.size[axis] = (int)ceil(land->half[axis] / longer * cells) + 1 + 2 * divide_up(cells, 16);
    return grid;
}

bool land_pose_erosion(PassRunner *runner, const Land *land, ErosionProblem *problem, Error *error) {
    enum { STRIP_SAMPLES = 1 << 20 };
    const Params *params = land->params;
    const Grid grid = solver_grid(land);
    const double level = params_number(params, KEY(water, level));
    *problem = (ErosionProblem){
        .settings = {.strength = land_is_eroded(params) ? params_number(params, KEY(erosion, strength)) : 0,
                     .hardness = params_number(params, KEY(erosion, hardness)),
                     .talus = params_number(params, KEY(erosion, talus)),
                     .smoothing = params_number(params, KEY(erosion, smoothing)),
                     .sediment = params_number(params, KEY(erosion, sediment)),
                     .lakes = params_number(params, KEY(erosion, lakes)),
                     .inlets = level > 0 ? params_number(params, KEY(erosion, inlets)) : 0,
                     .sea = level > 0 ? level : -1,
                     .cell = grid.spacing[0],
                     .extent = 2 * fmax(land->half[0], land->half[1])}};
    const int width = grid.size[0], height = grid.size[1], rows = min_int(height, STRIP_SAMPLES / width);
    const int most = gpu_capabilities()->max_texture_size;
    if (max_int(width, height) > most)
        return FAIL(error,
                    "erosion.resolution: with its margin, this GPU's textures hold at most %d: lower it",
                    (most - 3) * 8 / 9);
    Texture strip = {0};
    bool ok = raster_make(&problem->base, width, height, error) &&
              texture_reserve(&strip, (TextureDesc){width, rows, .format = FORMAT_R32F}, error);
    for (int y = 0; ok && y < height; y += rows) {
        const Rectangle piece = {0, y, width, min_int(rows, height - y)};
        ok = use(runner, land, HEIGHTS, true, error) &&
             draw_heights(NULL, runner, &grid, piece, false, &strip, error) &&
             texture_read(&strip, (Rectangle){0, 0, width, piece.height}, width,
                          problem->base.values + (ptrdiff_t)y * width, error);
    }
    texture_free(&strip);
    if (!ok)
        raster_free(&problem->base);
    return ok;
}

bool land_solve(PassRunner *runner, const Land *land, Error *error) {
    if (runner->ready) // the base has a program of its own
        return !land->solution || use(runner, land, HEIGHTS, true, error);
    if (!land->solution || land_maps_find(runner, land->solution))
        return true;
    const Progress progress = progress_stage(&land->progress, "eroding the land");
    ErosionProblem problem;
    ErodedLand eroded;
    return progress_report(&progress, 0, error) && land_pose_erosion(runner, land, &problem, error) &&
           erosion_run(&problem, &eroded, &progress, error) &&
           land_maps_add_eroded(runner, land->solution, &eroded, &problem.settings, error);
}

void land_bind_drainage(PassRunner *runner, const Land *land) {
    const LandMap *map = land_maps_find(runner, land->solution);
    program_set(runner->program, UNIFORM(u_solved), NUMBERS(map ? 1 / map->cell : 0, map ? map->extent : 0));
    if (!map && land_is_eroded(land->params))
        map = land_maps_blank(runner);
    if (map) {
        program_set_texture(runner->program, UNIFORM(u_eroded), &map->heights);
        program_set_texture(runner->program, UNIFORM(u_drainage), &map->drainage);
    }
}

RiverNetwork land_rivers(PassRunner *runner, const Land *land) {
    const LandMap *map = land_maps_find(runner, land->solution);
    return map ? map->rivers : (RiverNetwork){0};
}

bool land_use(PassRunner *runner, const Land *land, const char *file, Error *error) {
    return land_solve(runner, land, error) && use(runner, land, file, false, error);
}

bool land_draw_heights(PassRunner *runner, const Land *land, const Grid *grid, Rectangle piece,
                       bool of_ceiling, const Texture *target, Error *error) {
    return land_resume_heights(NULL, runner, land, grid, piece, of_ceiling, target, error);
}

bool land_resume_heights(Resumable *work, PassRunner *runner, const Land *land, const Grid *grid,
                         Rectangle piece, bool of_ceiling, const Texture *target, Error *error) {
    return land_use(runner, land, HEIGHTS, error) &&
           draw_heights(work, runner, grid, piece, of_ceiling, target, error);
}

bool land_use_normals(PassRunner *runner, Error *error) {
    return pass_use(runner, (Pass){"shaders/terrain/normals.glsl", .is_geometry = true}, NULL, error);
}

bool land_draw_normals(Resumable *work, PassRunner *runner, const Grid *grid, const Texture *heights,
                       const Texture *target, Error *error) {
    if (!land_use_normals(runner, error))
        return false;
    program_set(runner->program, UNIFORM(spacing), 2, grid->spacing);
    program_set(runner->program, UNIFORM(reach), NUMBERS(grid->size[0] * grid->spacing[0] / 40));
    program_set_texture(runner->program, UNIFORM(u_heights), heights);
    return resumable_run(work, runner, texture_whole(target), target, error);
}
