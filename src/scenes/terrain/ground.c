#include "scenes/terrain/ground.h"

#include "base/basics.h"
#include "scenes/color.h"
#include "scenes/noise.h"
#include "scenes/terrain/detail_tile.h"
#include "scenes/terrain/forest.h"
#include "scenes/terrain/material_kind.h"
#include "scenes/terrain/rivers.h"

// The landform map has at most so many cells along the land's longer side, and looks so many cells round.
enum { LANDFORM_CELLS = 512, LANDFORM_REACH = 64 };

// In meters, as in natural.glsl: the sizes of the tile, and the wavelengths of the noises that bend it.
static const double TILE_SIZES[] = {610, 53, 4.7}, WARP_SIZES[] = {290, 19};

static bool is_natural(const Params *params) {
    return material_kind(params) == MATERIAL_NATURAL;
}

static bool has_occlusion(const Params *params) {
    return params_choice(params, KEY(terrain, form)) != FORM_CAVE &&
           material_kind(params) != MATERIAL_WIREFRAME && params_number(params, KEY(ground, occlusion)) > 0;
}

bool ground_needs_landform(const Params *params) {
    return is_natural(params) || has_occlusion(params);
}

static bool is_planted(const Params *params, Species species) {
    return *species_numbers(params, species, KEY(palm, density)) > 0;
}

void ground_define(const Params *params, Text *defines) {
    int planted = 0;
    for (Species species = 0; is_natural(params) && species < SPECIES_COUNT; species++)
        planted += is_planted(params, species);
    text_format(defines, "#define HAS_OCCLUSION %d\n#define PLANTED_SPECIES %d\n", has_occlusion(params),
                planted);
    text_format(defines, "#define HAS_INLAND_WATER %d\n", rivers_are_wanted(params));
}

static bool use_landform(PassRunner *runner, Error *error) {
    return pass_use(runner, (Pass){"shaders/terrain/landform.glsl", .is_geometry = true}, NULL, error);
}

bool ground_prepare(PassRunner *runner, const Params *params, Error *error) {
    return !ground_needs_landform(params) || use_landform(runner, error);
}

// The heights reach beyond the border, so that neighboring lands meet.
static bool draw_landform(Ground *ground, PassRunner *runner, const Land *land, Error *error) {
    const int cells = min_int(max_int(land->grid.size[0], land->grid.size[1]) - 1, LANDFORM_CELLS);
    const double cell = ground->cell = 2 * fmax(land->half[0], land->half[1]) / cells;
    const int width = (int)ceil(2 * land->half[0] / cell - 1e-6) + 1,
              height = (int)ceil(2 * land->half[1] / cell - 1e-6) + 1;
    const Grid grid = {{width + 2 * LANDFORM_REACH, height + 2 * LANDFORM_REACH}, {cell, cell}};
    Texture *heights = &ground->heights;
    resumable_begin(&ground->work, runner, land_hash(land));
    bool ok =
        texture_reserve(heights, (TextureDesc){grid.size[0], grid.size[1], .format = FORMAT_R32F}, error) &&
        texture_reserve(&ground->landform,
                        (TextureDesc){width, height, FORMAT_RGBA8, .filter = FILTER_LINEAR}, error) &&
        land_resume_heights(&ground->work, runner, land, &grid, texture_whole(heights), false, heights,
                            error) &&
        use_landform(runner, error);
    if (ok) {
        program_set(runner->program, UNIFORM(cell_size), 1, &cell);
        program_set(runner->program, UNIFORM(reach), NUMBERS(LANDFORM_REACH));
        program_set_texture(runner->program, UNIFORM(u_heights), heights);
        ok = resumable_run(&ground->work, runner, texture_whole(&ground->landform), &ground->landform, error);
    }
    if (ok) {
        texture_free(heights);
        ground->work = (Resumable){0};
    }
    return ok;
}

bool ground_update(Ground *ground, PassRunner *runner, const Land *land, Error *error) {
    if (!ground_needs_landform(land->params))
        return true;
    if (is_natural(land->params) && !ground->detail.name &&
        !(detail_tile_make(&ground->detail, runner->tables, error) && pass_checkpoint(runner, error)))
        return false;
    const uint64_t hash = land_hash(land);
    if (hash == ground->hash)
        return true;
    ground->hash = draw_landform(ground, runner, land, error) ? hash : 0;
    return ground->hash == hash;
}

void ground_free(Ground *ground) {
    texture_free(&ground->detail);
    texture_free(&ground->landform);
    texture_free(&ground->heights);
    *ground = (Ground){0};
}

// Where the origin of the shader's positions lies in each tile and noise, worked out in doubles.
static void upload_origins(const Program *program, const double origin[2], double scale) {
    double corners[COUNT_OF(TILE_SIZES)][2];
    uint32_t warps[COUNT_OF(WARP_SIZES)][4];
    for (int i = 0; i < COUNT_OF(TILE_SIZES); i++)
        for (int axis = 0; axis < 2; axis++)
            corners[i][axis] = fmod(origin[axis] / scale / TILE_SIZES[i], 1);
    for (int i = 0; i < COUNT_OF(WARP_SIZES); i++) {
        const double size = scale * WARP_SIZES[i];
        noise_plain_origin((double[]){origin[0] / size, 0.37 + 40 * i, origin[1] / size}, warps[i]);
    }
    program_set(program, MEMBER(u_ground, tile_corners), 2 * COUNT_OF(TILE_SIZES), corners[0]);
    program_set_words(program, MEMBER(u_ground, warp_origins), 4 * COUNT_OF(WARP_SIZES), warps[0]);
    program_set(program, MEMBER(u_ground, per_meter), NUMBERS(1 / scale));
}

static void upload_woods(const Program *program, const Land *land) {
    double tallest = 0;
    int planted = 0;
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        if (is_planted(land->params, species)) {
            forest_upload_habitat(program, UNIFORM_ELEMENT(UNIFORM(u_habitats), planted++), land, species);
            tallest = fmax(tallest, *species_numbers(land->params, species, KEY(palm, size)));
        }
    }
    program_set(program, MEMBER(u_ground, tree_size), 1, &tallest);
}

void ground_upload(Program *program, const Ground *ground, const Land *land) {
    const Params *params = land->params;
    if (!ground->landform.name)
        return;
    program_set_texture(program, UNIFORM(u_landform), &ground->landform);
    program_set(
        program, UNIFORM(u_landform_scale),
        NUMBERS(1 / (ground->cell * ground->landform.width), 1 / (ground->cell * ground->landform.height)));
    if (!is_natural(params))
        return;
    const ParamKey keys[] = {KEY(ground, rock_color),   KEY(ground, strata_color), KEY(ground, scree_color),
                             KEY(ground, grass_color),  KEY(ground, dry_color),    KEY(ground, soil_color),
                             KEY(ground, forest_color), KEY(ground, sand_color),   KEY(ground, snow_color)};
    double colors[COUNT_OF(keys)][3];
    for (int i = 0; i < COUNT_OF(keys); i++)
        for (int k = 0; k < 3; k++)
            colors[i][k] = srgb_to_linear(params_numbers(params, keys[i])[k]);
    program_set(program, MEMBER(u_ground, albedos), 3 * COUNT_OF(keys), colors[0]);
    color_upload_linear(program, UNIFORM(u_foliage), params_numbers(params, KEY(ground, forest_color)));
    program_set_texture(program, UNIFORM(u_detail), &ground->detail);
    double offset[2];
    land_offset(land, offset);
    upload_origins(program, offset, params_number(params, KEY(ground, scale)));
    upload_woods(program, land);
}
