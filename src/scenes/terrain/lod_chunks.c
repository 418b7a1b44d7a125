#include "scenes/terrain/lod_chunks.h"

#include "base/basics.h"
#include "scenes/terrain/cell_indices.h"

#include <stddef.h>
#include <stdlib.h>

enum { ROW = CHUNK_CELLS + 1, INDEX_COUNT = 6 * CHUNK_CELLS * CHUNK_CELLS };

// A chunk is split while its cells could be wider than this on the screen.
#define CELL_PIXELS 7.0

typedef struct {
    const Land *land;
    const Projection *projection;
    double water;
    int last[2], coarsest;
    LodChunk *chosen;
    int count;
} Chooser;

static Bounds bounds_of(const Chooser *chooser, int x, int z, int stride) {
    const Land *land = chooser->land;
    const double *spacing = land->grid.spacing;
    const int side = stride * CHUNK_CELLS;
    const double base = -0.04 * hypot(land->half[0], land->half[1]); // of the cut faces
    return (Bounds){
        {x * spacing[0] - land->half[0], fmin(land->bottom, base), z * spacing[1] - land->half[1]},
        {(x + side) * spacing[0] - land->half[0], fmax(land->top, chooser->water),
         (z + side) * spacing[1] - land->half[1]}};
}

static bool splits(const Chooser *chooser, int x, int z, int stride) {
    const double *spacing = chooser->land->grid.spacing;
    const Bounds box = bounds_of(chooser, x, z, stride);
    return stride > 1 &&
           stride * fmax(spacing[0], spacing[1]) * projection_scale(chooser->projection, &box) > CELL_PIXELS;
}

// Of the chunk that holds this cell, whether or not it is seen; 1 beyond the grid.
static int stride_at(const Chooser *chooser, int x, int z) {
    if (x < 0 || z < 0 || x >= chooser->last[0] || z >= chooser->last[1])
        return 1;
    int stride = chooser->coarsest;
    while (splits(chooser, x & -(stride * CHUNK_CELLS), z & -(stride * CHUNK_CELLS), stride))
        stride /= 2;
    return stride;
}

static void choose(Chooser *chooser, int x, int z, int stride) {
    const int side = stride * CHUNK_CELLS;
    const Bounds box = bounds_of(chooser, x, z, stride);
    if (x >= chooser->last[0] || z >= chooser->last[1] || !frustum_intersects(chooser->projection, &box))
        return;
    if (splits(chooser, x, z, stride)) {
        // The nearest quarter first, so that the depth test spares the pixels behind it.
        const double *eye = chooser->projection->eye;
        const int nearest =
            (2 * eye[0] > box.low[0] + box.high[0]) + 2 * (2 * eye[2] > box.low[2] + box.high[2]);
        for (int i = 0; i < 4; i++)
            choose(chooser, x + ((i ^ nearest) & 1) * side / 2, z + ((i ^ nearest) >> 1) * side / 2,
                   stride / 2);
        return;
    }
    chooser->chosen[chooser->count++] =
        (LodChunk){{x, z},
                   stride,
                   {stride_at(chooser, x - 1, z), stride_at(chooser, x + side, z),
                    stride_at(chooser, x, z - 1), stride_at(chooser, x, z + side)}};
}

static bool is_on_border(const Chooser *chooser, const LodChunk *chunk) {
    const int side = chunk->stride * CHUNK_CELLS;
    return chunk->first[0] == 0 || chunk->first[1] == 0 || chunk->first[0] + side >= chooser->last[0] ||
           chunk->first[1] + side >= chooser->last[1];
}

static void make(LodChunks *chunks) {
    static const VertexLayout LAYOUT = {{{3, offsetof(LodChunk, first), .is_whole = true},
                                         {4, offsetof(LodChunk, neighbors), .is_whole = true}},
                                        {{sizeof(LodChunk), .is_instanced = true}}};
    unsigned indices[INDEX_COUNT];
    chunks->ground = vertex_array_make(&LAYOUT);
    chunks->sides = vertex_array_make(&LAYOUT);
    chunks->cells = vertex_array_make(&LAYOUT);
    vertex_array_index(&chunks->ground, indices, cell_indices(CHUNK_CELLS, NULL, indices));
}

bool lod_chunks_choose(LodChunks *chunks, const Land *land, const Projection *projection, Error *error) {
    Chooser chooser = {land,
                       projection,
                       params_number(land->params, KEY(water, level)),
                       {land->grid.size[0] - 1, land->grid.size[1] - 1},
                       .coarsest = 1};
    while (chooser.coarsest * CHUNK_CELLS < max_int(chooser.last[0], chooser.last[1]))
        chooser.coarsest *= 2;
    const int most = divide_up(chooser.last[0], CHUNK_CELLS) * divide_up(chooser.last[1], CHUNK_CELLS);
    // With room for those on the border once more.
    chooser.chosen = realloc(chunks->chosen, 2 * (size_t)most * sizeof(LodChunk));
    if (!chooser.chosen)
        return FAIL_MEMORY(error);
    chunks->chosen = chooser.chosen;
    choose(&chooser, 0, 0, chooser.coarsest);
    if (!chunks->ground.name)
        make(chunks);
    chunks->count = chooser.count;
    buffer_fill(&chunks->ground.buffers[0], chooser.chosen, sizeof(LodChunk) * (size_t)chunks->count, true);
    LodChunk *border = chooser.chosen + chooser.count;
    chunks->border_count = 0;
    for (int i = 0; i < chooser.count; i++)
        if (is_on_border(&chooser, &chooser.chosen[i]))
            border[chunks->border_count++] = chooser.chosen[i];
    buffer_fill(&chunks->sides.buffers[0], border, sizeof(LodChunk) * (size_t)chunks->border_count, true);
    return true;
}

void lod_chunk_vertex(const LodChunk *chunk, int number, const int last[2], int vertex[2]) {
    const int inside[2] = {number % ROW, number / ROW};
    for (int axis = 0; axis < 2; axis++) {
        const int other = 1 - axis, place = chunk->first[axis] + inside[axis] * chunk->stride;
        const int step = inside[other] % CHUNK_CELLS ? 1 : chunk->neighbors[2 * other + (inside[other] > 0)];
        vertex[axis] = place >= last[axis] ? last[axis] : place & -step;
    }
}

void lod_chunks_draw(const LodChunks *chunks, const Program *program, Draw draw) {
    draw.vertices = &chunks->ground;
    draw.count = INDEX_COUNT;
    if ((draw.instances = chunks->count))
        gpu_draw(program, &draw);
}

void lod_chunks_draw_sides(const LodChunks *chunks, const Program *program, Draw draw) {
    draw.vertices = &chunks->sides;
    draw.count = 4 * 6 * CHUNK_CELLS;
    if ((draw.instances = chunks->border_count))
        gpu_draw(program, &draw);
}

void lod_chunks_draw_cells(LodChunks *chunks, int chunk, const bool *is_drawn, const Program *program,
                           Draw draw) {
    unsigned indices[INDEX_COUNT];
    draw.vertices = &chunks->cells;
    draw.count = cell_indices(CHUNK_CELLS, is_drawn, indices);
    if (!draw.count)
        return;
    buffer_fill(&chunks->cells.buffers[0], &chunks->chosen[chunk], sizeof(LodChunk), true);
    vertex_array_index(&chunks->cells, indices, draw.count);
    gpu_draw(program, &draw);
}

void lod_chunks_free(LodChunks *chunks) {
    free(chunks->chosen);
    chunks->chosen = NULL;
    vertex_array_free(&chunks->cells);
    vertex_array_free(&chunks->ground);
    vertex_array_free(&chunks->sides);
}
