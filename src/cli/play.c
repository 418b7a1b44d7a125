#include "cli/command.h"
#include "player/player.h"

static Status run(const Arguments *arguments, Error *error) {
    const PlayerOptions options = {
        .presets = arguments->presets.items,
        .preset_count = arguments->presets.count,
        .assignments = arguments->assignments.items,
        .assignment_count = arguments->assignments.count,
        .seconds = arguments->seconds,
        .window_width = arguments->window[0],
        .window_height = arguments->window[1],
        .monitor = arguments->monitor,
        .midi = arguments->midi,
        .osc = arguments->osc,
        .fps = arguments->fps,
        .scale = arguments->scale,
        .path = arguments->path,
        .quiet = arguments->quiet,
    };
    return status_of(player_run(&options, error));
}

const Command PLAY_COMMAND = {
    .name = "play",
    .usage = "[play] [PRESET...]",
    .summary = "play full screen; H lists the keys",
    .options = "--window --monitor --midi --osc --fps --scale --time --set --path ",
    .most_presets = INT_MAX,
    .run = run,
};
