// What the files of the player share.
#pragma once

#include "player/auto_scale.h"
#include "player/camera_input.h"
#include "player/edit/pattern_input.h"
#include "player/live_output.h"
#include "player/panel_window.h"
#include "player/player_options.h"
#include "player/playlist.h"

typedef struct {
    const PlayerOptions *options;
    PlayerState state;
    Window window;
    PanelWindow panel_window;
    Playlist playlist;
    Picture picture;
    Panel *panel;
    Text warnings; // on the picture that is showing
    CameraInput camera_input;
    PatternInput pattern_input;
    AutoScale auto_scale;
    bool has_scaled_down;
    LiveOutput output;
    Error output_failure; // ends the run; empty when there is none

    double last_tick, next_frame, next_watch, last_change; // by stopwatch_now()
    bool is_moving;
    double metered_seconds, frame_seconds;
    int metered_frames;
} Player;

// player_input.c: keys, the pointer and dropped files.
void player_take_inputs(Player *player, Window *window);
void player_set_cursor(Player *player);
void player_steer(Player *player);
void player_point(Player *player, double elapsed);

// player_display.c: the picture and the panel, on their way to the screen.
PictureRequest player_request(const Player *player, double elapsed);
Window *player_panel_window(Player *player); // the picture's, unless the panel has its own
PanelFacts player_facts(Player *player);
void player_reveal(Player *player);            // shows the window, with the first frame in it
bool player_wants_frame(const Player *player); // for the window, or for the live output
void player_refresh(Player *player, double elapsed);
void player_take_screenshot(Player *player);

// player_loop.c: the clock, and when to draw or rest. Returns when the player is to end.
void player_loop(Player *player);
