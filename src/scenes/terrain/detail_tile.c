#include "scenes/terrain/detail_tile.h"

#include "base/basics.h"
#include "base/hash.h"

#include <stdlib.h>

enum { SIDE = DETAIL_TILE_SIDE, TEXELS = SIDE * SIDE, MOST_CELLS = SIDE / 2 };
enum { SLOPE_X, SLOPE_Y, TONE, SOFT, CHANNELS };

typedef struct {
    float channels[CHANNELS][TEXELS];
    float warps[2][TEXELS];
    float lattice[MOST_CELLS * MOST_CELLS][5]; // random numbers from -1 to 1
} Tile;

static void fill_lattice(Tile *tile, int cells, int salt) {
    for (int i = 0; i < cells * cells; i++) {
        const uint64_t bits = number_hash(i, number_hash(cells, (uint64_t)salt));
        for (int k = 0; k < 5; k++)
            tile->lattice[i][k] = (float)(bits >> 12 * k & 4095) / 2047.5F - 1;
    }
}

// Gradient noise with `cells` a side, a power of two. Each octave is shifted, or their zeros would line up.
static void add_noise(Tile *tile, float *values, int cells, int salt, float weight) {
    fill_lattice(tile, cells, salt);
    const float rate = (float)cells / SIDE;
    for (int i = 0; i < TEXELS; i++) {
        const div_t texel = {.quot = i / SIDE, .rem = i % SIDE};
        const float x = (float)texel.rem * rate + 0.37F, y = (float)texel.quot * rate + 0.71F;
        const int column = (int)x, row = (int)y;
        const float u = x - (float)column, v = y - (float)row;
        const float across = u * u * (3 - 2 * u), down = v * v * (3 - 2 * v);
        float sides[2];
        for (int k = 0; k < 2; k++) {
            const int first = ((row + k) & (cells - 1)) * cells;
            const float *a = tile->lattice[first + (column & (cells - 1))];
            const float *b = tile->lattice[first + ((column + 1) & (cells - 1))];
            const float left = a[0] * u + a[1] * (v - (float)k) + 0.3F * a[2];
            sides[k] = left + across * (b[0] * (u - 1) + b[1] * (v - (float)k) + 0.3F * b[2] - left);
        }
        values[i] += weight * (sides[0] + down * (sides[1] - sides[0]));
    }
}

// Voronoi cells with ragged edges, each with a tilt and a tone of its own. Some have a crack round them.
static void add_facets(Tile *tile, int cells, float weight) {
    fill_lattice(tile, cells, 0);
    const float rate = (float)cells / SIDE;
    for (int i = 0; i < TEXELS; i++) {
        const div_t texel = {.quot = i / SIDE, .rem = i % SIDE};
        const float x = ((float)(texel.rem + SIDE) + tile->warps[0][i]) * rate;
        const float y = ((float)(texel.quot + SIDE) + tile->warps[1][i]) * rate;
        const float *nearest = tile->lattice[0];
        float least = 9, second = 9;
        for (int row = (int)y - 1; row <= (int)y + 1; row++) {
            for (int column = (int)x - 1; column <= (int)x + 1; column++) {
                const float *cell = tile->lattice[(row & (cells - 1)) * cells + (column & (cells - 1))];
                const float u = (float)column + 0.5F + 0.5F * cell[0] - x,
                            v = (float)row + 0.5F + 0.5F * cell[1] - y;
                const float squared = u * u + v * v, loser = squared < least ? least : squared;
                second = loser < second ? loser : second;
                nearest = squared < least ? cell : nearest;
                least = squared < least ? squared : least;
            }
        }
        const float crack = 1 - (second - least) / 0.14F;
        tile->channels[SLOPE_X][i] += weight * nearest[2];
        tile->channels[SLOPE_Y][i] += weight * nearest[3];
        tile->channels[TONE][i] +=
            weight * (nearest[4] - (crack > 0 && nearest[2] > 0.2F ? 1.5F * crack : 0));
    }
}

static void encode(const float *values, unsigned char *bytes) {
    double sum = 0, squares = 0;
    for (int i = 0; i < TEXELS; i++) {
        sum += values[i];
        squares += values[i] * values[i];
    }
    const double mean = sum / TEXELS, gain = 255 / (6 * sqrt(squares / TEXELS - mean * mean));
    for (int i = 0; i < TEXELS; i++, bytes += CHANNELS)
        *bytes = (unsigned char)clamp(128 + gain * (values[i] - mean), 0, 255);
}

static bool make_texels(unsigned char *bytes, Error *error) {
    Tile *tile = calloc(1, sizeof *tile);
    if (!tile)
        return FAIL_MEMORY(error);
    for (int axis = 0; axis < 2; axis++) {
        add_noise(tile, tile->warps[axis], 16, 1 + axis, 11);
        add_noise(tile, tile->warps[axis], 64, 1 + axis, 3.5F);
        add_noise(tile, tile->channels[SLOPE_X + axis], 32, 3 + axis, 1.1F);
    }
    // Nothing is larger than an eighth of the tile, since large features are what gives repetition away.
    for (int cells = 8; cells <= MOST_CELLS; cells *= 2)
        add_noise(tile, tile->channels[SOFT], cells, 5, cells == 8 ? 0.35F : powf((float)cells, -0.16F));
    for (int cells = 16; cells < MOST_CELLS; cells *= 2)
        add_facets(tile, cells, 1.2F * powf((float)cells, -0.12F));
    for (int channel = 0; channel < CHANNELS; channel++)
        encode(tile->channels[channel], bytes + channel);
    free(tile);
    return true;
}

bool detail_tile_make(Texture *texture, TableCache *tables, Error *error) {
    const size_t size = (size_t)TEXELS * CHANNELS;
    const uint64_t key = text_hash("detail tile", 0);
    const TextureDesc desc = {SIDE, SIDE, FORMAT_RGBA8, FILTER_MIPMAPS, .repeats = {true, true}};
    unsigned char *bytes = malloc(size);
    if (!bytes)
        return FAIL_MEMORY(error);
    const bool is_kept = table_cache_get(tables, key, bytes, size);
    const bool ok = (is_kept || make_texels(bytes, error)) && texture_reserve(texture, desc, error);
    if (ok && !is_kept)
        table_cache_put(tables, key, bytes, size);
    if (ok) {
        texture_write(texture, texture_whole(texture), bytes);
        texture_make_mipmaps(texture);
    }
    free(bytes);
    return ok;
}
