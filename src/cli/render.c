#include "cli/command.h"
#include "cli/progress_bar.h"
#include "output/still.h"

static Status run(const Arguments *arguments, Error *error) {
    if (!arguments->output || !ends_with(arguments->output, ".png")) {
        error_set(error, "name the picture to write, as in -o picture.png");
        return STATUS_USAGE;
    }
    const Frame frame = {
        .seconds = arguments->seconds,
        .width = arguments->size[0] ? arguments->size[0] : 1920,
        .height = arguments->size[0] ? arguments->size[1] : 1080,
    };
    Preset preset = {0};
    Studio studio = {0};
    ProgressBar bar;
    const Progress progress = progress_bar_begin(&bar, arguments->quiet);
    const bool ok = command_open_preset(&preset, arguments->presets.items[0], arguments, error) &&
                    studio_open(&studio, arguments, error) &&
                    still_write(studio.renderer, &preset.params, &frame, arguments->output, &progress, error);
    progress_bar_end(&bar);
    studio_close(&studio);
    preset_free(&preset);
    return status_of(ok);
}

const Command RENDER_COMMAND = {
    .name = "render",
    .usage = "render PRESET -o FILE",
    .summary = "draw a picture, with no display",
    .options = "--output --size --time --set --path ",
    .least_presets = 1,
    .most_presets = 1,
    .run = run,
};
