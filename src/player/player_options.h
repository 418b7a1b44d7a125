// What the command line asks of the player.
#pragma once

#include "engine/schedule.h"
#include "player/wall.h"

#define PLAYER_SCALE_AUTO (-1.0)

// Zero is the default of every field.
typedef struct {
    const char *const *presets; // paths, folders or names; with none, the built-in list
    int preset_count;
    const char *const *overlays; // laid over each preset as it opens; see overlay_add()
    int overlay_count;
    const char *const *assignments; // "KEY=VALUE", applied after them
    int assignment_count;
    double seconds;                  // where the clock starts
    int window_width, window_height; // zero: full screen
    const char *monitor;             // a number or a name from player_list_monitors()
    double fps;                      // at most this many frames a second; zero: the screen's rate
    double scale;                    // of the drawn picture against the window, or PLAYER_SCALE_AUTO; zero: 1
    const char *midi, *osc, *gl;     // as --midi, --osc and --gl take them
    const char *sound_device;        // to listen to, as --audio takes it
    Region region;
    bool has_system_clock;           // `seconds` is then added to it
    bool sends_frames;               // to standard output
    int output_width, output_height; // of those; zero: the region's, or else the window's
    unsigned long host_window;       // another program's X window, to draw in
    bool is_wallpaper;
    RenderPath path;
    Schedule schedule; // with no count
    bool is_kiosk, has_panel_window;
    bool quiet; // errors only on standard error
} PlayerOptions;
