#include "output/material/material_export.h"

#include "base/basics.h"
#include "base/file_batch.h"
#include "base/path.h"
#include "base/teardown.h"
#include "engine/clock.h"
#include "engine/picture_preset.h"
#include "scenes/pattern/pattern.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_SIDE = 1024 };

bool material_is_offered(const Params *params) {
    return params_belongs(params, params_index(params, KEY(pattern, tile)));
}

static bool plan_maps(MaterialPlan *plan, const ExportRequest *request, Error *error) {
    if (request->engine) {
        const MaterialSet *set = material_set_find(request->engine, error);
        if (!set)
            return FAIL_WITHIN(error, "--for: ");
        plan->set = *set;
        return !request->layer || FAIL(error, "--for writes every map: leave out --layer");
    }
    const ImageFormat *format = image_format_for(request->path);
    if (format != &PNG_FORMAT && format != &EXR_FORMAT)
        return FAIL(error,
                    "%.200s: a pattern is no terrain; it exports as maps in .png or .exr, as a folder with "
                    "--for, or as .html, .js, .fs or .frag",
                    request->path);
    plan->set.maps[0] = material_layer_find(request->layer ? request->layer : "color", error);
    return plan->set.maps[0] || FAIL_WITHIN(error, "--layer: for a pattern, ");
}

bool material_plan(MaterialPlan *plan, const ExportRequest *request, const Params *params, Error *error) {
    const int *size = request->size[0] ? request->size : (const int[]){USUAL_SIDE, USUAL_SIDE};
    *plan = (MaterialPlan){request->path,
                           {request->seconds, .width = size[0], .height = size[1]},
                           .has_alpha = PATTERN_SCENE.has_alpha(params)};
    if (request->tiles[0] || request->has_tile)
        return FAIL(error,
                    "--tiles and --tile cut up a terrain; a pattern repeats with --set pattern.tile=on");
    if (request->triangles)
        return FAIL(error, "--triangles is for a terrain's mesh");
    if (max_int(size[0], size[1]) > PATTERN_MAPS_MAX_SIDE)
        return FAIL(error, "--size: a pattern's maps have at most %d pixels a side", PATTERN_MAPS_MAX_SIDE);
    return plan_maps(plan, request, error);
}

static int map_count(const MaterialPlan *plan) {
    return plan->set.engine ? MATERIAL_MOST_MAPS : 1;
}

static bool map_path(char *path, const MaterialPlan *plan, const MaterialMap *map, Error *error) {
    return plan->set.engine ? path_format(path, error, "%s/%s.png", plan->path, map->name)
                            : path_format(path, error, "%s", plan->path);
}

static bool description_path(char *path, const MaterialPlan *plan, Error *error) {
    return path_format(path, error, "%s%s.json", plan->path, plan->set.engine ? "/material" : "");
}

static bool resource_path(char *path, const MaterialPlan *plan, Error *error) {
    return path_format(path, error, "%s/%s", plan->path, plan->set.resource);
}

static ImageInfo image_info(const MaterialPlan *plan, const MaterialMap *map, const ImageFormat *format) {
    return (ImageInfo){plan->frame.width, plan->frame.height, format->is_linear ? 32 : map->depth,
                       .channels = map->channels + (map->kind == MAPS_COLOR && plan->has_alpha),
                       .is_data = map->kind != MAPS_COLOR};
}

bool material_preflight(const MaterialPlan *plan, const InputFiles *inputs, Error *error) {
    Preflight preflight = {.inputs = inputs};
    char path[PATH_MAX];
    for (int i = 0; i < map_count(plan); i++) {
        if (!map_path(path, plan, plan->set.maps[i], error))
            return false;
        const ImageFormat *format = image_format_for(path);
        const ImageInfo info = image_info(plan, plan->set.maps[i], format);
        if (!preflight_file(&preflight, path, preflight_image_bytes(format, &info), error))
            return false;
    }
    return description_path(path, plan, error) && preflight_name(&preflight, path, error) &&
           (!plan->set.resource ||
            (resource_path(path, plan, error) && preflight_name(&preflight, path, error))) &&
           preflight_finish(&preflight, plan->path, error);
}

static double channel_of(const MaterialMap *map, const float *pixel, int channel) {
    const double value = pixel[map->sources[channel]];
    return map->inverted >> channel & 1 ? (map->is_signed ? 0 : 1) - value : value;
}

static void quantize(const MaterialMap *map, const ImageInfo *info, const float *pixels, void *row) {
    for (int x = 0, place = 0; x < info->width; x++, pixels += 4)
        for (int channel = 0; channel < info->channels; channel++, place++) {
            const double value = channel_of(map, pixels, channel),
                         share = clamp(map->is_signed ? 0.5 + 0.5 * value : value, 0, 1);
            if (info->depth == 8)
                ((uint8_t *)row)[place] = (uint8_t)lround(255 * share);
            else
                ((uint16_t *)row)[place] = (uint16_t)lround(65535 * share);
        }
}

// EXR takes four floats a pixel, with colors linear and premultiplied. One value fills all four.
static void widen(const MaterialMap *map, const ImageInfo *info, const float *pixels, float *row) {
    for (int x = 0; x < info->width; x++, pixels += 4)
        for (int channel = 0; channel < 4; channel++) {
            const double value = channel_of(map, pixels, map->channels == 1 ? 0 : channel);
            *row++ = (float)(!info->is_data && channel < 3 ? srgb_to_linear(value) * pixels[3] : value);
        }
}

static bool write_map(PatternMaps *maps, const MaterialPlan *plan, const MaterialMap *map, FileBatch *batch,
                      const Progress *progress, Error *error) {
    char path[PATH_MAX];
    if (!map_path(path, plan, map, error))
        return false;
    const ImageFormat *format = image_format_for(path);
    const ImageInfo info = image_info(plan, map, format);
    const int step = pattern_maps_strip_rows(maps);
    const size_t row_floats = 4 * (size_t)info.width;
    float *strip = malloc(sizeof *strip * row_floats * (size_t)step);
    void *row = malloc(sizeof *strip * row_floats);
    ImageFile image = {0};
    bool ok = ((strip && row) || FAIL_MEMORY(error)) && image_open(&image, path, format, &info, error);
    file_batch_join(batch, &image.file);
    for (int left = info.height; ok && left > 0; left -= step) {
        const int rows = min_int(step, left);
        ok = progress_report(progress, 1 - (double)left / info.height, error) &&
             pattern_maps_read(maps, map->kind, left - rows, rows, strip, error);
        for (int y = rows - 1; ok && y >= 0; y--) {
            if (format->is_linear)
                widen(map, &info, strip + row_floats * (size_t)y, row);
            else
                quantize(map, &info, strip + row_floats * (size_t)y, row);
            ok = image_write(&image, &(Rows){.top = row, .count = 1}, error);
        }
    }
    image_close(&image);
    free(row);
    free(strip);
    return ok;
}

static bool write_text(FileBatch *batch, const char *path, Text *text, Error *error) {
    const bool ok = text_ok(text, error) && file_write_in(batch, path, text->data, text->length, error);
    text_free(text);
    return ok;
}

static bool write_description(const Params *params, const MaterialPlan *plan, double depth, FileBatch *batch,
                              Error *error) {
    char path[PATH_MAX];
    Text preset = {0}, text = {0};
    bool ok = description_path(path, plan, error) &&
              picture_preset_write(params, plan->frame.seconds, path, &preset, error);
    json_t *contents = json_object();
    for (int i = 0; i < map_count(plan); i++)
        json_object_set_new(contents, plan->set.maps[i]->name, json_string(plan->set.maps[i]->contents));
    json_t *root =
        json_pack("{si so s[ii] sb sf ss?}", "format", 1, "maps", contents, "size", plan->frame.width,
                  plan->frame.height, "tiles", pattern_tiles(params), "depth", depth, "preset", preset.data);
    char *json = json_dumps(root, JSON_INDENT(2));
    ok = ok && (json || FAIL(error, "%s: cannot describe it, since a path in the preset is not UTF-8", path));
    if (ok) {
        text_format(&text, "%s\n", json);
        ok = write_text(batch, path, &text, error);
    }
    free(json);
    json_decref(root);
    text_free(&preset);
    return ok;
}

static bool write_resource(const MaterialPlan *plan, double depth, FileBatch *batch, Error *error) {
    char path[PATH_MAX];
    if (!resource_path(path, plan, error))
        return false;
    Text text = {0};
    material_write_resource(depth, plan->has_alpha, &text);
    return write_text(batch, path, &text, error);
}

static bool write_files(PatternMaps *maps, const MaterialPlan *plan, FileBatch *batch,
                        const Progress *progress, Error *error) {
    const double share = 1.0 / (map_count(plan) + 1);
    Progress part = progress_part(progress, 0, share);
    char inside[PATH_MAX];
    bool ok = pattern_maps_begin(maps, &part, error) && description_path(inside, plan, error) &&
              (!plan->set.engine || path_make_folders(inside, error));
    for (int i = 0; ok && i < map_count(plan); i++) {
        part = progress_part(progress, (i + 1) * share, (i + 2) * share);
        ok = write_map(maps, plan, plan->set.maps[i], batch, &part, error);
    }
    const double depth = maps->depth_pixels / plan->frame.width;
    return ok && write_description(maps->params, plan, depth, batch, error) &&
           (!plan->set.resource || write_resource(plan, depth, batch, error));
}

bool material_write(Renderer *renderer, const Params *params, const MaterialPlan *plan,
                    const Progress *progress, Text *warnings, Error *error) {
    PatternMaps maps = {renderer_runner(renderer), params,
                        .scene_frame = clock_scene_frame(params, &plan->frame)};
    FileBatch batch = {0};
    const bool makes_folder = plan->set.engine && !file_exists(plan->path);
    if (makes_folder)
        teardown_add_file(plan->path);
    const bool ok = write_files(&maps, plan, &batch, progress, error) && file_batch_commit(&batch, error);
    file_batch_free(&batch);
    if (!ok && makes_folder)
        rmdir(plan->path);
    teardown_forget_file(plan->path);
    pattern_maps_free(&maps);
    if (!pattern_tiles(params))
        text_add(warnings, "these maps do not tile; add --set pattern.tile=on\n");
    return ok && progress_report(progress, 1, error);
}
