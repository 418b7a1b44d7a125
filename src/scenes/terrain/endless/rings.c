#include "scenes/terrain/endless/rings.h"

#include "base/basics.h"
#include "scenes/terrain/cell_indices.h"

#include <stddef.h>

enum { CELLS = RING_CHUNK_CELLS, ROW = CELLS + 1, INDEX_COUNT = 6 * CELLS * CELLS }; // of a chunk

// Normals for each cell, those of a tile with both its borders, and the further heights that they need.
enum { FINENESS = 4, NORMALS_SIDE = FINENESS * TILE_CELLS + 1, BORDER = 4 };

typedef struct {
    Rings *rings;
    PassRunner *runner;
    const Land *land;
    const Clipmap *clipmap;
    const Projection *projection;
    uint64_t hash;
    Error *error;
} Chooser;

bool rings_prepare(PassRunner *runner, Error *error) {
    Text defines = {0};
    text_format(&defines, "#define BORDER %d\n", BORDER);
    return pass_use(runner, (Pass){"shaders/terrain/endless/normals.glsl", .is_geometry = true}, &defines,
                    error);
}

void rings_define(Text *defines) {
    text_format(defines, "#define RING_CHUNK_CELLS %d\n#define FINENESS %d.0\n#define RING_TEXELS %d.0\n",
                CELLS, FINENESS, RING_TILES * NORMALS_SIDE);
}

static bool make_normals(const Chooser *chooser, int level, TileIndex index, Rectangle place) {
    enum { SIDE = RING_TILES * NORMALS_SIDE, BORDERED = NORMALS_SIDE + 2 * BORDER };
    Rings *rings = chooser->rings;
    PassRunner *runner = chooser->runner;
    Error *error = chooser->error;
    Texture *normals = &rings->levels[level].normals, *tile = &rings->new_normals;
    const TileSamples samples = {index, level, FINENESS, {-BORDER, -BORDER, BORDERED, BORDERED}};
    if (!texture_reserve(normals, (TextureDesc){SIDE, SIDE, FORMAT_RGBA8, .filter = FILTER_LINEAR}, error) ||
        !texture_reserve(tile, (TextureDesc){NORMALS_SIDE, NORMALS_SIDE, .format = FORMAT_RGBA8}, error) ||
        !tile_draw_heights(runner, chooser->land, samples, &rings->new_heights, error) ||
        !rings_prepare(runner, error))
        return false;
    const double *spacing = chooser->land->grid.spacing, scale = ldexp(1.0 / FINENESS, level);
    program_set(runner->program, UNIFORM(spacing), NUMBERS(spacing[0] * scale, spacing[1] * scale));
    program_set_texture(runner->program, UNIFORM(u_heights), &rings->new_heights);
    if (!pass_run(runner, texture_whole(tile), 1, tile, error))
        return false;
    texture_blit(tile, texture_whole(tile), normals, place);
    return true;
}

// Finds the texel of a vertex, which is counted in the level's cells, and makes its tile if that is missing.
static bool find_normals(const Chooser *chooser, int level, double x, double z, int texel[2]) {
    const TileIndex index = {floor(x / TILE_CELLS), floor(z / TILE_CELLS)};
    const int slot = tile_slot(index, RING_TILES);
    const Rectangle place = {slot % RING_TILES * NORMALS_SIDE, slot / RING_TILES * NORMALS_SIDE, NORMALS_SIDE,
                             NORMALS_SIDE};
    texel[0] = place.x + FINENESS * (int)wrap(x, TILE_CELLS);
    texel[1] = place.y + FINENESS * (int)wrap(z, TILE_CELLS);
    TileTag *tag = &chooser->rings->levels[level].tags[slot];
    if (tile_tag_is(tag, index, chooser->hash))
        return true;
    if (!make_normals(chooser, level, index, place))
        return false;
    *tag = (TileTag){index, chooser->hash};
    return pass_checkpoint(chooser->runner, chooser->error);
}

// A square of the map, in the cells of its level.
typedef struct {
    int level, side;
    double first[2];
} Square;

// Counted from the clipmap's origin.
static double first_vertex(const Chooser *chooser, Square square, int axis) {
    return ldexp(square.first[axis], square.level) - chooser->clipmap->origin[axis];
}

// From the eye to its nearest point, in the finest cells.
static double gap_to(const Chooser *chooser, Square square, int axis) {
    const double low = first_vertex(chooser, square, axis) - chooser->clipmap->focus[axis];
    return fmax(fmax(low, -low - ldexp(square.side, square.level)), 0);
}

static bool is_in_range(const Chooser *chooser, Square tile) {
    return hypot(hypot(gap_to(chooser, tile, 0), gap_to(chooser, tile, 1)), chooser->clipmap->lift) <
           ldexp(LEVEL_RANGE, tile.level);
}

static Bounds bounds_of(const Chooser *chooser, Square square) {
    const Land *land = chooser->land;
    Bounds box = {.high = {[1] = land->top}};
    for (int axis = 0; axis < 2; axis++) {
        const int i = axis ? 2 : 0;
        box.low[i] = first_vertex(chooser, square, axis) * land->grid.spacing[axis] - land->half[axis];
        box.high[i] = box.low[i] + ldexp(square.side, square.level) * land->grid.spacing[axis];
    }
    return box;
}

static void take_in_heights(const Clipmap *clipmap, Square square, Bounds *box) {
    for (int z = 0; z <= square.side; z++) {
        for (int x = 0; x <= square.side; x++) {
            const double height =
                clipmap_sample(clipmap, square.level, square.first[0] + x, square.first[1] + z);
            box->low[1] = height < box->low[1] ? height : box->low[1];
            box->high[1] = height > box->high[1] ? height : box->high[1];
        }
    }
}

static bool add_chunk(const Chooser *chooser, Square square) {
    const Clipmap *clipmap = chooser->clipmap;
    const bool is_coarsest = square.level == clipmap->levels - 1;
    const Square coarse =
        is_coarsest ? square
                    : (Square){square.level + 1, CELLS / 2, {square.first[0] / 2, square.first[1] / 2}};
    Bounds box = bounds_of(chooser, square);
    const double near = hypot(gap_to(chooser, square, 0) * clipmap->spacing[0],
                              gap_to(chooser, square, 1) * clipmap->spacing[1]);
    if (near >= clipmap->reach || !frustum_intersects(chooser->projection, &box))
        return true;
    const double far = near + hypot(box.high[0] - box.low[0], box.high[2] - box.low[2]);
    box.low[1] = far > SINKING_START * clipmap->reach ? 0 : INFINITY;
    box.high[1] = 0;
    take_in_heights(clipmap, square, &box);
    take_in_heights(clipmap, coarse, &box);
    if (!frustum_intersects(chooser->projection, &box))
        return true;
    Ring *ring = &chooser->rings->levels[square.level];
    RingChunk *chunk = &ring->chunks[ring->count++];
    *chunk = (RingChunk){{(int)first_vertex(chooser, square, 0), (int)first_vertex(chooser, square, 1)},
                         .level = square.level};
    return find_normals(chooser, square.level, square.first[0], square.first[1], chunk->normals[0]) &&
           find_normals(chooser, coarse.level, coarse.first[0], coarse.first[1], chunk->normals[1]);
}

// Each quarter is a tile of the finer level if that is in range, and otherwise a chunk. The nearest goes
// first, so that the depth test spares the pixels behind it.
static bool add_tile(const Chooser *chooser, Square tile) {
    int nearest = 0;
    for (int axis = 0; axis < 2; axis++)
        nearest |=
            (chooser->clipmap->focus[axis] > first_vertex(chooser, tile, axis) + ldexp(CELLS, tile.level))
            << axis;
    bool ok = true;
    for (int i = 0; ok && i < 4; i++) {
        const int quarter = i ^ nearest;
        const double x = tile.first[0] + CELLS * (quarter & 1), z = tile.first[1] + CELLS * (quarter >> 1);
        const Square finer = {tile.level - 1, TILE_CELLS, {2 * x, 2 * z}};
        ok = tile.level > 0 && is_in_range(chooser, finer)
                 ? add_tile(chooser, finer)
                 : add_chunk(chooser, (Square){tile.level, CELLS, {x, z}});
    }
    return ok;
}

static void make_mesh(Rings *rings) {
    static const VertexLayout LAYOUT = {{{3, offsetof(RingChunk, first), .is_whole = true},
                                         {4, offsetof(RingChunk, normals), .is_whole = true}},
                                        {{sizeof(RingChunk), .is_instanced = true}}};
    unsigned indices[INDEX_COUNT];
    rings->vertices = vertex_array_make(&LAYOUT);
    rings->cells = vertex_array_make(&LAYOUT);
    vertex_array_index(&rings->vertices, indices, cell_indices(CELLS, NULL, indices));
}

bool rings_choose(Rings *rings, PassRunner *runner, const Land *land, const Clipmap *clipmap,
                  const Projection *projection, Error *error) {
    enum { AROUND = RING_TILES + 1 };
    const Chooser chooser = {rings, runner, land, clipmap, projection, land_hash(land) | 1, error};
    if (!rings->vertices.name)
        make_mesh(rings);
    rings->count = clipmap->levels;
    for (int level = 0; level < rings->count; level++)
        rings->levels[level].count = 0;
    bool ok = true;
    for (int i = 0; ok && i < AROUND * AROUND; i++) {
        Square tile = {.level = clipmap->levels - 1, .side = TILE_CELLS};
        for (int axis = 0; axis < 2; axis++) {
            // From the eye's own tile outwards, to either side in turn.
            const int turn = axis ? i / AROUND : i % AROUND, away = turn % 2 ? (turn + 1) / 2 : -turn / 2;
            const double eye = ldexp(clipmap->origin[axis] + clipmap->focus[axis], -tile.level);
            tile.first[axis] = (floor(eye / TILE_CELLS) + away) * TILE_CELLS;
        }
        ok = !is_in_range(&chooser, tile) || add_tile(&chooser, tile);
    }
    return ok;
}

static void bind_normals(const Rings *rings, int level, Program *program) {
    program_set_texture(program, UNIFORM(u_normals), &rings->levels[level].normals);
    program_set_texture(program, UNIFORM(u_coarse_normals),
                        &rings->levels[min_int(level + 1, rings->count - 1)].normals);
}

void rings_draw(Rings *rings, Program *program, Draw draw) {
    draw.vertices = &rings->vertices;
    draw.count = INDEX_COUNT;
    draw.culling = CULL_BACK;
    for (int level = 0; level < rings->count; level++) {
        const Ring *ring = &rings->levels[level];
        if (!(draw.instances = ring->count))
            continue;
        buffer_fill(&rings->vertices.buffers[0], ring->chunks, sizeof(RingChunk) * (size_t)ring->count, true);
        bind_normals(rings, level, program);
        gpu_draw(program, &draw);
    }
}

void ring_chunk_position(const RingChunk *chunk, int number, const Land *land, const Clipmap *clipmap,
                         double position[3]) {
    const int x = number % ROW, z = number / ROW, level = chunk->level;
    int vertex[2] = {chunk->first[0] + (x << level), chunk->first[1] + (z << level)};
    if ((x % CELLS == 0 || z % CELLS == 0) &&
        clipmap_morph(clipmap, level, (double[]){vertex[0], vertex[1]}) >= 1) {
        vertex[0] -= (x & 1) << level;
        vertex[1] -= (z & 1) << level;
    }
    position[0] = vertex[0] * clipmap->spacing[0] - land->half[0];
    position[1] = clipmap_vertex_height(clipmap, level, vertex);
    position[2] = vertex[1] * clipmap->spacing[1] - land->half[1];
}

void rings_draw_cells(Rings *rings, const RingChunk *chunk, const bool *is_drawn, Program *program,
                      Draw draw) {
    unsigned indices[INDEX_COUNT];
    draw.vertices = &rings->cells;
    draw.culling = CULL_BACK;
    draw.count = cell_indices(CELLS, is_drawn, indices);
    if (!draw.count)
        return;
    buffer_fill(&rings->cells.buffers[0], chunk, sizeof *chunk, true);
    vertex_array_index(&rings->cells, indices, draw.count);
    bind_normals(rings, chunk->level, program);
    gpu_draw(program, &draw);
}

void rings_free(Rings *rings) {
    for (int level = 0; level < CLIPMAP_MAX_LEVELS; level++)
        texture_free(&rings->levels[level].normals);
    texture_free(&rings->new_heights);
    texture_free(&rings->new_normals);
    vertex_array_free(&rings->vertices);
    vertex_array_free(&rings->cells);
}
