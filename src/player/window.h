// The window, its OpenGL context, and what has happened to it since the last wait.
#pragma once

#include "base/text.h"
#include "platform/desktop/wayland.h"
#include "player/embedding.h"
#include "player/input.h"
#include "player/precompiler.h"

enum { WINDOW_MOST_INPUTS = 2048 };

// Zero is "not open". GLFW points at an open window, so it must not move.
typedef struct {
    struct GLFWwindow *handle;
    int width, height;   // of the framebuffer
    float density;       // how much larger than on a 1080p screen text should be
    float pixel_ratio;   // framebuffer pixels to a unit of the desktop
    int refresh_rate;    // of its monitor, in hertz
    bool is_hidden;      // minimized, on another workspace, or otherwise out of sight
    bool has_alpha;      // set before it opens
    bool is_transparent; // it has alpha, and the desktop blends it with what lies behind
    bool is_closing;
    bool is_lost;      // the compositor or the host has gone. The loss of an X server ends the process
    bool is_displaced; // the monitor of the full screen is unplugged

    // Filled by window_wait().
    Input inputs[WINDOW_MOST_INPUTS];
    int input_count;
    Text dropped; // paths, each ended by a zero byte
    bool needs_repaint;

    char monitor[128];   // the name of the one that full screen belongs on
    Rectangle frame;     // on the desktop, when not full screen
    bool spans_monitors; // full screen is a bare window over all of them
    Rectangle span;      // where that was last put; empty when it is not up
    bool is_full_screen, is_minimized, has_moved;
    struct wl_surface *surface; // NULL on X11
    Embedding embedding;
    FrameCallback frame_callback;
    double presented;                // by stopwatch_now()
    struct GLFWcursor *blank_cursor; // NULL while the cursor shows
} Window;

// Opens it unseen, at the size that it will have, with its context current. With no size, that is full
// screen. `monitor_choice` is "all" or as for monitor_choose(), and `gl` as for gpu_level_parse().
bool window_open(Window *window, const char *monitor_choice, int width, int height, const char *gl,
                 Error *error);

// The same, inside the X window `host`, or with none as the wallpaper; see embedding_open().
bool window_open_embedded(Window *window, unsigned long host, const char *monitor_choice, const char *gl,
                          Error *error);

// A second window, unseen, that shares the first one's textures and programs. Close it before the first.
bool window_open_beside(Window *window, const Window *first, Error *error);
void window_use(const Window *window); // makes its context current
void window_hide(Window *window);

// That of a window that is never shown, and shares nothing. It has no handle if the driver refuses, and lasts
// until window_close().
SpareContext window_spare_context(void);

void window_show(Window *window);
void window_close(Window *window);
void window_close_beside(Window *window);

// Returns when something has happened to either, and after `seconds` at the latest. `beside` need not be
// open.
void window_wait(Window *window, Window *beside, double seconds);

// For a window that has just been made: from here on, its events fill its fields.
void window_listen(Window *window);

// Ends the wait. From any thread, while a window is open.
void window_wake(void);

// For calling after every wait. Full screen moves to another monitor while its own is unplugged.
void window_place(Window *window, bool full_screen);

void window_show_cursor(Window *window, bool shown);

// A captured mouse moves without end, and is not seen.
void window_capture_cursor(Window *window, bool captured);

// Whether a frame would be shown now. When that becomes so, window_wait() returns.
bool window_wants_frame(const Window *window);
void window_present(Window *window);
