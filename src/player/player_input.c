#include "player/player_parts.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "player/keys.h"
#include "player/shader_keys.h"

#include <string.h>

static void move_patterns(Player *player, const Input *input, bool is_taken) {
    const PatternInputFacts facts = {player->window.width, player->window.height, is_taken, stopwatch_now()};
    Error error;
    if (!pattern_input_take(&player->pattern_input, player_state_document(&player->state), input, &facts,
                            &error))
        player_state_complain(&player->state, &error);
}

// A kiosk answers two chords, and the rest only where its panel shows.
static void take_input(Player *player, Window *window, const Input *input, const PanelFacts *facts) {
    PlayerState *state = &player->state;
    const bool has_panel = window == player_panel_window(player);
    const bool is_locked = state->is_kiosk && !(state->shows_panel && has_panel);
    const bool is_taken = has_panel && panel_take(player->panel, input, facts);
    const Params view = document_view(player_state_document(state));
    const bool is_shaders = !is_taken && !is_locked && shader_keys_use(input, &view);
    const Input own = shader_keys_for_player(input, &view);
    const Key *key = is_taken || is_shaders || camera_input_uses(input, &view) ? NULL : key_find(&own);
    shader_keys_take(&renderer_runner(player->picture.renderer)->keyboard, input, is_shaders);
    const bool is_on_panel = input->kind != INPUT_KEY && has_panel && panel_has_mouse(player->panel);
    if (input->kind == INPUT_KEY || window == &player->window)
        camera_input_take(&player->camera_input, input, is_taken || is_on_panel || is_locked,
                          min_int(window->width, window->height));
    if (window == &player->window)
        move_patterns(player, input, is_taken || is_on_panel || is_locked);
    if (key && (!is_locked || key->action == ACTION_PANEL || key->action == ACTION_QUIT))
        player_state_act(state, key->action);
    player_panel_window(player)->needs_repaint |= key || state->shows_panel;
}

void player_take_inputs(Player *player, Window *window) {
    if (window->embedding.x11)
        return;
    PlayerState *state = &player->state;
    const PanelFacts facts = player_facts(player);
    for (int i = 0; i < window->input_count; i++)
        take_input(player, window, &window->inputs[i], &facts);
    player->last_change = window->input_count ? stopwatch_now() : player->last_change;
    const char *paths = text_string(&window->dropped);
    for (const char *path = paths; !state->is_kiosk && path < paths + window->dropped.length;
         path += strlen(path) + 1) {
        player_state_drop(state, path);
        player_panel_window(player)->needs_repaint = true;
    }
    if (window->is_closing && window != &player->window)
        state->shows_panel = false;
    else if (window->is_closing && !state->is_kiosk)
        state->quits = true;
    window->is_closing = false;
    state->is_being_tuned = state->shows_panel && !player->panel_window.window.handle;
}

void player_set_cursor(Player *player) {
    const PlayerState *state = &player->state;
    const Params view = document_view(player_state_document(state));
    const bool captures = camera_applies(&view) && camera_mode(&view) == CAMERA_WALK && !state->shows_panel &&
                          !state->paused && !state->is_kiosk;
    window_show_cursor(&player->window, state->is_being_tuned || !state->full_screen);
    window_capture_cursor(&player->window, captures);
    camera_input_capture(&player->camera_input, captures);
}

// The camera moves in the world that is showing, so it waits while the parameters describe another.
void player_steer(Player *player) {
    Params view = document_view(player_state_document(&player->state));
    if (!params_equal(&view, &player->picture.shown))
        return;
    const World *world =
        layer_is_shown(&view, view.layer) ? renderer_world(player->picture.renderer, &view) : NULL;
    Error error;
    if (!camera_input_steer(&player->camera_input, &view, world, &error))
        player_state_complain(&player->state, &error);
}

// While a shader does not compile, its parameters stand still, or it would be tried again at every move.
void player_point(Player *player, double elapsed) {
    Params view = document_view(player_state_document(&player->state));
    Error error;
    const bool is_over = elapsed > 0 || !player->is_moving;
    if (!player->picture.problem.message[0] &&
        !camera_input_point(&player->camera_input, &view, is_over ? &player->picture.shown : NULL,
                            player->window.width, player->window.height, &error))
        player_state_complain(&player->state, &error);
}
