#include "scenes/terrain/terrain.h"

#include "base/basics.h"
#include "gpu/picture_file.h"
#include "scenes/cloud_passes.h"
#include "scenes/color.h"
#include "scenes/msaa.h"
#include "scenes/pattern/pattern.h"
#include "scenes/terrain/heightmap.h"
#include "scenes/terrain/rivers.h"
#include "scenes/terrain/terrain_draw.h"
#include "scenes/terrain/terrain_view.h"
#include "view/light.h"

static bool prepare(PassRunner *runner, const Params *params, const PassOutput *output, Error *error) {
    const Land land = land_of(params, 0);
    bool ok = land_use(runner, &land, "shaders/terrain/heights.glsl", error) &&
              land_use_normals(runner, error) &&
              (!forest_is_wanted(params) || land_use(runner, &land, "shaders/terrain/scatter.glsl", error)) &&
              (!forest_is_wanted(params) || !gpu_capabilities()->has_compute ||
               tree_culler_prepare(runner, params, error)) &&
              material_prepare(runner, params, error) &&
              clouds_prepare(runner, params, terrain_reflects(params), error) &&
              (!land_is_endless(params) || endless_prepare(runner, params, error)) &&
              msaa_use_resolve(runner, params, output, error);
    for (TerrainPart part = 0; ok && part < TERRAIN_PART_COUNT; part++)
        ok = !terrain_has_part(params, part) || terrain_use_program(runner, params, part, error);
    return ok;
}

static bool check(const Params *params, int *culprit, Error *error) {
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const ParamKey bands[] = {KEY(palm, heights), KEY(palm, slopes)};
        for (int i = 0; i < COUNT_OF(bands); i++) {
            *culprit = params_index_in(params, &SPECIES_PARAMS[species], bands[i]);
            const Param *band = &params->items[*culprit];
            if (band->value.numbers[0] > band->value.numbers[1])
                return FAIL(error, "%s: the low end comes first", band->key);
        }
    }
    if (!extent_check(params, culprit, error) || !land_check(params, culprit, error))
        return false;
    return material_kind(params) != MATERIAL_PATTERN || surface_texture_check(params, false, culprit, error);
}

static bool check_files(const Params *params, int *culprit, Text *warnings, Error *error) {
    if (!heightmap_check_file(params, culprit, error) ||
        (terrain_has_walkers(params) && !company_check_files(params, culprit, warnings, error)))
        return false;
    *culprit = params_index(params, KEY(terrain, texture));
    return !material_file(params)[0] || picture_file_check(material_file(params), error) ||
           FAIL_WITHIN(error, "terrain.texture: ");
}

static void list_files(const Params *params, Text *files) {
    if (terrain_has_walkers(params))
        company_list_files(params, files);
}

static void warn(const void *state, const Params *params, Text *warnings) {
    if (state)
        terrain_walkers_warn(&((const Terrain *)state)->walkers, params, warnings);
}

static const World *world(void *state) {
    const Terrain *terrain = state;
    return terrain->state.hash ? &terrain->state.world : NULL;
}

static void release(void *state) {
    Terrain *terrain = state;
    terrain_state_free(&terrain->state);
    terrain_walkers_free(&terrain->walkers);
    material_free(&terrain->material);
    culler_free(&terrain->culler);
    lod_chunks_free(&terrain->chunks);
    props_free(&terrain->props);
    sky_free(&terrain->sky);
    texture_free(&terrain->mirror.picture);
    texture_free(&terrain->shadows.map);
    texture_free(&terrain->msaa);
}

// Groups of one section stand together.
static const ParamGroup *const GROUPS[] = {
    &LAND_PARAMS,
    &EXTENT_PARAMS,
    &TERRAIN_WALKERS_PARAMS,
    &MATERIAL_PARAMS,
    &WIRE_PARAMS,
    &TEXTURE_PARAMS,
    &ROCK_PARAMS,
    &PROP_PARAMS,
    &CANYON_PARAMS,
    &CAVE_PARAMS,
    &LAMP_PARAMS,
    &ISLAND_PARAMS,
    &HEIGHTMAP_PARAMS,
    &EROSION_PARAMS,
    &OCCLUSION_PARAMS,
    &GROUND_PARAMS,
    &GULLIES_PARAMS,
    &WATER_PARAMS,
    &INLAND_WATER_PARAMS,
    &REFLECTION_PARAMS,
    &SPECIES_PARAMS[SPECIES_PALM],
    &SPECIES_PARAMS[SPECIES_CAMPHOR],
    &SPECIES_PARAMS[SPECIES_PINE],
    WALKER_GROUPS,
    &ROUTE_PARAMS,
    &SUN_PARAMS,
    &SUNLIGHT_PARAMS,
    &SKY_PARAMS,
    &CAMERA_PARAMS,
    &EXPOSURE_PARAMS,
    &PILOT_PARAMS,
    &ORBIT_PARAMS,
    &DRONE_PARAMS,
    &WALK_PARAMS,
    &TOUR_PARAMS,
    &FOLLOW_PARAMS,
    &SURFACE_NOISE_PARAMS,
    PATTERN_GROUPS(PATTERN_SURFACE),
    NULL,
};

const Scene TERRAIN_SCENE = {
    .groups = GROUPS,
    .has_noise = true,
    .state_size = sizeof(Terrain),
    .release = release,
    .check = check,
    .check_files = check_files,
    .list_files = list_files,
    .warn = warn,
    .has_alpha = msaa_has_alpha,
    .prepare = prepare,
    .draw = terrain_draw,
    .world = world,
};
