#include "output/land/export.h"
#include "cli/command_list.h"
#include "cli/progress_bar.h"
#include "engine/modulation.h"
#include "output/material/material_export.h"
#include "output/web/web.h"
#include "params/layers.h"
#include "scenes/walkers/walker_params.h"

static void warn_of_upper_layers(const Params *params, Text *warnings) {
    int count = 0;
    for (int layer = 1; layer < layers_end(params); layer++)
        if (layer_is_shown(params, layer))
            text_format(warnings, "%slayer%d", count++ ? ", " : "only the first layer is exported, without ",
                        layer + 1);
    if (count)
        text_add(warnings, "\n");
}

static void name_outside_file(const Arguments *arguments, const char *outside) {
    if (outside[0])
        fprintf(stderr, "noisescape: %s takes in the picture %s\n", arguments->output, outside);
}

// Many models' terms forbid passing them on.
static void name_walker_files(const Arguments *arguments, const Params *params) {
    for (int i = 0; i < 2 * MOST_CHARACTERS && ends_with(arguments->output, ".glb"); i++) {
        const Params character = character_params(params, i / 2);
        const char *path = params_value(&character, i % 2 ? KEY(walker, motion) : KEY(walker, model))->path;
        if (path[0] && character_count(params, i / 2))
            fprintf(stderr, "noisescape: %s takes in the %s %s\n", arguments->output,
                    i % 2 ? "motion" : "model", path);
    }
}

static void name_outside_files(const Arguments *arguments, const ExportPlan *plan, const Params *params) {
    name_outside_file(arguments, export_outside_file(plan, params));
    if (plan->kind == EXPORT_BAND)
        name_walker_files(arguments, params);
    else
        name_outside_file(arguments, params_value(params, KEY(heightmap, file))->path);
}

static Status export(const Params *params, InputFiles *inputs, const Arguments *arguments, Error *error) {
    const ExportRequest request = {
        .path = arguments->output,
        .size = {arguments->size[0], arguments->size[1]},
        .layer = arguments->layer,
        .engine = arguments->engine,
        .tiles = {arguments->tiles[0], arguments->tiles[1]},
        .has_tile = arguments->tile.is_given,
        .tile = {arguments->tile.x, arguments->tile.y},
        .triangles = arguments->triangles,
        .seconds = arguments->seconds,
    };
    const bool is_material = material_is_offered(params);
    MaterialPlan material = {0};
    ExportPlan plan = {0};
    if (is_material ? !material_plan(&material, &request, params, error)
                    : !export_plan(&plan, &request, params, error))
        return STATUS_USAGE;
    if (!command_add_progress_file(inputs, arguments, error) ||
        !(is_material ? material_preflight(&material, inputs, error)
                      : export_preflight(&plan, params, inputs, error)))
        return STATUS_FAILED;
    progress_bar_catch_signals();
    Text warnings = {0};
    RenderScope scope = {0};
    ProgressBar bar;
    const Progress progress = progress_bar_begin(&bar, arguments->quiet);
    const bool ok =
        (!arguments->progress || progress_bar_copy_to(&bar, arguments->progress, error)) &&
        render_scope_open(&scope, arguments, error) &&
        (is_material ? material_write(scope.renderer, params, &material, &progress, &warnings, error)
                     : export_write(scope.renderer, params, &plan, inputs, &progress, &warnings, error));
    progress_bar_end(&bar);
    render_scope_close(&scope);
    if (ok && !arguments->quiet) {
        if (!is_material)
            name_outside_files(arguments, &plan, params);
        warn_of_upper_layers(params, &warnings);
        command_warn(&warnings);
    }
    text_free(&warnings);
    return status_of(ok);
}

static Status export_web(const Preset *preset, const InputFiles *inputs, const Arguments *arguments,
                         Error *error) {
    if (arguments->size[0] || arguments->layer || arguments->tiles[0] || arguments->tile.is_given)
        return USAGE(error, "a page or a shader fills whatever shows it: leave out --size, --layer, --tiles "
                            "and --tile");
    if (arguments->triangles)
        return USAGE(error, "--triangles is for a mesh: a .glb, .obj or .stl");
    if (!web_check(&preset->params, arguments->output, error))
        return STATUS_USAGE;
    progress_bar_catch_signals();
    Text warnings = {0};
    char types[WEB_PATH_SIZE];
    const bool ok = preflight_name(&(Preflight){.inputs = inputs}, arguments->output, error) &&
                    (!web_types_path(arguments->output, types) ||
                     preflight_name(&(Preflight){.inputs = inputs}, types, error)) &&
                    web_export(preset, arguments->seconds, arguments->output, &warnings, error);
    for (int layer = 0; ok && !arguments->quiet && layer < params_layer_count(&preset->params); layer++)
        name_outside_file(arguments, web_outside_file(&preset->params, arguments->output, layer));
    if (ok) // even with --quiet, since the file differs from the preset
        command_warn(&warnings);
    text_free(&warnings);
    return status_of(ok);
}

static Status export_any(const Preset *preset, InputFiles *inputs, const Arguments *arguments, Error *error) {
    if (!arguments->engine && is_web_name(arguments->output))
        return export_web(preset, inputs, arguments, error);
    Params moved = {0};
    const Status status = modulation_apply(&preset->params, arguments->seconds, &moved, error)
                              ? export(&moved, inputs, arguments, error)
                              : STATUS_FAILED;
    params_free(&moved);
    return status;
}

static Status run(const Arguments *arguments, Error *error) {
    if (!arguments->output)
        return USAGE(error, "name the file to write, as in -o land.r32, or the folder, with --for");
    Preset preset = {0};
    InputFiles inputs = {0};
    const bool is_open = preset_open(&preset, arguments->presets.items[0], error) &&
                         command_adjust_preset(&preset, arguments, error) &&
                         command_add_overlay_files(&inputs, arguments, error) &&
                         input_files_add_preset(&inputs, &preset, error);
    if (is_open)
        command_warn_of_no_effect(&preset, arguments, true);
    const Status status = is_open ? export_any(&preset, &inputs, arguments, error) : STATUS_FAILED;
    input_files_free(&inputs);
    preset_free(&preset);
    return status;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .usage = "export PRESET -o FILE",
    .summary = "write a terrain, the band or a pattern's maps for a game engine, or flat layers for the web",
    .options = "--output --size --layer --tiles --tile --triangles --for --progress --time --over --set "
               "--path --gpu --gl ",
    .least_presets = 1,
    .most_presets = 1,
    .run = run,
};
