// What the keys and buttons do.
#include "player/edit/player_state.h"

#include "base/basics.h"
#include "base/number.h"
#include "base/stopwatch.h"
#include "engine/clock.h"
#include "scenes/band/band.h"
#include "scenes/pattern/pattern_motion.h"
#include "scenes/scene_list.h"
#include "view/camera.h"

#include <stdio.h>

#define SEEK_SECONDS 10
#define SPEED_STEP 1.25
#define LEAST_SPEED 0.001 // where "faster" starts from a standstill

static bool set_number(PlayerState *state, int index, double number, Error *error) {
    Document *document = player_state_document(state);
    document_end_step(document);
    if (!document_set(document, index, &(ParamValue){.count = 1, .numbers = {number}}, error))
        return false;
    document_end_step(document);
    const Param *param = &document->live.items[index];
    player_state_announce(state, "%s = %s", param->key,
                          param->row->choices ? param->row->choices[(int)number]
                                              : number_text(number).digits);
    return true;
}

static bool scale_speed(PlayerState *state, double factor, Error *error) {
    const Params *live = &player_state_document(state)->live;
    const int index = layers_used(live) > 1
                          ? params_index(live, KEY(time, master))
                          : params_index_at(live, KEY(time, speed), max_int(layers_end(live) - 1, 0));
    const ParamRange range = live->items[index].row->hard;
    double speed = live->items[index].value.numbers[0] * factor;
    if (fabs(speed) < LEAST_SPEED)
        speed = factor > 1 ? LEAST_SPEED : 0;
    char digits[32];
    snprintf(digits, sizeof digits, "%.3g", speed);
    number_parse(span_of(digits), &speed);
    return set_number(state, index, clamp(speed, range.low, range.high), error);
}

static bool new_seed(PlayerState *state, Error *error) {
    const Params view = document_view(player_state_document(state)), *live = &view;
    const int index = params_index(live, KEY(noise, seed));
    const int count = (int)live->items[index].row->slider.high + 1;
    const double step = 1 + random_below(&state->random, count - 1); // never the same seed again
    return set_number(state, index, fmod(live->items[index].value.numbers[0] + step, count), error);
}

// The row whose choices the action goes through, or -1.
static int cycled_row(const Params *params, Action action) {
    if (action == ACTION_NEXT_CAMERA)
        return params_index(params, KEY(camera, mode));
    if (action == ACTION_NEXT_MATERIAL && scene_of(params) == &BAND_SCENE)
        return params_index(params, KEY(band, material));
    if (action == ACTION_NEXT_SHAPE || action == ACTION_NEXT_MATERIAL)
        return params_index(params,
                            action == ACTION_NEXT_SHAPE ? KEY(terrain, shape) : KEY(terrain, material));
    return -1;
}

bool player_state_can(const Params *params, Action action) {
    const int index = cycled_row(params, action);
    return index < 0 || params_belongs(params, index);
}

static bool next_choice(PlayerState *state, Action action, Error *error) {
    const Params view = document_view(player_state_document(state)), *live = &view;
    if (!player_state_can(live, action))
        return true;
    const int index = cycled_row(live, action);
    int next = (int)live->items[index].value.numbers[0];
    do
        next = live->items[index].row->choices[next + 1] ? next + 1 : 0;
    while (action == ACTION_NEXT_CAMERA && !camera_exists(live, (CameraMode)next));
    return set_number(state, index, next, error);
}

// An earlier look's spin leaves a pattern at any angle, and mountains need theirs.
static bool turn_upright(Document *document, Params *look, Error *error) {
    const Params live = document_view(document);
    if (!params_belongs(&live, params_index(&live, KEY(pattern, rotation))))
        return true;
    const SceneFrame now = clock_scene_frame(&live, &(Frame){.seconds = document->seconds});
    Params view = params_layer(look, document->layer);
    const double turned =
        params_number(&view, KEY(pattern, rotation)) - remainder(pattern_degrees(&live, &now), 360);
    return params_set_number(&view, KEY(pattern, rotation), turned, error) &&
           document_merge(document, &document->chosen, look, error);
}

static bool invent(PlayerState *state, Error *error) {
    Document *document = player_state_document(state);
    Params look = {0};
    document_end_step(document);
    const long steps = document->history.steps;
    const bool ok = params_copy(&look, &document->chosen, error) &&
                    surprise(&look, document->layer, &state->random, &state->surprises, error) &&
                    document_merge(document, &document->chosen, &look, error) &&
                    turn_upright(document, &look, error);
    history_join(&document->history, steps);
    document_end_step(document);
    params_free(&look);
    if (ok)
        document->surprise = ++document->surprise_count;
    return ok;
}

static void seek(PlayerState *state, double seconds) {
    player_state_seek(state, seconds);
    const long whole = lround(player_state_position(state));
    player_state_announce(state, "At %ld:%02ld", whole / 60, whole % 60);
}

bool player_state_can_undo(const PlayerState *state) {
    return document_can_undo(player_state_document(state)) ||
           preset_trail_back(&state->trail, &state->presets) >= 0;
}

bool player_state_can_redo(const PlayerState *state) {
    return document_can_redo(player_state_document(state)) ||
           preset_trail_forward(&state->trail, &state->presets) >= 0;
}

static bool undo(PlayerState *state, Error *error) {
    const int place = preset_trail_back(&state->trail, &state->presets);
    if (place < 0)
        return document_undo(player_state_document(state), error);
    player_state_switch(state, place);
    preset_trail_undo(&state->trail, player_state_document(state));
    return true;
}

static bool redo(PlayerState *state, Error *error) {
    const int place = preset_trail_forward(&state->trail, &state->presets);
    if (place < 0)
        return document_redo(player_state_document(state), error);
    state->trail.done++;
    player_state_switch(state, place);
    return true;
}

static void leave(PlayerState *state) {
    if (state->shows_keys)
        state->shows_keys = false;
    else if (state->shows_panel)
        state->shows_panel = false;
    else if (job_is_running(&state->render.job.process) && !state->is_kiosk)
        player_state_announce(state, "Rendering, %d %%. Ctrl+Shift+Q cancels that and quits",
                              state->render.job.process.percent);
    else
        state->quits = !state->is_kiosk;
}

static bool act(PlayerState *state, Action action, Error *error) {
    switch (action) {
    case ACTION_PANEL:
        state->shows_panel = !state->shows_panel;
        state->shows_keys &= !state->is_kiosk; // no key could close the list afterwards
        break;
    case ACTION_KEYS:
        state->shows_keys = !state->shows_keys;
        break;
    case ACTION_NEXT:
    case ACTION_PREVIOUS:
        player_state_switch(state, open_presets_place(&state->presets, action == ACTION_NEXT ? 1 : -1));
        break;
    case ACTION_NEW_SEED:
        return new_seed(state, error);
    case ACTION_NEXT_SHAPE:
    case ACTION_NEXT_MATERIAL:
    case ACTION_NEXT_CAMERA:
        return next_choice(state, action, error);
    case ACTION_SURPRISE:
        return invent(state, error);
    case ACTION_SLOWER:
        return scale_speed(state, 1 / SPEED_STEP, error);
    case ACTION_FASTER:
        return scale_speed(state, SPEED_STEP, error);
    case ACTION_PAUSE:
        state->paused = !state->paused;
        player_state_announce(state, "%s", state->paused ? "Paused" : "Resumed");
        break;
    case ACTION_SEEK_BACK:
    case ACTION_SEEK_FORWARD:
        seek(state,
             player_state_position(state) + (action == ACTION_SEEK_BACK ? -SEEK_SECONDS : SEEK_SECONDS));
        break;
    case ACTION_REWIND:
        seek(state, 0);
        break;
    case ACTION_TAP:
        player_state_tap(state, stopwatch_now());
        break;
    case ACTION_FORGET_TEMPO:
        if (!beat_clock_has_midi(&state->beat_clock, stopwatch_now()))
            state->beat_clock = (BeatClock){0};
        break;
    case ACTION_SAVE:
        return player_state_save(state, error);
    case ACTION_SCREENSHOT:
        state->wants_screenshot = true;
        break;
    case ACTION_UNDO:
        return undo(state, error);
    case ACTION_REDO:
        return redo(state, error);
    case ACTION_FULL_SCREEN:
        state->full_screen = !state->full_screen;
        break;
    case ACTION_QUIT:
        state->quits = true;
        break;
    case ACTION_LEAVE:
        leave(state);
        break;
    }
    return true;
}

void player_state_act(PlayerState *state, Action action) {
    Error error;
    if (!act(state, action, &error))
        player_state_complain(state, &error);
}
