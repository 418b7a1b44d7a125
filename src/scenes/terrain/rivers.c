#include "scenes/terrain/rivers.h"

#include "base/basics.h"
#include "scenes/terrain/land_maps.h"

#include <stdlib.h>

static const ParamRow INLAND_WATER_ROWS[] = {
    {.name = "rivers",
     .initial = "0",
     .hard = {0, 8},
     .slider = {0, 4},
     .invalidates = INVALIDATES_PROGRAM_AT_ZERO,
     .fade = FADE_KEEP,
     .when = "erosion.strength",
     .help = "How wide the rivers of an eroded land are drawn. 0 is off."},
    {.name = "catchment",
     .initial = "0.002",
     .hard = {0.0005, 1},
     .slider = {0.0005, 0.02},
     .fade = FADE_KEEP,
     .when = "rivers",
     .help = "The share of the land that must drain through a place for a river to begin there."},
    {.name = "lakes",
     .type = PARAM_SWITCH,
     .initial = "off",
     .invalidates = INVALIDATES_PROGRAM,
     .when = "erosion.strength",
     .help = "Fills the hollows of an eroded land with water, each up to its outlet."},
};

const ParamGroup INLAND_WATER_PARAMS = {PARAM_GROUP("water", INLAND_WATER_ROWS)};

enum { MOST_CELLS = 2048 };

#define RIVER_REACH 8.0F // in texels beyond a bank, as in rivers.glsl
#define FLOW_OCTAVES 18  // as in drainage.glsl

typedef struct {
    int width, height;
    float per_unit;
    float (*courses)[4];
    unsigned char (*currents)[4];
} RiverMap;

bool rivers_are_wanted(const Params *params) {
    return land_is_eroded(params) &&
           (params_number(params, KEY(water, rivers)) > 0 || params_choice(params, KEY(water, lakes)));
}

// Widths go with the root of the area. Counted from the least one, a river starts as a point.
static float widening_of(const RiverSegment *segment, const Params *params) {
    const double share =
        1 - params_number(params, KEY(water, catchment)) / exp2(FLOW_OCTAVES * (segment->flow - 1.0));
    return (float)(params_number(params, KEY(water, rivers)) * sqrt(fmax(share, 0)));
}

bool rivers_as_drawn(RiverNetwork *drawn, PassRunner *runner, const Land *land, Error *error) {
    const RiverNetwork all = land_rivers(runner, land);
    *drawn = (RiverNetwork){.segments = calloc((size_t)all.count + 1, sizeof *all.segments)};
    for (int i = 0; drawn->segments && i < all.count; i++) {
        RiverSegment segment = all.segments[i];
        const float widening = widening_of(&segment, land->params);
        segment.widths[0] *= widening;
        segment.widths[1] *= widening;
        if (widening > 0)
            drawn->segments[drawn->count++] = segment;
    }
    return drawn->segments || FAIL_MEMORY(error);
}

// Each texel keeps the river whose bank is nearest.
static void add_segment(const RiverMap *map, const RiverSegment *segment, float widening) {
    float ends[2][2], halves[2];
    for (int end = 0; end < 2; end++) {
        ends[end][0] = segment->ends[end][0] * map->per_unit + (float)(map->width - 1) / 2;
        ends[end][1] = segment->ends[end][2] * map->per_unit + (float)(map->height - 1) / 2;
        halves[end] = segment->widths[end] * map->per_unit * widening / 2;
    }
    const float way[2] = {ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]};
    const float length = fmaxf(hypotf(way[0], way[1]), 1e-6F);
    const float fall = (segment->ends[0][1] - segment->ends[1][1]) * map->per_unit / length;
    const unsigned char current[4] = {(unsigned char)(128 + 127 * way[0] / length),
                                      (unsigned char)(128 + 127 * way[1] / length),
                                      (unsigned char)(255 * clamp(fall, 0, 1))};
    const int reach = (int)(fmaxf(halves[0], halves[1]) + RIVER_REACH + length) + 1;
    const int left = max_int((int)ends[0][0] - reach, 0),
              right = min_int((int)ends[0][0] + reach, map->width - 1);
    const int last = min_int((int)ends[0][1] + reach, map->height - 1);
    for (int y = max_int((int)ends[0][1] - reach, 0); y <= last; y++) {
        for (int x = left; x <= right; x++) {
            const float u = (float)x - ends[0][0], v = (float)y - ends[0][1];
            const float projected = (u * way[0] + v * way[1]) / (length * length);
            const float share = projected < 0 ? 0 : projected > 1 ? 1 : projected;
            const float across = u - share * way[0], down = v - share * way[1];
            const float distance = sqrtf(across * across + down * down);
            const float half = halves[0] + share * (halves[1] - halves[0]);
            float *course = map->courses[y * map->width + x];
            if (distance - half < course[2] - course[3]) {
                memcpy(course, (float[]){across, down, distance, half}, sizeof *map->courses);
                memcpy(map->currents[y * map->width + x], current, sizeof current);
            }
        }
    }
}

static bool make_map(LandMap *solved, const Land *land, Error *error) {
    const double cells = fmin(2 * solved->extent / solved->cell, MOST_CELLS),
                 per_unit = cells / solved->extent;
    RiverMap map = {(int)ceil(2 * land->half[0] * per_unit) + 3, (int)ceil(2 * land->half[1] * per_unit) + 3,
                    .per_unit = (float)per_unit};
    const size_t count = (size_t)map.width * (size_t)map.height;
    map.courses = calloc(count, sizeof *map.courses);
    map.currents = calloc(count, sizeof *map.currents);
    const bool ok =
        ((map.courses && map.currents) || FAIL_MEMORY(error)) &&
        texture_reserve(&solved->courses,
                        (TextureDesc){map.width, map.height, FORMAT_RGBA32F, .filter = FILTER_LINEAR},
                        error) &&
        texture_reserve(&solved->currents,
                        (TextureDesc){map.width, map.height, FORMAT_RGBA8, .filter = FILTER_LINEAR}, error);
    if (ok) {
        for (size_t i = 0; i < count; i++)
            map.courses[i][0] = map.courses[i][2] = RIVER_REACH;
        for (int i = 0; i < solved->rivers.count; i++) {
            const float widening = widening_of(&solved->rivers.segments[i], land->params);
            if (widening > 0)
                add_segment(&map, &solved->rivers.segments[i], widening);
        }
        texture_write(&solved->courses, texture_whole(&solved->courses), map.courses);
        texture_write(&solved->currents, texture_whole(&solved->currents), map.currents);
        solved->river_texels = per_unit;
    }
    free(map.courses);
    free(map.currents);
    return ok;
}

bool rivers_bind(PassRunner *runner, const Land *land, Error *error) {
    const Params *params = land->params;
    LandMap *solved = rivers_are_wanted(params) ? land_maps_find(runner, land->solution) : NULL;
    const bool has_rivers = solved && params_number(params, KEY(water, rivers)) > 0;
    if (has_rivers) {
        const uint64_t hash = params_hash(params, &INLAND_WATER_PARAMS, 0) | 1;
        if (hash != solved->river_hash)
            solved->river_hash = make_map(solved, land, error) ? hash : 0;
        if (!solved->river_hash)
            return false;
    }
    const LandMap *map = has_rivers ? solved : rivers_are_wanted(params) ? land_maps_blank(runner) : NULL;
    if (map) {
        program_set_texture(runner->program, UNIFORM(u_courses), &map->courses);
        program_set_texture(runner->program, UNIFORM(u_currents), &map->currents);
    }
    program_set(
        runner->program, UNIFORM(u_inland),
        NUMBERS(has_rivers ? solved->river_texels : 0, solved && params_choice(params, KEY(water, lakes))));
    return true;
}
