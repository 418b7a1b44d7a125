#include "scenes/terrain/terrain_parts.h"

#include "scenes/msaa.h"
#include "scenes/row_defines.h"
#include "scenes/terrain/endless/endless.h"
#include "scenes/terrain/lod_chunks.h"
#include "scenes/terrain/material.h"
#include "scenes/terrain/mirror.h"
#include "scenes/terrain/route/terrain_walkers.h"
#include "view/light.h"

static const char *const STAGES[TERRAIN_PART_COUNT][2] = {
    [TERRAIN_GROUND_DEPTH] = {"shaders/terrain/ground.vert", "shaders/view/depth.frag"},
    [TERRAIN_PROP_DEPTH] = {"shaders/terrain/prop.vert", "shaders/view/depth.frag"},
    [TERRAIN_GROUND] = {"shaders/terrain/ground.vert", "shaders/terrain/ground.frag"},
    [TERRAIN_SIDES] = {"shaders/terrain/sides.vert", "shaders/terrain/sides.frag"},
    [TERRAIN_PROP] = {"shaders/terrain/prop.vert", "shaders/terrain/prop.frag"},
    [TERRAIN_WATER] = {"shaders/terrain/water.vert", "shaders/terrain/water.frag"},
    [TERRAIN_SKY] = {"shaders/view/sky.vert", "shaders/view/sky.frag"},
    [TERRAIN_CLOUDS_BELOW] = {"shaders/view/sky.vert", "shaders/view/clouds_below.frag"},
};

bool terrain_is_underground(const Params *params) {
    return params_choice(params, KEY(terrain, form)) == FORM_CAVE && camera_mode(params) != CAMERA_ORBIT;
}

bool terrain_has_shadows(const Params *params) {
    return params_choice(params, KEY(sun, shadows)) && !terrain_is_underground(params) &&
           (!land_is_endless(params) || forest_is_wanted(params));
}

bool terrain_has_walker_shadows(const Params *params) {
    return terrain_has_walkers(params) && params_choice(params, KEY(sun, shadows)) &&
           !terrain_is_underground(params);
}

bool terrain_has_sea(const Params *params) {
    return (params_choice(params, KEY(terrain, form)) == FORM_ISLAND || land_is_endless(params)) &&
           params_number(params, KEY(water, level)) > 0;
}

bool terrain_reflects(const Params *params) {
    return params_choice(params, KEY(water, reflections));
}

bool terrain_has_part(const Params *params, TerrainPart part) {
    switch (part) {
    case TERRAIN_GROUND_DEPTH:
        return terrain_has_shadows(params) && !land_is_endless(params);
    case TERRAIN_PROP_DEPTH:
        return terrain_has_shadows(params) && forest_is_wanted(params);
    case TERRAIN_SIDES:
        return !terrain_has_sea(params) && !terrain_is_underground(params) && !land_is_endless(params);
    case TERRAIN_PROP:
        return forest_is_wanted(params) || camera_mode(params) == CAMERA_DRONE;
    case TERRAIN_WATER:
        return params_number(params, KEY(water, level)) > 0;
    case TERRAIN_SKY:
        return !msaa_has_alpha(params);
    case TERRAIN_CLOUDS_BELOW:
        return terrain_has_part(params, TERRAIN_SKY) && clouds_exist(params) &&
               !terrain_is_underground(params) && params_number(params, KEY(sky, cloud_height)) > 0;
    default:
        return true;
    }
}

void terrain_define_for_walkers(const Params *params, Text *defines) {
    lighting_define(params, terrain_has_shadows(params), terrain_is_underground(params), defines);
    row_defines(params, &SKY_PARAMS, defines);
    text_add(defines, "#define IS_ON_LAND\n");
}

void terrain_define(const Params *params, Text *defines) {
    text_format(defines, "#define CHUNK_CELLS %d\n#define HAS_WALKER_SHADOWS %d\n", CHUNK_CELLS,
                terrain_has_walker_shadows(params));
    lighting_define(params, terrain_has_shadows(params), terrain_is_underground(params), defines);
    row_defines(params, &SKY_PARAMS, defines);
    row_defines(params, &REFLECTION_PARAMS, defines);
    text_add(defines, terrain_reflects(params) ? "#define HAS_WHOLE_SKY\n" : "");
    material_define(params, defines);
    land_define_drainage(params, defines);
}

bool terrain_use_program(PassRunner *runner, const Params *params, TerrainPart part, Error *error) {
    Text defines = {0};
    terrain_define(params, &defines);
    if (part == TERRAIN_PROP && camera_mode(params) == CAMERA_FOLLOW)
        text_add(&defines, "#define FADES_BEFORE_WALKER\n");
    const char *vertex = STAGES[part][0];
    if (land_is_endless(params)) {
        endless_define(params, &defines);
        vertex = part == TERRAIN_GROUND ? "shaders/terrain/endless/ground.vert" : vertex;
    }
    return pass_use(
        runner, (Pass){"shaders/terrain/common.glsl", params, .vertex = vertex, .fragment = STAGES[part][1]},
        &defines, error);
}
