#include "output/land/export.h"
#include "cli/command.h"
#include "cli/progress_bar.h"
#include "engine/modulation.h"
#include "output/web/web.h"

static Status export(const Params *params, const Arguments *arguments, Error *error) {
    const ExportRequest request = {
        .path = arguments->output,
        .size = {arguments->size[0], arguments->size[1]},
        .layer = arguments->layer,
        .engine = arguments->engine,
        .tiles = {arguments->tiles[0], arguments->tiles[1]},
        .has_tile = arguments->tile.is_given,
        .tile = {arguments->tile.x, arguments->tile.y},
        .seconds = arguments->seconds,
    };
    ExportPlan plan;
    if (!export_plan(&plan, &request, params, error))
        return STATUS_USAGE;
    progress_bar_catch_signals();
    Studio studio = {0};
    ProgressBar bar;
    const Progress progress = progress_bar_begin(&bar, arguments->quiet);
    const bool ok = (!arguments->progress || progress_bar_copy_to(&bar, arguments->progress, error)) &&
                    studio_open(&studio, arguments, error) &&
                    export_write(studio.renderer, params, &plan, &progress, error);
    progress_bar_end(&bar);
    studio_close(&studio);
    return status_of(ok);
}

static Status export_web(const Preset *preset, const Arguments *arguments, Error *error) {
    if (arguments->size[0] || arguments->layer || arguments->tiles[0] || arguments->tile.is_given)
        return USAGE(error, "a page or a shader fills whatever shows it: leave out --size, --layer, --tiles "
                            "and --tile");
    if (!web_check(&preset->params, error))
        return STATUS_USAGE;
    Text warnings = {0};
    const bool ok = web_export(preset, arguments->seconds, arguments->output, &warnings, error);
    if (ok) // even with --quiet, since the file differs from the preset
        command_warn(&warnings);
    text_free(&warnings);
    return status_of(ok);
}

static Status export_any(const Preset *preset, const Arguments *arguments, Error *error) {
    if (!arguments->engine && is_web_name(arguments->output))
        return export_web(preset, arguments, error);
    Params moved = {0};
    const Status status = modulation_apply(&preset->params, arguments->seconds, &moved, error)
                              ? export(&moved, arguments, error)
                              : STATUS_FAILED;
    params_free(&moved);
    return status;
}

static Status run(const Arguments *arguments, Error *error) {
    if (!arguments->output)
        return USAGE(error, "name the file to write, as in -o land.r32, or the folder, with --for");
    Preset preset = {0};
    const Status status = command_open_preset(&preset, arguments->presets.items[0], arguments, error)
                              ? export_any(&preset, arguments, error)
                              : STATUS_FAILED;
    preset_free(&preset);
    return status;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .usage = "export PRESET -o FILE",
    .summary = "write a terrain or the band for a game engine, or a pattern as a page or shader",
    .options = "--output --size --layer --tiles --tile --for --progress --time --set --path ",
    .least_presets = 1,
    .most_presets = 1,
    .run = run,
};
