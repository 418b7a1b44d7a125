#include "output/land/export.h"

#include "base/basics.h"
#include "base/path.h"
#include "base/teardown.h"
#include "output/land/band_mesh.h"
#include "output/land/parts.h"

#include <string.h>
#include <unistd.h>

static bool plan_kind(ExportPlan *plan, Error *error) {
    const char *path = plan->request.path;
    if (plan->request.engine) {
        plan->kind = EXPORT_ENGINE;
        plan->engine = engine_find(plan->request.engine, error);
        return plan->engine != NULL;
    }
    if (ends_with(path, ".glb"))
        plan->kind = EXPORT_GLB;
    else if (ends_with(path, ".obj"))
        plan->kind = EXPORT_OBJ;
    else if (ends_with(path, ".stl"))
        plan->kind = EXPORT_STL;
    else if (ends_with(path, ".csv"))
        plan->kind = EXPORT_TREES;
    return plan->kind != EXPORT_MAP || is_map_name(path) ||
           FAIL(error,
                "%.200s: unknown extension; maps are .r32, .r16, .raw, .png and .exr, meshes .glb, .obj and "
                ".stl, "
                "trees .csv, and a folder needs --for",
                path);
}

static bool is_mesh(const ExportPlan *plan) {
    return plan->kind == EXPORT_GLB || plan->kind == EXPORT_OBJ || plan->kind == EXPORT_STL;
}

static bool plan_layer(ExportPlan *plan, const Land *land, Error *error) {
    const char *name = plan->request.layer ? plan->request.layer : "height";
    if (plan->kind != EXPORT_MAP)
        return !plan->request.layer || FAIL(error, "--layer is for a map, such as a .png");
    const char *names[LAYER_COUNT + 1] = {0};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        names[layer] = layer_name(layer);
    ParamValue choice;
    const Span typed = span_of(span_is(span_of(name), "colour") ? "color" : name);
    if (!value_parse(&(ParamRow){.type = PARAM_CHOICE, .choices = names}, typed, &choice, error))
        return FAIL_WITHIN(error, "--layer: ");
    plan->layer = (Layer)choice.numbers[0];
    if (plan->layer == LAYER_CEILING && land->form != FORM_CAVE)
        return FAIL(error, "--layer ceiling: only a land with terrain.form = cave has one");
    return map_check(plan->request.path, plan->layer, error);
}

static bool check_division(int samples, int tiles, Error *error) {
    const int cells = samples - 1;
    if (cells % tiles == 0)
        return true;
    int fewer = min_int(tiles, cells);
    while (cells % fewer)
        fewer--;
    return FAIL(
        error,
        "--tiles: %d samples make %d cells, which %d does not divide; %d would, and so would a --size of %d",
        samples, cells, tiles, fewer, divide_up(cells, tiles) * tiles + 1);
}

static bool plan_tiles(ExportPlan *plan, Error *error) {
    const ExportRequest *request = &plan->request;
    if (request->has_tile && !request->tiles[0])
        return FAIL(error, "--tile picks one of --tiles CxR: give both");
    if (request->tiles[0] && plan->kind == EXPORT_ENGINE)
        return FAIL(error, "--for writes one whole land: leave out --tiles");
    for (int axis = 0; axis < 2; axis++) {
        const int tiles = max_int(request->tiles[axis], 1), samples = plan->grid.size[axis];
        if (!check_division(samples, tiles, error))
            return false;
        if (request->tile[axis] >= tiles)
            return FAIL(error, "--tile: the tiles go from 0,0 to %d,%d", request->tiles[0] - 1,
                        request->tiles[1] - 1);
        if (is_mesh(plan) && (samples - 1) / tiles >= LAND_MAX_VERTICES)
            return FAIL(error,
                        "one mesh file holds at most %d vertices a side: give a smaller --size, or --tiles",
                        LAND_MAX_VERTICES);
    }
    return true;
}

bool export_plan(ExportPlan *plan, const ExportRequest *request, const Params *params, Error *error) {
    *plan = (ExportPlan){.request = *request};
    if (params_belongs(params, params_index(params, KEY(band, lift)))) {
        plan->kind = EXPORT_BAND;
        return band_export_check(request, error);
    }
    if (!params_belongs(params, params_index(params, KEY(terrain, form))))
        return FAIL(error, "this preset is no terrain: export takes one with scene = terrain, such as "
                           "island, a band or a pattern; render makes pictures of any");
    const int *size = request->size;
    if (size[0] && (min_int(size[0], size[1]) < 2 || max_int(size[0], size[1]) > EXPORT_MAX_SAMPLES))
        return FAIL(error, "--size: an export has 2 to %d samples a side", EXPORT_MAX_SAMPLES);
    const Land land = land_of(params, 0);
    plan->grid = size[0] ? land_resampled(&land, size) : land.grid;
    return plan_kind(plan, error) && plan_layer(plan, &land, error) &&
           (!plan->engine || engine_grid(plan->engine, &land, size, &plan->grid, error)) &&
           plan_tiles(plan, error) &&
           (!request->triangles || is_mesh(plan) ||
            FAIL(error, "--triangles is for a mesh: a .glb, .obj or .stl"));
}

static bool write_part(const ExportPlan *plan, const Part *part, Error *error) {
    switch (plan->kind) {
    case EXPORT_MAP:
        return map_write(part, (MapStyle){.layer = plan->layer}, error);
    case EXPORT_GLB:
        return glb_write(part, error);
    case EXPORT_OBJ:
        return obj_write(part, error);
    case EXPORT_STL:
        return stl_write(part, error);
    case EXPORT_TREES:
        return trees_write(part, &OUR_PLACEMENT, error);
    default:
        return engine_write(plan->engine, part, error);
    }
}

static bool write_parts(const ExportPlan *plan, Part part, Error *error) {
    char path[PATH_MAX];
    part.path = path;
    part.count = tile_count(&plan->request);
    bool ok = !plan->request.tiles[0] || path_make_folders(plan->request.path, error);
    for (; ok && part.number < part.count; part.number++)
        ok = tile_at(plan, part.number, path, &part.area, error) && write_part(plan, &part, error);
    return ok;
}

const char *export_outside_file(const ExportPlan *plan, const Params *params) {
    const bool has_colors =
        plan->kind == EXPORT_MAP
            ? plan->layer == LAYER_COLOR
            : plan->kind != EXPORT_TREES && plan->kind != EXPORT_STL && plan->kind != EXPORT_BAND;
    return has_colors ? material_file(params) : "";
}

bool export_write(Renderer *renderer, const Params *params, const ExportPlan *plan, const InputFiles *inputs,
                  const Progress *progress, Text *warnings, Error *error) {
    const Grid *grid = &plan->grid;
    if (plan->kind == EXPORT_BAND)
        return band_export(renderer_runner(renderer), params, &plan->request, progress, warnings, error);
    const SceneFrame scene_frame = export_scene_frame(params, plan->request.seconds);
    MapSampler sampler = {renderer_runner(renderer), land_of(params, scene_frame.time), *grid,
                          .scene_frame = scene_frame};
    sampler.land.progress = *progress;
    Forest forest = {0};
    LandTexture texture = {0};
    FileBatch batch = {0};
    const Part whole = {&sampler,
                        &forest,
                        plan->request.path,
                        {0, 0, grid->size[0], grid->size[1]},
                        progress,
                        .count = 1,
                        .texture = &texture,
                        .batch = &batch,
                        .triangles = plan->request.triangles,
                        .warnings = warnings};
    Cleanup cleanup = {.plan = plan, .whole = &whole, .inputs = inputs, .warnings = warnings};
    stale_open(&cleanup);
    const bool makes_folder = plan->engine && !file_exists(whole.path);
    const bool has_trees = plan->kind != EXPORT_MAP && plan->kind != EXPORT_OBJ && plan->kind != EXPORT_STL;
    const bool has_texture = plan->kind == EXPORT_GLB || plan->kind == EXPORT_OBJ;
    if (makes_folder)
        teardown_add_file(whole.path);
    const bool ok = (!has_trees || forest_scatter(&forest, sampler.runner, &sampler.land, grid, error)) &&
                    (!has_texture || land_texture_make(&texture, &sampler, error)) &&
                    write_parts(plan, whole, error) && file_batch_commit(&batch, error);
    if (ok)
        stale_remove(&cleanup);
    stale_close(&cleanup);
    file_batch_free(&batch);
    if (!ok && makes_folder)
        rmdir(whole.path);
    teardown_forget_file(whole.path);
    text_free(&texture.bytes);
    forest_free(&forest);
    map_sampler_free(&sampler);
    return ok && progress_report(progress, 1, error);
}

int export_nearest_size(const char *engine, int samples) {
    return engine_nearest_size(engine, samples);
}
