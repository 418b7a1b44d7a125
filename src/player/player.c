#include "player/player.h"

#include "base/basics.h"
#include "control/midi_ports.h"
#include "platform/desktop/screen_saver.h"
#include "platform/desktop/x11_embedding.h"
#include "platform/system.h"
#include "player/edit/remote.h"
#include "player/monitors.h"
#include "player/player_parts.h"
#include "player/signals.h"
#include "player/sound/sound_devices.h"
#include "player/warnings.h"

#include <stdlib.h>

// A show starts at its first look that the driver can draw.
static bool draw_first(Player *player, Error *error) {
    Playlist *playlist = &player->playlist;
    if (playlist->has_system_clock)
        playlist->seconds = system_clock_read(player->options->seconds, player->options->fps).seconds;
    for (int tried = 1;; tried++) {
        playlist_advance(playlist, &player->state, &player->picture, 0);

        const PictureRequest request = player_request(player, 0);
        if (picture_start(&player->picture, player->options->path, &request, error))
            return true;
        if (!player->picture.renderer || playlist->schedule.every == 0 || tried >= playlist->schedule.count)
            return false;
        player_state_complain(&player->state, error);
        playlist_skip(playlist);
    }
}

// A compositor blends a window that has alpha even where all of it is opaque, and a window cannot gain alpha
// later. So it has it only for a look that was named, or that plays first.
static bool wants_alpha(const Player *player) {
    const OpenPresets *presets = &player->state.presets;
    bool wants = false;
    for (int i = 0; i < presets->count; i++)
        wants |= (player->options->preset_count || i == presets->current) &&
                 background_is_transparent(&presets->documents[i]->live);
    return wants;
}

// The reader has to be told the size, so one that the user has typed comes before the window's real one.
static bool open_output(Player *player, Error *error) {
    const PlayerOptions *options = player->options;
    const int sizes[][2] = {{options->output_width, options->output_height},
                            {options->region.width, options->region.height},
                            {options->window_width, options->window_height},
                            {max_int(player->window.width, 1), max_int(player->window.height, 1)}};
    int first = 0;
    while (!sizes[first][0])
        first++;
    LiveOutput *output = &player->output;
    *output = (LiveOutput){sizes[first][0], sizes[first][1],
                           options->fps > 0 ? options->fps : LIVE_OUTPUT_USUAL_FPS,
                           .overlaps = !gpu_capabilities()->is_software};
    const int most = gpu_capabilities()->max_texture_size;
    if (max_int(output->width, output->height) > most)
        return FAIL(error, "--output: this GPU's limit is %d pixels a side", most);
    pipe_widen(stdout);
    player_state_log(&player->state,
                     "Sending frames as: -f rawvideo -pixel_format rgb24 -video_size %dx%d -framerate %g",
                     output->width, output->height, output->fps);
    return live_output_open(output, fileno(stdout), error);
}

static bool is_embedded(const PlayerOptions *options) {
    return options->host_window || options->is_wallpaper;
}

static bool open_window(Player *player, Error *error) {
    const PlayerOptions *options = player->options;
    if (is_embedded(options))
        return window_open_embedded(&player->window, options->host_window, options->monitor, options->gl,
                                    error);
    player->window.has_alpha = wants_alpha(player);
    return window_open(&player->window, options->monitor, options->window_width, options->window_height,
                       options->gl, error);
}

static void tell_of_start(const Player *player) {
    const Document *document = player_state_document(&player->state);
    const PresetCredit credit = preset_credit(&document->live);
    const char *name = credit.text[0] ? credit.text : document->preset.name;
    if (player->options->is_wallpaper)
        player_state_log(&player->state, "Playing %s as the wallpaper. It rests while it is covered.", name);
    else if (player->options->host_window)
        player_state_log(&player->state, "Playing %s in the window 0x%lx.", name,
                         player->options->host_window);
    else
        player_state_log(&player->state, "Playing %s. Ctrl+Shift+Space shows the panel, %s quits.", name,
                         player->state.is_kiosk ? "Ctrl+Shift+Q" : "H lists the keys, Esc");
}

// The first frame is drawn before the window is shown, so that it never stands black.
static bool start(Player *player, Error *error) {
    const PlayerOptions *options = player->options;
    const RemoteOptions remote = {options->midi, options->osc, window_wake};
    if (!player_state_start_sound(&player->state, options->sound_device, error) ||
        !open_window(player, error) || (options->sends_frames && !open_output(player, error)) ||
        !remote_start(&player->state, &remote, error) || !draw_first(player, error))
        return false;
    player_state_note_picture(&player->state, &player->picture.shown, &player->picture.problem);
    player->state.file_choice.parent = x11_window_id(player->window.handle);
    player->panel = panel_create(&player->state, error);
    if (!player->panel || (player->options->has_panel_window &&
                           !window_open_beside(&player->panel_window.window, &player->window, error)))
        return false;
    if (options->is_kiosk)
        screen_saver_inhibit();
    player_reveal(player);
    const SpareContext spare = window_spare_context();
    player->picture.precompiler = spare.handle ? precompiler_create(spare) : NULL;
    warnings_tell_of_no_effect(&player->state);
    tell_of_start(player);
    if (!options->region.width) // one screen of a wall has an audience
        player_state_hint_once(&player->state);
    return true;
}

bool player_list_monitors(Text *lines, Error *error) {
    return monitors_list(lines, error);
}

bool player_list_sound_devices(Text *lines, Error *error) {
    return sound_devices_list(lines, error);
}

bool player_list_midi(Text *lines, Error *error) {
    return midi_ports_list(lines, error);
}

bool player_run(const PlayerOptions *options, Error *error) {
    Player *player = calloc(1, sizeof *player);
    if (!player)
        return FAIL_MEMORY(error);
    player->options = options;
    player->state = (PlayerState){.presets.open_options = {options->assignments, options->assignment_count,
                                                           options->seconds, options->overlays,
                                                           options->overlay_count, options->has_system_clock},
                                  .quiet = options->quiet,
                                  .is_kiosk = options->is_kiosk || is_embedded(options),
                                  .shows_panel = options->has_panel_window,
                                  .full_screen = !options->window_width};
    player->picture.is_kiosk = player->state.is_kiosk || options->has_system_clock; // both need time.wrap
    player->playlist = (Playlist){options->schedule, .seconds = options->seconds,
                                  .has_system_clock = options->has_system_clock};
    if (!signals_catch(error)) {
        free(player);
        return false;
    }

    bool ok = player_state_start(&player->state, options->presets, options->preset_count, error) &&
              start(player, error);
    if (ok)
        player_loop(player);
    ok = ok && embedding_check(&player->window.embedding, error);
    if (ok && player->window.is_lost)
        ok = FAIL(error, "the connection to the Wayland compositor has ended");
    if (player->output_failure.message[0])
        ok = FAIL(error, "--output: %s", player->output_failure.message);
    ok = signals_finish(&player->state, ok, error);

    live_output_close(&player->output);
    remote_stop(&player->state);
    text_free(&player->warnings);
    playlist_free(&player->playlist);
    window_close_beside(&player->panel_window.window);
    panel_destroy(player->panel);
    picture_free(&player->picture);
    player_state_stop_sound(&player->state);
    window_close(&player->window);
    signals_release();
    free(player);
    return ok;
}
