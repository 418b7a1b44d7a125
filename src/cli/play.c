#include "cli/command_list.h"
#include "player/player.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WALLPAPER_FPS 15.0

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

// The first given option that only a window of the player's own can obey, or NULL.
static const char *own_window_option(const Arguments *arguments) {
    if (arguments->window[0])
        return "--window";
    if (arguments->kiosk)
        return "--kiosk";
    return arguments->panel_window ? "--panel-window" : NULL;
}

// XScreenSaver names its window in the environment. An option that says where to play comes before that.
static bool find_host_window(const Arguments *arguments, unsigned long *host, Error *error) {
    const char *own = own_window_option(arguments), *inherited = getenv("XSCREENSAVER_WINDOW");
    if (arguments->wallpaper && own)
        return FAIL(error, "--wallpaper and %s exclude each other", own);
    const char *elsewhere = arguments->wallpaper ? "--wallpaper" : arguments->monitor ? "--monitor" : own;
    *host = arguments->window_id;
    if (*host)
        return !elsewhere || FAIL(error, "--window-id and %s exclude each other", elsewhere);
    return elsewhere || !inherited || !inherited[0] || arguments_read_window_id(inherited, host, error) ||
           FAIL_WITHIN(error, "XSCREENSAVER_WINDOW: ");
}

static Status run(const Arguments *arguments, Error *error) {
    if (arguments->shuffle && arguments->every.length == 0)
        return USAGE(error, "--shuffle needs --every SECONDS");
    if (arguments->system_clock && arguments->every.length > 0 &&
        (arguments->every.in_beats || arguments->fade.in_beats))
        return USAGE(
            error,
            "--system-clock needs --every and --fade in seconds, since each machine counts its own beats");
    unsigned long host_window = 0;
    if (!check_output(arguments, error) || !find_host_window(arguments, &host_window, error))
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
        .fps = arguments->wallpaper && arguments->fps == 0 ? WALLPAPER_FPS : arguments->fps,
        .host_window = host_window,
        .is_wallpaper = arguments->wallpaper,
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
               "--region --system-clock --output --size --wallpaper --window-id "
               "--panel-window --time --over --set --path --gl ",
    .most_presets = INT_MAX,
    .run = run,
};
