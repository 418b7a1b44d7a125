#include "scenes/terrain/heightfield.h"

#include "base/basics.h"
#include "gpu/readback.h"

#include <stdlib.h>

// In cells. A tile holds the vertices all round them.
enum { TILE = 32, TILE_ROW = TILE + 1 };

enum { STRIP_SAMPLES = 1 << 20 };

#define HEIGHTS_SHARE 0.8 // of the time that a heightfield takes

static void forget_heights(Heightfield *heightfield) {
    for (int i = 0; i < heightfield->tile_count; i++)
        free(heightfield->tiles[i]);
    free(heightfield->tiles);
    free(heightfield->copy);
    heightfield->copy = NULL;
    heightfield->tiles = NULL;
    heightfield->tile_count = 0;
}

// A large land is drawn in strips for a listener.
static bool draw_heights(Resumable *work, PassRunner *runner, const Land *land, bool is_ceiling,
                         const Texture *heights, const Progress *progress, Error *error) {
    const int width = heights->width, height = heights->height, rows = STRIP_SAMPLES / width;
    if (work->is_in_parts || !progress->report || rows >= height)
        return land_resume_heights(work, runner, land, &land->grid, (Rectangle){-1, -1, width, height},
                                   is_ceiling, heights, error);
    Texture strip = {0};
    bool ok = texture_reserve(&strip, (TextureDesc){width, rows, .format = FORMAT_R32F}, error);
    for (int y = 0; ok && y < height; y += rows) {
        const Rectangle piece = {-1, y - 1, width, min_int(rows, height - y)};
        ok = progress_report(progress, HEIGHTS_SHARE * y / height, error) &&
             land_draw_heights(runner, land, &land->grid, piece, is_ceiling, &strip, error);
        if (ok)
            texture_blit(&strip, (Rectangle){0, 0, width, piece.height}, heights,
                         (Rectangle){0, y, width, piece.height});
        gpu_finish();
    }
    texture_free(&strip);
    return ok;
}

bool heightfield_build(Heightfield *heightfield, PassRunner *runner, const Land *land, bool is_ceiling,
                       Error *error) {
    const Grid *grid = &land->grid;
    const int width = grid->size[0], height = grid->size[1];
    const int tiles = divide_up(width, TILE) * divide_up(height, TILE);
    const int most = gpu_capabilities()->max_texture_size - 2;
    if (max_int(width, height) > most)
        return FAIL(error, "terrain.vertices: this GPU's textures hold at most %d a side: lower it", most);
    forget_heights(heightfield);
    heightfield->grid = *grid;
    heightfield->tiles = calloc((size_t)tiles, sizeof *heightfield->tiles);
    if (!heightfield->tiles)
        return FAIL_MEMORY(error);
    heightfield->tile_count = tiles;
    Resumable *work = &heightfield->work;
    resumable_begin(work, runner, land_hash(land));
    const Progress shaping =
        progress_stage(&land->progress, is_ceiling ? "shaping the ceiling" : "shaping the land");
    if (!texture_reserve(&heightfield->heights,
                         (TextureDesc){width + 2, height + 2, FORMAT_R32F, .filter = FILTER_LINEAR}, error) ||
        !texture_reserve(&heightfield->normals,
                         (TextureDesc){width, height, FORMAT_RGBA16, .filter = FILTER_MIPMAPS}, error) ||
        !draw_heights(work, runner, land, is_ceiling, &heightfield->heights, &shaping, error) ||
        !land_draw_normals(work, runner, grid, &heightfield->heights, &heightfield->normals, error))
        return false;
    if (!resumable_next(work))
        return true;
    texture_make_mipmaps(&heightfield->normals);
    return gpu_check("making the land", error) && resumable_keep(work, runner, error) &&
           progress_report(&shaping, 1, error);
}

void heightfield_free(Heightfield *heightfield) {
    forget_heights(heightfield);
    texture_free(&heightfield->heights);
    texture_free(&heightfield->normals);
    heightfield->work = (Resumable){0};
}

// NULL when memory has run out.
static const float *tile_at(Heightfield *heightfield, int column, int row) {
    enum { BYTES = sizeof(float) * TILE_ROW * TILE_ROW };
    const int *size = heightfield->grid.size;
    float **tile = &heightfield->tiles[row * divide_up(size[0], TILE) + column];
    if (!*tile && (*tile = calloc(1, BYTES))) {
        const Rectangle area = {column * TILE + 1, row * TILE + 1, min_int(TILE_ROW, size[0] - column * TILE),
                                min_int(TILE_ROW, size[1] - row * TILE)};
        Error unread; // the tile stays flat
        texture_read(&heightfield->heights, area, TILE_ROW, *tile, &unread);
    }
    return *tile;
}

bool heightfield_read(Heightfield *heightfield, Error *error) {
    if (heightfield->copy)
        return true;
    const int *size = heightfield->grid.size;
    float *copy = malloc(sizeof *copy * (size_t)size[0] * (size_t)size[1]);
    if (!copy)
        return FAIL_MEMORY(error);
    if (texture_read(&heightfield->heights, (Rectangle){1, 1, size[0], size[1]}, size[0], copy, error))
        heightfield->copy = copy;
    else
        free(copy);
    return heightfield->copy != NULL;
}

double heightfield_height(Heightfield *heightfield, double x, double z) {
    const Grid *grid = &heightfield->grid;
    double inside[2] = {x, z};
    int cell[2];
    for (int axis = 0; axis < 2; axis++) {
        const int last = grid->size[axis] - 1;
        const double vertex = clamp(inside[axis] / grid->spacing[axis] + last / 2.0, 0, last);
        cell[axis] = min_int((int)vertex, last - 1);
        inside[axis] = vertex - cell[axis];
    }
    const float *tile = tile_at(heightfield, cell[0] / TILE, cell[1] / TILE);
    if (!tile)
        return 0;
    const float *near = &tile[cell[1] % TILE * TILE_ROW + cell[0] % TILE], *far = near + TILE_ROW;
    if (inside[0] + inside[1] <= 1)
        return near[0] + (near[1] - near[0]) * inside[0] + (far[0] - near[0]) * inside[1];
    return far[1] + (far[0] - far[1]) * (1 - inside[0]) + (near[1] - far[1]) * (1 - inside[1]);
}
