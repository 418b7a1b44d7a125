#include "player/player_parts.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "platform/desktop/screen_saver.h"
#include "player/edit/remote.h"
#include "player/signals.h"

#define WATCH_SECONDS 0.2     // between looks at the preset's file; a reload takes two
#define BUILDING_SECONDS 0.02 // between looks at a program that is being built
#define SETTLE_SECONDS 1.0    // without a change or an input, after which a still picture needs no ticks
#define METER_SECONDS 0.5     // over which the frame time is averaged

// Vsync, or Wayland's frame callback, sets the pace. Where a driver ignores vsync, this multiple of the
// screen's rate does.
#define VSYNC_HEADROOM 1.25

static void place(Player *player) {
    Window *window = &player->window;
    const bool was_displaced = window->is_displaced;
    window_place(window, player->state.full_screen);
    if (window->is_displaced && !was_displaced)
        player_state_log(&player->state, "The monitor %s has gone; the picture returns with it",
                         window->monitor);
}

static void meter(Player *player, double elapsed) {
    player->metered_seconds += elapsed;
    player->metered_frames++;
    if (player->metered_seconds < METER_SECONDS)
        return;
    player->frame_seconds = player->metered_seconds / player->metered_frames;
    player->metered_seconds = 0;
    player->metered_frames = 0;
}

static bool is_frame_due(const Player *player, double now) {
    return player->is_moving && now >= player->next_frame && player_wants_frame(player);
}

static void read_system_clock(Player *player, double now) {
    const ClockReading reading = system_clock_read(player->options->seconds, player->options->fps);
    player->playlist.seconds = reading.seconds;
    player->next_frame = player->options->fps > 0 ? now + reading.until_next : player->next_frame;
}

// Moves the clock when a frame is due, and returns by how much. Between frames it stands at the moment
// that is showing, which is the one that edits steer from and saving stores.
static double tick(Player *player, double now) {
    PlayerState *state = &player->state;
    const bool was_moving = player->is_moving;
    const bool is_seen = !player->window.is_hidden || player->output.sender;
    player->is_moving = !state->paused && (is_seen || state->sound.track.sound);
    if (!was_moving)
        player->last_tick = player->next_frame = now;
    const bool plays_unseen = player->is_moving && !is_seen;
    if (!is_frame_due(player, now) && !plays_unseen)
        return player_state_advance(state, 0, now);

    const double fps = player->options->fps;
    const double least_period = player->window.surface && !player->output.sender
                                    ? 0
                                    : 1 / (VSYNC_HEADROOM * player->window.refresh_rate);
    const double period = fps > 0 ? 1 / fps : least_period;
    const double elapsed = now - player->last_tick;
    player->next_frame = fmax(player->next_frame + period, now);
    player->last_tick = now;
    if (player->options->has_system_clock)
        read_system_clock(player, now);

    player->camera_input.seconds += elapsed;
    meter(player, elapsed);
    return player_state_advance(state, elapsed, now);
}

// A shader's error stays over the picture until it is mended.
static void watch(Player *player) {
    PlayerState *state = &player->state;
    const Document *document = player_state_document(state);
    const bool is_broken = player->picture.problem.message[0] || document->problem.message[0];
    if (is_broken && dynamic_rows_exist(&document->live) && state->toast.is_error && !state->is_kiosk)
        state->toast.until = fmax(state->toast.until, stopwatch_now() + WATCH_SECONDS);
    player_panel_window(player)->needs_repaint |= player_state_watch(state);
    picture_watch(&player->picture);
    if (player->options->is_kiosk)
        screen_saver_reset();
}

// Nothing needs the clock from frame to frame: it catches up at each look at the files.
static bool is_idle(const Player *player) {
    const PlayerState *state = &player->state;
    return player->picture.is_still && !state->shows_panel && !state->sound.track.path[0] &&
           !state->sound.listener && playlist_can_wait(&player->playlist, 2 * WATCH_SECONDS) &&
           stopwatch_now() > player->last_change + SETTLE_SECONDS;
}

static double seconds_to_rest(const Player *player) {
    const bool wants_frame = player_wants_frame(player);
    const double until = player->is_moving && wants_frame && !is_idle(player)
                             ? fmin(player->next_watch, player->next_frame)
                             : player->next_watch;
    const bool is_building =
        (player->picture.is_waiting || picture_is_behind(&player->picture)) && wants_frame;
    const bool is_busy =
        is_building || live_output_is_behind(&player->output) || remote_is_gliding(player->state.remote);
    return fmin(until - stopwatch_now(), is_busy ? BUILDING_SECONDS : WATCH_SECONDS);
}

static void catch_up(Player *player, double now) {
    const double elapsed = player->is_moving ? now - player->last_tick : 0;
    player->last_tick = now;
    player->playlist.seconds += player_state_advance(&player->state, elapsed, now);
}

void player_loop(Player *player) {
    Window *window = &player->window;
    signals_guard(&player->state);
    while (!player->state.quits && !window->is_lost && !signals_received()) {
        window_wait(window, &player->panel_window.window, seconds_to_rest(player));
        if (is_idle(player)) // before an edit, which carries on from the present moment
            catch_up(player, stopwatch_now());
        player_take_inputs(player, window);
        player_take_inputs(player, &player->panel_window.window);
        if (player->state.wants_screenshot)
            player_take_screenshot(player);
        place(player);

        const double now = stopwatch_now();
        if (now >= player->next_watch) {
            watch(player);
            player->next_watch = now + WATCH_SECONDS;
        }
        if (is_frame_due(player, now))
            document_release(player_state_document(&player->state), &player->picture.shown);
        if (!player->is_moving || is_frame_due(player, now)) // messages cause no frames of their own
            player_panel_window(player)->needs_repaint |= remote_step(player->state.remote, now);
        const double elapsed = tick(player, now);
        player_panel_window(player)->needs_repaint |= player_state_hear(&player->state, elapsed, now);
        playlist_advance(&player->playlist, &player->state, &player->picture, elapsed);
        player_panel_window(player)->needs_repaint |= panel_update(player->panel);
        const PanelFacts facts = player_facts(player);
        panel_window_update(&player->panel_window, &player->state, player->panel, &facts, window);
        if (!player_wants_frame(player))
            continue;
        player_set_cursor(player);
        player_point(player, elapsed);
        player_steer(player);
        player_refresh(player, elapsed);
        player_steer(player);
    }
}
