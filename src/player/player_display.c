#include "player/player_parts.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "player/signals.h"
#include "player/warnings.h"

#include <string.h>

static bool is_auto_scaled(const Player *player) {
    return player->options->scale == PLAYER_SCALE_AUTO;
}

// A live output fixes the size, whatever becomes of the window.
static Region drawn_region(const Player *player) {
    const int width = player->output.sender ? player->output.width : player->window.width;
    const int height = player->output.sender ? player->output.height : player->window.height;
    return player->options->region.width ? player->options->region
                                         : (Region){width, height, 0, 0, width, height};
}

PictureRequest player_request(const Player *player, double elapsed) {
    const Document *document = player_state_document(&player->state);
    const double scale =
        player->options->scale > 0 ? player->options->scale : auto_scale_factor(&player->auto_scale);
    const Frame frame = region_frame(drawn_region(player), scale);
    PictureRequest request = {.params = &document->live,
                              .seconds = document->seconds,
                              .elapsed = elapsed,
                              .width = frame.width,
                              .height = frame.height,
                              .piece = frame.piece};
    playlist_complete(&player->playlist, &request);
    return request;
}

Window *player_panel_window(Player *player) {
    return player->panel_window.window.handle ? &player->panel_window.window : &player->window;
}

PanelFacts player_facts(Player *player) {
    const Window *window = player_panel_window(player);
    return (PanelFacts){.width = window->width,
                        .height = window->height,
                        .has_own_window = window != &player->window,
                        .density = window->density,
                        .picture_width = player->picture.target.width,
                        .picture_height = player->picture.target.height,
                        .window_width = player->window.width,
                        .window_height = player->window.height,
                        .frame_seconds = player->frame_seconds,
                        .auto_scale = is_auto_scaled(player) ? auto_scale_factor(&player->auto_scale) : 0,
                        .has_alpha = player->window.has_alpha,
                        .is_transparent = player->window.is_transparent,
                        .warnings = text_string(&player->warnings),
                        .problem = player->picture.problem.message};
}

static void compose(Player *player) {
    const PanelFacts facts = player_facts(player);
    signals_begin_drawing();
    if (player->output.sender && !player->options->region.width)
        picture_show_fitted(&player->picture, player->window.width, player->window.height);
    else
        picture_show(&player->picture, player->window.width, player->window.height);
    signals_end_drawing();
    if (!player->panel_window.window.handle)
        panel_draw(player->panel, &facts);
}

static void await_gpu(void) {
    signals_begin_drawing();
    gpu_finish();
    signals_end_drawing();
}

// When the GPU has done all that it was given. Only --scale auto needs to wait for that.
static double finish_time(const Player *player) {
    if (is_auto_scaled(player))
        await_gpu();
    return stopwatch_now();
}

static void present(Player *player) {
    signals_begin_drawing();
    window_present(&player->window);
    signals_end_drawing();
}

void player_reveal(Player *player) {
    await_gpu();
    window_show(&player->window);
    player_set_cursor(player);
    compose(player);
    present(player);
}

static void adjust_scale(Player *player, FrameCost cost) {
    const double fps = player->options->fps > 0 ? player->options->fps : player->window.refresh_rate;
    auto_scale_note(&player->auto_scale, cost, 1 / fps);
    if (auto_scale_factor(&player->auto_scale) < 1 && !player->has_scaled_down) {
        player->has_scaled_down = true;
        player_state_log(&player->state,
                         "Drawing at a lower resolution to hold the frame rate; the panel says which");
    }
}

// Whether something that may move by itself lies over the picture.
static bool has_overlay(const Player *player) {
    return (player->state.shows_panel || player->state.toast.text[0]) && !player->panel_window.window.handle;
}

bool player_wants_frame(const Player *player) {
    return player->output.sender || window_wants_frame(&player->window);
}

static void send_picture(Player *player, bool is_new) {
    signals_begin_drawing();
    const bool ok =
        live_output_step(&player->output, &player->picture.target, is_new, &player->output_failure);
    signals_end_drawing();
    player->state.quits |= !ok;
}

void player_refresh(Player *player, double elapsed) {
    const PictureRequest request = player_request(player, elapsed);
    const double start = stopwatch_now();
    signals_begin_drawing();
    const PictureChange change = picture_update(&player->picture, &request);
    signals_end_drawing();
    player->last_change = change == PICTURE_SAME ? player->last_change : start;
    if (change == PICTURE_FAILED)
        player_state_complain(&player->state, &player->picture.problem);
    if (player->output.sender)
        send_picture(player, change != PICTURE_SAME);
    if (!window_wants_frame(&player->window)) {
        player->window.needs_repaint |= change != PICTURE_SAME;
        return;
    }
    if (change == PICTURE_SAME && !player->window.needs_repaint && !(elapsed > 0 && has_overlay(player)))
        return;

    warnings_update(&player->warnings, &player->picture, &player->state);
    const double drawn = finish_time(player);
    compose(player);
    if (is_auto_scaled(player) && change == PICTURE_NEW)
        adjust_scale(player, (FrameCost){drawn - start, finish_time(player) - drawn});
    present(player);
}

void player_take_screenshot(Player *player) {
    PlayerState *state = &player->state;
    char name[PRESET_NAME_SIZE], path[PATH_MAX];
    Error error;
    state->wants_screenshot = false;
    memcpy(name, player_state_document(state)->preset.name, sizeof name);
    signals_begin_drawing();
    const Frame whole = region_frame(drawn_region(player), 1);
    const bool is_saved = screenshot_save(&player->picture, name, whole.width, whole.height, path, &error);
    signals_end_drawing();
    if (is_saved)
        player_state_announce(state, "Saved %s", path);
    else
        player_state_complain(state, &error);
}
