#include "scenes/terrain/land_maps.h"

#include "base/basics.h"
#include "scenes/terrain/erosion/floats.h"

#include <stdlib.h>
#include <string.h>

// The newest few stay whatever their size, since one picture may need them all.
enum { MOST_MAPS = 32, LEAST_MAPS = 4, MOST_TEXELS = 4 << 20 };

// The most recently found come first.
typedef struct {
    LandMap maps[MOST_MAPS];
    LandMap blank;
} LandMaps;

static void map_free(LandMap *map) {
    texture_free(&map->heights);
    texture_free(&map->drainage);
    texture_free(&map->courses);
    texture_free(&map->currents);
    free(map->rivers.segments);
    *map = (LandMap){0};
}

static void release(void *kept) {
    for (int i = 0; i < MOST_MAPS; i++)
        map_free(&((LandMaps *)kept)->maps[i]);
    map_free(&((LandMaps *)kept)->blank);
    free(kept);
}

// NULL when memory has run out.
static LandMaps *maps_of(PassRunner *runner) {
    if (!runner->land_maps) {
        runner->land_maps = calloc(1, sizeof(LandMaps));
        runner->release_land_maps = release;
    }
    return runner->land_maps;
}

static LandMap *move_to_front(LandMaps *kept, int place) {
    const LandMap map = kept->maps[place];
    memmove(kept->maps + 1, kept->maps, (size_t)place * sizeof map);
    kept->maps[0] = map;
    return kept->maps;
}

LandMap *land_maps_find(PassRunner *runner, uint64_t key) {
    LandMaps *kept = runner->land_maps;
    for (int i = 0; kept && key && i < MOST_MAPS; i++)
        if (kept->maps[i].key == key)
            return move_to_front(kept, i);
    return NULL;
}

// No side is a power of two, which llvmpipe treats apart. It reads as a missing texture does.
static bool make_blank(Texture *texture, Format format, Filter filter) {
    Error ignored;
    if (!texture->name && texture_reserve(texture, (TextureDesc){3, 3, format, .filter = filter}, &ignored))
        texture_clear(texture, (double[]){0, 0, 0, 1}, 0);
    return texture->name != 0;
}

const LandMap *land_maps_blank(PassRunner *runner) {
    LandMaps *kept = maps_of(runner);
    const bool ok = kept && make_blank(&kept->blank.heights, FORMAT_RGBA32F, FILTER_NEAREST) &&
                    make_blank(&kept->blank.drainage, FORMAT_RGBA16, FILTER_LINEAR) &&
                    make_blank(&kept->blank.courses, FORMAT_RGBA32F, FILTER_LINEAR) &&
                    make_blank(&kept->blank.currents, FORMAT_RGBA8, FILTER_LINEAR);
    return ok ? &kept->blank : NULL;
}

// Takes the map, also when it fails.
static bool add(PassRunner *runner, LandMap *map, bool ok, Error *error) {
    LandMaps *kept = maps_of(runner);
    if (!ok || !(kept || FAIL_MEMORY(error)) || !gpu_check("loading the land", error)) {
        map_free(map);
        return false;
    }
    LandMap *place = land_maps_find(runner, map->key);
    place = place ? place : move_to_front(kept, MOST_MAPS - 1);
    map_free(place);
    *place = *map;
    double texels = 0;
    for (int i = 0; i < MOST_MAPS; i++) {
        texels += (double)kept->maps[i].heights.width * kept->maps[i].heights.height;
        if (i >= LEAST_MAPS && texels > MOST_TEXELS)
            map_free(&kept->maps[i]);
    }
    return true;
}

bool land_maps_add_heightmap(PassRunner *runner, uint64_t key, const Raster *heights, Error *error) {
    LandMap map = {.key = key};
    const bool ok = texture_reserve(
        &map.heights, (TextureDesc){heights->width, heights->height, .format = FORMAT_R32F}, error);
    if (ok)
        texture_write(&map.heights, texture_whole(&map.heights), heights->values);
    return add(runner, &map, ok, error);
}

static void write_row(const LandMap *map, const ErodedLand *land, const ErosionSettings *settings, int y,
                      float (*texels)[4]) {
    const int width = land->heights.width, first = y * width;
    for (int x = 0, cell = first; x < width; x++, cell++) {
        // Sediment buries the noise's fine detail, and rivers wash it away.
        const float buried =
            greater(land->sediment.values[cell], smooth_step(0.15F, 0.45F, land->flow.values[cell]));
        const float worn = (float)settings->strength * (0.4F + 0.6F * buried);
        texels[x][0] = land->heights.values[cell];
        texels[x][1] = land->base.values[cell];
        texels[x][2] = land->base.values[cell] > settings->sea ? 1 - worn : 1;
        texels[x][3] = land->surface.values[cell];
    }
    texture_write(&map->heights, (Rectangle){0, y, width, 1}, texels);
    for (int x = 0, cell = first; x < width; x++, cell++) {
        const float height = land->heights.values[cell], surface = land->surface.values[cell];
        texels[x][0] = land->flow.values[cell];
        texels[x][1] = land->wetness.values[cell];
        texels[x][2] = land->sediment.values[cell];
        texels[x][3] =
            surface > settings->sea ? sqrtf(lesser((surface - height) / (float)settings->extent, 1)) : 0;
    }
    texture_write(&map->drainage, (Rectangle){0, y, width, 1}, texels);
}

bool land_maps_add_eroded(PassRunner *runner, uint64_t key, ErodedLand *land, const ErosionSettings *settings,
                          Error *error) {
    const int width = land->heights.width, height = land->heights.height;
    LandMap map = {key, .cell = settings->cell, .extent = settings->extent, .rivers = land->rivers};
    land->rivers = (RiverNetwork){0};
    float(*texels)[4] = malloc((size_t)width * sizeof *texels);
    const bool ok =
        (texels || FAIL_MEMORY(error)) &&
        texture_reserve(&map.heights, (TextureDesc){width, height, .format = FORMAT_RGBA32F}, error) &&
        texture_reserve(&map.drainage, (TextureDesc){width, height, FORMAT_RGBA16, .filter = FILTER_LINEAR},
                        error);
    for (int y = 0; ok && y < height; y++)
        write_row(&map, land, settings, y, texels);
    free(texels);
    eroded_land_free(land);
    return add(runner, &map, ok, error);
}
