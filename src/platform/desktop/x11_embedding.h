// Makes one of GLFW's X windows the child of another program's window, or the desktop's wallpaper. Either way
// it takes no input. One at a time, since Xlib has one error handler for the process.
#pragma once

#include <stdbool.h>

struct GLFWwindow;

typedef struct X11Embedding X11Embedding;

typedef struct {
    int x, y, width, height;
} X11Area;

// A connection of its own, since GLFW would take the events. `host` is zero for a wallpaper. NULL without an
// X server.
X11Embedding *x11_embedding_open(unsigned long host);

// After glfwTerminate(), which may still name a window that has gone with its host. Accepts NULL.
void x11_embedding_close(X11Embedding *embedding);

// All of the host, or of the desktop. False if this screen has no such window that can be drawn in, or if the
// attached window has been destroyed.
bool x11_embedding_area(const X11Embedding *embedding, X11Area *area);

// Zero for a window that is not X11's.
unsigned long x11_window_id(struct GLFWwindow *window);

// For a window that has not been shown yet.
void x11_embedding_attach(X11Embedding *embedding, struct GLFWwindow *window);
void x11_embedding_show(X11Embedding *embedding);
void x11_embedding_place(X11Embedding *embedding, X11Area area);

// Whether the host, or for a wallpaper any window, has changed since the last call.
bool x11_embedding_has_changed(X11Embedding *embedding);

// Whether opaque windows hide all of the wallpaper that lies in both `monitor` and the work area.
bool x11_embedding_is_covered(const X11Embedding *embedding, X11Area monitor);
