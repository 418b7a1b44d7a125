// Everything that is drawn over the picture: the panel, the list of keys, and toasts.
#pragma once

#include "player/edit/player_state.h"
#include "player/input.h"

typedef struct Panel Panel;

typedef struct {
    int width, height;   // of the window's framebuffer
    bool has_own_window; // and so its own context
    float density;       // how much larger than on a 1080p screen text should be
    int picture_width, picture_height;
    int window_width, window_height; // of the picture's window, whatever --scale is
    double frame_seconds;            // zero until measured
    double auto_scale;               // zero unless --scale is auto
    bool has_alpha, is_transparent;  // the picture's window; see Window
    const char *warnings;            // flaws that it is drawn with; empty when there are none
    const char *problem;             // why the picture cannot be drawn as asked; empty when it can
} PanelFacts;

// In the current context. The player state is borrowed.
Panel *panel_create(PlayerState *state, Error *error);

// Accepts NULL.
void panel_destroy(Panel *panel);

// Answers one input at once. True when it is used up, and must not count as a key of the player.
bool panel_take(Panel *panel, const Input *input, const PanelFacts *facts);

// For before each frame, in the picture's context. True when there is something new to show.
bool panel_update(Panel *panel);

bool panel_has_mouse(const Panel *panel);

// Whether it has meters or a time bar, which need frequent repainting.
bool panel_is_animated(const Panel *panel);

// Into the current context's window.
void panel_draw(Panel *panel, const PanelFacts *facts);
