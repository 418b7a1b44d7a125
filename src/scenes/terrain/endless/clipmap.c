#include "scenes/terrain/endless/clipmap.h"

#include "base/basics.h"
#include "gpu/readback.h"
#include "scenes/sky.h"
#include "scenes/terrain/ground.h"

#include <stdlib.h>

enum { HEIGHTS, DERIVED };

// What is derived from a tile's heights looks this many cells round it, so a window has a rim of one tile
// with heights alone.
enum { LOOK_ROUND = 16 };

enum { LEAST_ORIGIN_STEP = 1024 }; // in cells

#define MOST_LIFT 0.5 // of the reach
#define SLANT 1.12    // the longest way to the reach, from that height

static double finest_spacing(const Land *land) {
    return fmin(land->grid.spacing[0], land->grid.spacing[1]);
}

double clipmap_reach(const Land *land) {
    return fmin(params_number(land->params, KEY(terrain, view_distance)),
                ldexp(LEVEL_RANGE, CLIPMAP_MAX_LEVELS - 1) * finest_spacing(land) / SLANT);
}

static void center(Clipmap *clipmap, const Land *land, const double eye[3]) {
    clipmap->reach = clipmap_reach(land);
    clipmap->eye_height = eye[1];
    const double cells = clipmap->reach / finest_spacing(land);
    clipmap->levels = (int)clamp(ceil(log2(SLANT * cells / LEVEL_RANGE) - 1e-9) + 1, 1, CLIPMAP_MAX_LEVELS);
    clipmap->lift = clamp((eye[1] - land->top) / fmax(land->grid.spacing[0], land->grid.spacing[1]), 0,
                          MOST_LIFT * cells);
    for (int axis = 0; axis < 2; axis++) {
        // Materials repeat after two blocks, and so do not see the origin move.
        const int last = land->grid.size[axis] - 1, step = 2 * last * divide_up(LEAST_ORIGIN_STEP, 2 * last);
        const double vertex = tile_vertex_at(land, axis, eye[axis ? 2 : 0]);
        clipmap->origin[axis] = step * round((vertex - last / 2.0) / step);
        clipmap->focus[axis] = vertex - clipmap->origin[axis];
        clipmap->spacing[axis] = land->grid.spacing[axis];
    }
}

static void define_sizes(Text *defines) {
    text_format(defines, "#define WINDOW_CELLS %d\n#define LOOK_ROUND %d\n", WINDOW_CELLS, LOOK_ROUND);
}

static bool use_pass(PassRunner *runner, const char *file, Error *error) {
    Text defines = {0};
    define_sizes(&defines);
    return pass_use(runner, (Pass){file, .is_geometry = true}, &defines, error);
}

static const char VERTICES[] = "shaders/terrain/endless/vertices.glsl",
                  LANDFORM[] = "shaders/terrain/landform.glsl";

bool clipmap_prepare(PassRunner *runner, const Params *params, Error *error) {
    return use_pass(runner, VERTICES, error) &&
           (!ground_needs_landform(params) || use_pass(runner, LANDFORM, error));
}

static Rectangle place_of(TileIndex index, int level) {
    const int slot = tile_slot(index, WINDOW_TILES);
    return (Rectangle){slot % WINDOW_TILES * TILE_CELLS,
                       slot / WINDOW_TILES * TILE_CELLS + level * WINDOW_CELLS, TILE_CELLS, TILE_CELLS};
}

static const Rectangle TILE = {0, 0, TILE_CELLS, TILE_CELLS};

static bool make_heights(Clipmap *clipmap, PassRunner *runner, const Land *land, int level, TileIndex index,
                         Error *error) {
    if (!tile_draw_heights(runner, land, (TileSamples){index, level, 1, TILE}, &clipmap->new_heights, error))
        return false;
    texture_blit(&clipmap->new_heights, TILE, &clipmap->heights, place_of(index, level));
    return true;
}

// Runs the runner's program over a tile, and stores the result in `windows`.
static bool derive(const Clipmap *clipmap, PassRunner *runner, int level, TileIndex index, Texture *tile,
                   const Texture *windows, Error *error) {
    Program *program = runner->program;
    // In a window's cells, but never near zero, and good for the next level when halved.
    program_set(program, UNIFORM(u_tile),
                NUMBERS((wrap(index.x, 2 * WINDOW_TILES) + 2 * WINDOW_TILES) * TILE_CELLS,
                        (wrap(index.z, 2 * WINDOW_TILES) + 2 * WINDOW_TILES) * TILE_CELLS, level));
    program_set_texture(program, UNIFORM(u_heights), &clipmap->heights);
    if (!texture_reserve(tile, (TextureDesc){TILE_CELLS, TILE_CELLS, .format = windows->format}, error) ||
        !pass_run(runner, TILE, 1, tile, error))
        return false;
    texture_blit(tile, TILE, windows, place_of(index, level));
    return true;
}

static bool make_derived(Clipmap *clipmap, PassRunner *runner, const Land *land, int level, TileIndex index,
                         Error *error) {
    const double *spacing = land->grid.spacing, cell = ldexp(finest_spacing(land), level);
    const Axes sun = sky_light_axes(land->params, 1);
    const double way[2] = {sun.back[0] / spacing[0], sun.back[2] / spacing[1]};
    const double cells = fmax(hypot(way[0], way[1]), 1e-9 / finest_spacing(land)); // for each unit to the sun
    if (!use_pass(runner, VERTICES, error))
        return false;
    program_set(runner->program, UNIFORM(sunward),
                NUMBERS(way[0] / cells, way[1] / cells, ldexp(sun.back[1] / cells, level)));
    program_set(runner->program, UNIFORM(cell_size), 1, &cell);
    program_set(runner->program, UNIFORM(is_coarsest), NUMBERS(level == clipmap->levels - 1));
    program_set_texture(runner->program, UNIFORM(u_vertices), &clipmap->vertices);
    if (!derive(clipmap, runner, level, index, &clipmap->new_vertices, &clipmap->vertices, error))
        return false;
    if (!ground_needs_landform(land->params))
        return true;
    if (!use_pass(runner, LANDFORM, error))
        return false;
    program_set(runner->program, UNIFORM(cell_size), 1, &cell);
    program_set(runner->program, UNIFORM(reach), NUMBERS(LOOK_ROUND));
    return derive(clipmap, runner, level, index, &clipmap->new_landforms, &clipmap->landforms, error);
}

// `kind` is HEIGHTS or DERIVED.
static bool fill_window(Clipmap *clipmap, PassRunner *runner, const Land *land, int level, int kind,
                        uint64_t hash, Error *error) {
    double first[2];
    for (int axis = 0; axis < 2; axis++)
        first[axis] =
            floor((ldexp(clipmap->origin[axis] + clipmap->focus[axis], -level) - LEVEL_RANGE) / TILE_CELLS) -
            1;
    const int rim = kind == DERIVED;
    bool has_changed = false, goes_on = true;
    for (int z = rim; goes_on && z < WINDOW_TILES - rim; z++) {
        for (int x = rim; goes_on && x < WINDOW_TILES - rim; x++) {
            const TileIndex index = {first[0] + x, first[1] + z};
            TileTag *tag = &clipmap->tags[kind][level][tile_slot(index, WINDOW_TILES)];
            if (tile_tag_is(tag, index, hash))
                continue;
            if (!(kind == HEIGHTS ? make_heights : make_derived)(clipmap, runner, land, level, index, error))
                return false;
            *tag = (TileTag){index, hash};
            has_changed = true;
            goes_on = pass_checkpoint(runner, error);
        }
    }
    const Rectangle window = {0, level * WINDOW_CELLS, WINDOW_CELLS, WINDOW_CELLS};
    float *copy = clipmap->copy + (ptrdiff_t)level * WINDOW_CELLS * WINDOW_CELLS;
    return (kind == DERIVED || !has_changed ||
            texture_read(&clipmap->heights, window, WINDOW_CELLS, copy, error)) &&
           goes_on;
}

static bool reserve(Clipmap *clipmap, Error *error) {
    enum { ROWS = CLIPMAP_MAX_LEVELS * WINDOW_CELLS };
    if (!clipmap->copy && !(clipmap->copy = calloc((size_t)ROWS * WINDOW_CELLS, sizeof *clipmap->copy)))
        return FAIL_MEMORY(error);
    return texture_reserve(&clipmap->heights, (TextureDesc){WINDOW_CELLS, ROWS, .format = FORMAT_R32F},
                           error) &&
           texture_reserve(&clipmap->vertices, (TextureDesc){WINDOW_CELLS, ROWS, .format = FORMAT_RGBA32F},
                           error) &&
           texture_reserve(&clipmap->landforms, (TextureDesc){WINDOW_CELLS, ROWS, .format = FORMAT_RGBA8},
                           error);
}

bool clipmap_update(Clipmap *clipmap, PassRunner *runner, const Land *land, const double eye[3],
                    Error *error) {
    center(clipmap, land, eye);
    const uint64_t hash = land_hash(land) | 1;
    uint64_t derived = number_hash(clipmap->levels, number_hash(ground_needs_landform(land->params), hash));
    for (int i = 0; i < 3 && params_choice(land->params, KEY(sun, shadows)); i++)
        derived = number_hash(sky_light_axes(land->params, 1).back[i], derived);
    bool ok = reserve(clipmap, error);
    // A level's shadows go on in the next.
    for (int level = clipmap->levels - 1; ok && level >= 0; level--)
        ok = fill_window(clipmap, runner, land, level, HEIGHTS, hash, error) &&
             fill_window(clipmap, runner, land, level, DERIVED, derived | 1, error);
    if (!ok && !runner->is_past_deadline)
        clipmap_free(clipmap);
    return ok;
}

void clipmap_free(Clipmap *clipmap) {
    Texture *textures[] = {&clipmap->heights,     &clipmap->vertices,     &clipmap->landforms,
                           &clipmap->new_heights, &clipmap->new_vertices, &clipmap->new_landforms};
    for (int i = 0; i < COUNT_OF(textures); i++)
        texture_free(textures[i]);
    free(clipmap->copy);
    *clipmap = (Clipmap){0};
}

void clipmap_define(const Params *params, Text *defines) {
    define_sizes(defines);
    text_format(defines, "#define MORPH_START %d.0\n#define MORPH_END %d.0\n#define SINKING_START %f\n",
                MORPH_START, MORPH_END, SINKING_START);
    text_format(defines, "#define LAND_CASTS_SHADOWS %d\n#define HAS_LANDFORM %d\n",
                params_choice(params, KEY(sun, shadows)), ground_needs_landform(params));
}

void clipmap_upload(Program *program, const Clipmap *clipmap) {
    const double period = ldexp(WINDOW_CELLS, CLIPMAP_MAX_LEVELS - 1); // of all the windows
    program_set(
        program, MEMBER(u_clipmap, origin),
        NUMBERS(wrap(clipmap->origin[0], period) + period, wrap(clipmap->origin[1], period) + period));
    program_set(program, MEMBER(u_clipmap, focus),
                NUMBERS(clipmap->focus[0], clipmap->focus[1], clipmap->lift));
    program_set(program, MEMBER(u_clipmap, coarsest), NUMBERS(clipmap->levels - 1));
    program_set(program, UNIFORM(u_per_reach), NUMBERS(1 / clipmap->reach));
    program_set_texture(program, UNIFORM(u_vertices), &clipmap->vertices);
    program_set_texture(program, UNIFORM(u_landforms), &clipmap->landforms);
}

static int texel_of(double vertex) {
    const int texel = (int)((int64_t)vertex % WINDOW_CELLS);
    return texel < 0 ? texel + WINDOW_CELLS : texel;
}

double clipmap_sample(const Clipmap *clipmap, int level, double x, double z) {
    return clipmap->copy[(level * WINDOW_CELLS + texel_of(z)) * WINDOW_CELLS + texel_of(x)];
}

static double level_height(const Clipmap *clipmap, int level, const double vertex[2]) {
    const double scale = 1.0 / (1 << level);
    const double x = (clipmap->origin[0] + vertex[0]) * scale, z = (clipmap->origin[1] + vertex[1]) * scale;
    double corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = clipmap_sample(clipmap, level, floor(x) + (i & 1), floor(z) + (i >> 1));
    return cell_height(corners, (double[]){x - floor(x), z - floor(z)});
}

// In the finest cells.
static double cells_away(const Clipmap *clipmap, const double vertex[2]) {
    const double x = vertex[0] - clipmap->focus[0], z = vertex[1] - clipmap->focus[1];
    return sqrt(x * x + z * z + clipmap->lift * clipmap->lift);
}

double clipmap_morph(const Clipmap *clipmap, int level, const double vertex[2]) {
    const double morph =
        (cells_away(clipmap, vertex) / (1 << level) - MORPH_START) / (MORPH_END - MORPH_START);
    return level < clipmap->levels - 1 ? clamp(morph, 0, 1) : 0;
}

// The share of its height that the land keeps as it sinks.
static double standing(const Clipmap *clipmap, const double vertex[2]) {
    const double x = (vertex[0] - clipmap->focus[0]) * clipmap->spacing[0],
                 z = (vertex[1] - clipmap->focus[1]) * clipmap->spacing[1];
    const double sunk =
        clamp((sqrt(x * x + z * z) / clipmap->reach - SINKING_START) / (1 - SINKING_START), 0, 1);
    return 1 - sunk * sunk;
}

double clipmap_vertex_height(const Clipmap *clipmap, int level, const int vertex[2]) {
    const double place[2] = {vertex[0], vertex[1]}, morph = clipmap_morph(clipmap, level, place);
    const int64_t x = ((int64_t)clipmap->origin[0] + vertex[0]) >> level,
                  z = ((int64_t)clipmap->origin[1] + vertex[1]) >> level;
    double height = clipmap_sample(clipmap, level, (double)x, (double)z);
    if (morph > 0) // to midway between two vertices of the next level
        height = blend(height,
                       (clipmap_sample(clipmap, level + 1, (double)((x + 1) >> 1), (double)(z >> 1)) +
                        clipmap_sample(clipmap, level + 1, (double)(x >> 1), (double)((z + 1) >> 1))) /
                           2,
                       morph);
    return height * standing(clipmap, place);
}

double clipmap_ground(const Clipmap *clipmap, const double vertex[2]) {
    const double share = standing(clipmap, vertex);
    if (share <= 0)
        return 0;
    double cells = cells_away(clipmap, vertex);
    int level = 0;
    for (; cells > MORPH_END && level < clipmap->levels - 1; level++)
        cells /= 2;
    const double morph = clipmap_morph(clipmap, level, vertex);
    double height = level_height(clipmap, level, vertex);
    if (morph > 0)
        height = blend(height, level_height(clipmap, level + 1, vertex), morph);
    return height * share;
}
