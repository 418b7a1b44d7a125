#include "scenes/terrain/culler.h"

#include "base/basics.h"

#include <stdlib.h>

enum { ROW = CHUNK_CELLS + 1, CHUNK_VERTICES = ROW * ROW };
enum { RING_ROW = RING_CHUNK_CELLS + 1, RING_VERTICES = RING_ROW * RING_ROW };

enum { MOST_VERTICES = 1025 * 1025 }; // of a grid whose heights are worth reading back
enum { TILE = 64 };                   // pixels, as llvmpipe's

#define FAR_AWAY 1e12
#define SEA_SLOPE (-2e-3) // above it, the sea's depth may round to the sky's

// The greatest height of the border if the eye is beyond it, as horizon_begin() wants it.
static double rim_of(const Heightfield *floor, const Bounds *land, const double eye[3]) {
    double rim = -INFINITY;
    if (fabs(eye[0]) < land->high[0] && fabs(eye[2]) < land->high[2])
        return rim;
    const int *size = floor->grid.size;
    for (int z = 0; z < size[1]; z++)
        for (int x = 0; x < size[0]; x += z == 0 || z == size[1] - 1 ? 1 : size[0] - 1)
            rim = fmax(rim, heightfield_vertex(floor, x, z));
    return rim;
}

// Whether the box round a cell reaches the eye, or to where the near plane would cut a hole in it.
static bool crowds_eye(const double *const corners[4], const double eye[3], double clearance, double up) {
    bool is_reached[5] = {0};
    for (int i = 0; i < 4; i++) {
        is_reached[0] |= corners[i][0] >= eye[0] - clearance;
        is_reached[1] |= corners[i][0] <= eye[0] + clearance;
        is_reached[2] |= corners[i][2] >= eye[2] - clearance;
        is_reached[3] |= corners[i][2] <= eye[2] + clearance;
        is_reached[4] |= up * (eye[1] - corners[i][1]) <= clearance;
    }
    return is_reached[0] && is_reached[1] && is_reached[2] && is_reached[3] && is_reached[4];
}

// Fills `points` from a square of `row` by `row` vertices. False if the eye may see it from behind.
static bool add_patch(Horizon *horizon, HorizonSide side, int row, double (*positions)[3], double clearance,
                      HorizonPoint *points) {
    for (int z = 0, i = 0; z < row; z++) {
        for (int x = 0; x < row; x++, i++) {
            points[i] = horizon_point(horizon, positions[i]);
            if (x)
                horizon_add_edge(horizon, side, points[i - 1], points[i]);
            if (z)
                horizon_add_edge(horizon, side, points[i - row], points[i]);
        }
    }
    const double *eye = horizon->eye, *low = positions[0], *high = positions[row * row - 1];
    const bool is_near = eye[0] >= low[0] - clearance && eye[0] <= high[0] + clearance &&
                         eye[2] >= low[2] - clearance && eye[2] <= high[2] + clearance;
    for (int i = 0; is_near && i < row * row - row; i++)
        if (i % row < row - 1 && crowds_eye((const double *[]){positions[i], positions[i + 1],
                                                               positions[i + row], positions[i + row + 1]},
                                            eye, clearance, side == HORIZON_FLOOR ? 1 : -1))
            return false;
    return true;
}

static bool add_chunk(Horizon *horizon, HorizonSide side, const LodChunk *chunk,
                      const Heightfield *heightfield, double clearance, HorizonPoint *points) {
    const Grid *grid = &heightfield->grid;
    const int last[2] = {grid->size[0] - 1, grid->size[1] - 1};
    double positions[CHUNK_VERTICES][3];
    for (int i = 0; i < CHUNK_VERTICES; i++) {
        int vertex[2];
        lod_chunk_vertex(chunk, i, last, vertex);
        positions[i][0] = (vertex[0] - last[0] / 2.0) * grid->spacing[0];
        positions[i][1] = heightfield_vertex(heightfield, vertex[0], vertex[1]);
        positions[i][2] = (vertex[1] - last[1] / 2.0) * grid->spacing[1];
    }
    return add_patch(horizon, side, ROW, positions, clearance, points);
}

static bool reserve(Culler *culler, int point_count, Error *error) {
    if (!culler->storage)
        culler->storage = malloc(sizeof *culler->storage);
    if (point_count > culler->point_room) {
        free(culler->points);
        free(culler->is_submerged);
        culler->points = malloc((size_t)point_count * sizeof *culler->points);
        culler->is_submerged = malloc((size_t)point_count * sizeof *culler->is_submerged);
        culler->point_room = culler->points && culler->is_submerged ? point_count : 0;
    }
    return (culler->storage && point_count <= culler->point_room) || FAIL_MEMORY(error);
}

bool culler_update(Culler *culler, const LodChunks *chunks, Heightfield *floor, Heightfield *ceiling,
                   const Projection *projection, int width, Error *error) {
    const Grid *grid = &floor->grid;
    culler->horizon = NULL;
    if (!gpu_capabilities()->is_llvmpipe || grid->size[0] * grid->size[1] > MOST_VERTICES)
        return true;
    if (!heightfield_read(floor, error) || (ceiling && !heightfield_read(ceiling, error)))
        return false;
    const double half[2] = {(grid->size[0] - 1) * grid->spacing[0] / 2,
                            (grid->size[1] - 1) * grid->spacing[1] / 2};
    const Bounds land = {{-half[0], 0, -half[1]}, {half[0], 0, half[1]}};
    const double rim = rim_of(floor, &land, projection->eye), clearance = projection_clearance(projection);
    const int count = chunks->count * (ceiling ? 2 : 1);
    if (!reserve(culler, count * CHUNK_VERTICES, error))
        return false;
    if ((ceiling && rim > -INFINITY) || !horizon_begin(culler->storage, projection, width, &land, rim))
        return true;
    for (int i = 0; i < count; i++) {
        const HorizonSide side = (HorizonSide)(i / chunks->count);
        if (!add_chunk(culler->storage, side, &chunks->chosen[i % chunks->count],
                       side == HORIZON_FLOOR ? floor : ceiling, clearance,
                       &culler->points[(ptrdiff_t)i * CHUNK_VERTICES]))
            return true;
    }
    horizon_end(culler->storage);
    culler->horizon = culler->storage;
    return true;
}

// As is_under_opaque_water() of ground.vert.
static bool is_submerged(const Endless *endless, const double eye[3], const double position[3], double level,
                         double opaque_depth) {
    if (opaque_depth <= 0 || position[1] >= level)
        return false;
    const Land *land = endless->land;
    const double share = (eye[1] - level) / (eye[1] - position[1]);
    const double entry[2] = {(blend(eye[0], position[0], share) + land->half[0]) / land->grid.spacing[0],
                             (blend(eye[2], position[2], share) + land->half[1]) / land->grid.spacing[1]};
    return level - clipmap_ground(&endless->clipmap, entry) > opaque_depth;
}

bool culler_update_endless(Culler *culler, const Endless *endless, const Projection *projection, int width,
                           double opaque_depth, Error *error) {
    const Clipmap *clipmap = &endless->clipmap;
    const Rings *rings = &endless->rings;
    const double *eye = projection->eye, reach = clipmap->reach, clearance = projection_clearance(projection);
    culler->horizon = NULL;
    if (!gpu_capabilities()->is_llvmpipe || eye[1] - clearance <= clipmap_ground(clipmap, clipmap->focus))
        return true;
    int count = 0;
    for (int level = 0; level < rings->count; level++)
        count += rings->levels[level].count * RING_VERTICES;
    if (count <= 0)
        return true;
    if (!reserve(culler, count, error))
        return false;
    const Bounds land = {{eye[0] - reach, 0, eye[2] - reach}, {eye[0] + reach, 0, eye[2] + reach}};
    if (!horizon_begin(culler->storage, projection, width, &land, -INFINITY))
        return true;
    const double sea_level = params_number(endless->land->params, KEY(water, level));
    for (int level = 0, first = 0; level < rings->count; level++) {
        const Ring *ring = &rings->levels[level];
        for (int chunk = 0; chunk < ring->count; chunk++, first += RING_VERTICES) {
            double positions[RING_VERTICES][3];
            for (int i = 0; i < RING_VERTICES; i++) {
                ring_chunk_position(&ring->chunks[chunk], i, endless->land, clipmap, positions[i]);
                culler->is_submerged[first + i] =
                    is_submerged(endless, eye, positions[i], sea_level, opaque_depth);
            }
            if (!add_patch(culler->storage, HORIZON_FLOOR, RING_ROW, positions, clearance,
                           &culler->points[first]))
                return true;
        }
    }
    horizon_end(culler->storage);
    culler->horizon = culler->storage;
    return true;
}

void culler_free(Culler *culler) {
    free(culler->storage);
    free(culler->points);
    free(culler->is_submerged);
    *culler = (Culler){0};
}

static bool hides_cell(const Horizon *horizon, const HorizonPoint *first, int row) {
    return horizon_hides(horizon, (HorizonPoint[]){first[0], first[1], first[row], first[row + 1]}, 4);
}

void culler_draw_ground(const Culler *culler, LodChunks *chunks, HorizonSide side, const Program *program,
                        Draw draw) {
    const HorizonPoint *points = &culler->points[(ptrdiff_t)side * chunks->count * CHUNK_VERTICES];
    for (int chunk = 0; chunk < chunks->count; chunk++, points += CHUNK_VERTICES) {
        bool is_seen[CHUNK_CELLS * CHUNK_CELLS];
        for (int cell = 0; cell < COUNT_OF(is_seen); cell++)
            is_seen[cell] = !hides_cell(culler->horizon, &points[cell + cell / CHUNK_CELLS], ROW);
        lod_chunks_draw_cells(chunks, chunk, is_seen, program, draw);
    }
}

void culler_draw_rings(const Culler *culler, Rings *rings, Program *program, Draw draw) {
    for (int level = 0, first = 0; level < rings->count; level++) {
        const Ring *ring = &rings->levels[level];
        for (int chunk = 0; chunk < ring->count; chunk++, first += RING_VERTICES) {
            bool is_seen[RING_CHUNK_CELLS * RING_CHUNK_CELLS];
            for (int cell = 0; cell < COUNT_OF(is_seen); cell++) {
                const int corner = first + cell + cell / RING_CHUNK_CELLS;
                const bool *under = &culler->is_submerged[corner];
                is_seen[cell] = !(under[0] && under[1] && under[RING_ROW] && under[RING_ROW + 1]) &&
                                !hides_cell(culler->horizon, &culler->points[corner], RING_ROW);
            }
            rings_draw_cells(rings, &ring->chunks[chunk], is_seen, program, draw);
        }
    }
}

// A surface that covers the viewport.
typedef struct {
    const Horizon *horizon;
    const Projection *projection;
    bool is_sky;
    double drop; // from the eye to the water, or zero
} Backdrop;

static bool is_tile_hidden(const Backdrop *backdrop, Rectangle tile, const Draw *draw) {
    HorizonPoint corners[4];
    int falling = 0;
    for (int corner = 0; corner < 4; corner++) {
        double ray[3], position[3];
        projection_ray(backdrop->projection, 2.0 * (tile.x + (corner & 1) * tile.width) / draw->width - 1,
                       2.0 * (tile.y + (corner >> 1) * tile.height) / draw->height - 1, ray);
        falling += ray[1] < SEA_SLOPE * hypot(ray[0], ray[2]);
        const double distance = backdrop->is_sky || ray[1] >= 0 ? FAR_AWAY : backdrop->drop / -ray[1];
        for (int i = 0; i < 3; i++)
            position[i] = backdrop->projection->eye[i] + distance * ray[i];
        if (backdrop->horizon)
            corners[corner] = horizon_point(backdrop->horizon, position);
    }
    return (backdrop->is_sky && backdrop->drop > 0 && falling == 4) ||
           (backdrop->horizon && horizon_hides(backdrop->horizon, corners, 4));
}

// Each run of tiles is a scissor on the same triangle, so its pixels are those of the whole.
static void cover(const Backdrop *backdrop, const PassRunner *runner, Draw draw) {
    if (!gpu_capabilities()->is_llvmpipe ||
        (!backdrop->horizon && !(backdrop->is_sky && backdrop->drop > 0))) {
        pass_cover(runner, draw);
        return;
    }
    for (int y = 0; y < draw.height; y += TILE) {
        draw.scissor = (Rectangle){0, y, 0, min_int(TILE, draw.height - y)};
        for (int x = 0; x < draw.width; x += TILE) {
            const Rectangle tile = {x, y, min_int(TILE, draw.width - x), draw.scissor.height};
            const bool is_hidden = is_tile_hidden(backdrop, tile, &draw);
            draw.scissor.width += is_hidden ? 0 : tile.width;
            if (!is_hidden && x + TILE < draw.width)
                continue;
            if (draw.scissor.width)
                pass_cover(runner, draw);
            draw.scissor.x = x + TILE;
            draw.scissor.width = 0;
        }
    }
}

void culler_cover_water(const Horizon *horizon, const Projection *projection, double level,
                        const PassRunner *runner, Draw draw) {
    const double drop = projection->eye[1] - level;
    cover(&(Backdrop){drop > 0 ? horizon : NULL, projection, .drop = drop}, runner, draw);
}

void culler_cover_sky(const Horizon *horizon, const Projection *projection, double sea_level,
                      const PassRunner *runner, Draw draw) {
    const double drop = projection->eye[1] - sea_level;
    const bool sea_hides = sea_level > 0 && drop > projection_clearance(projection);
    cover(&(Backdrop){horizon, projection, true, sea_hides ? drop : 0}, runner, draw);
}
