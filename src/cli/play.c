#include "cli/command_list.h"
#include "player/player.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool check_output(const Arguments *arguments, Error *error) {
    if (!arguments->output)
        return !arguments->size[0] ||
               FAIL(error, "--size is that of the frames of --output -; a window's is --window");
    if (strcmp(arguments->output, "-") != 0)
        return FAIL(error,
                    "the player's --output can only be -, for a pipe; 'noisescape render' writes files");
    if ((fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDONLY || fcntl(STDOUT_FILENO, F_GETFD) < 0)
        return FAIL(error, "--output -: standard output is not open for writing");
    return !isatty(STDOUT_FILENO) ||
           FAIL(error, "--output - sends raw frames, so pipe it into a program such as ffmpeg");
}

static Status run(const Arguments *arguments, Error *error) {
    if (arguments->shuffle && arguments->every.length == 0)
        return USAGE(error, "--shuffle needs --every SECONDS");
    if (arguments->system_clock && arguments->every.length > 0 &&
        (arguments->every.in_beats || arguments->fade.in_beats))
        return USAGE(
            error,
            "--system-clock needs --every and --fade in seconds, since each machine counts its own beats");
    if (!check_output(arguments, error))
        return STATUS_USAGE;
    const PlayerOptions options = {
        .presets = arguments->presets.items,
        .preset_count = arguments->presets.count,
        .overlays = arguments->overlays.items,
        .overlay_count = arguments->overlays.count,
        .assignments = arguments->assignments.items,
        .assignment_count = arguments->assignments.count,
        .seconds = arguments->seconds,
        .window_width = arguments->window[0],
        .window_height = arguments->window[1],
        .monitor = arguments->monitor,
        .midi = arguments->midi,
        .osc = arguments->osc,
        .sound_device = arguments->sound_device,
        .gl = arguments->gl,
        .fps = arguments->fps,
        .scale = arguments->scale,
        .region = arguments->region,
        .has_system_clock = arguments->system_clock,
        .sends_frames = arguments->output != NULL,
        .output_width = arguments->size[0],
        .output_height = arguments->size[1],
        .path = arguments->path,
        .schedule = arguments_schedule(arguments),
        .is_kiosk = arguments->kiosk,
        .has_panel_window = arguments->panel_window,
        .quiet = arguments->quiet,
    };
    return status_of(player_run(&options, error));
}

const Command PLAY_COMMAND = {
    .name = "play",
    .usage = "[play] [PRESET...]",
    .summary = "play full screen; H lists the keys",
    .options = "--window --monitor --midi --osc --audio --fps --scale --tag --every --fade --shuffle --kiosk "
               "--region --system-clock --output --size "
               "--panel-window --time --over --set --path --gl ",
    .most_presets = INT_MAX,
    .run = run,
};
