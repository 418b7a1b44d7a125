#include "player/window.h"

#include "base/basics.h"
#include "gpu/gl.h"
#include "player/monitors.h"
#include "player/window_events.h"

#include <dlfcn.h>
#include <stdio.h>

#define USUAL_SCREEN_HEIGHT 1080.0f

static GLFWmonitor *monitor_under(const Window *window) {
    int x = 0, y = 0, width = 0, height = 0;
    glfwGetWindowPos(window->handle, &x, &y);
    glfwGetWindowSize(window->handle, &width, &height);
    return monitor_at(x + width / 2, y + height / 2);
}

// Many 4K desktops report a content scale of 1, so the screen's own size counts too.
static void measure(Window *window) {
    int desktop_width = 0;
    float content_scale = 1;
    glfwGetFramebufferSize(window->handle, &window->width, &window->height);
    glfwGetWindowSize(window->handle, &desktop_width, NULL);
    glfwGetWindowContentScale(window->handle, &content_scale, NULL);
    GLFWmonitor *monitor = monitor_under(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    const int screen_height = mode ? min_int(mode->width, mode->height) : 0;

    window->pixel_ratio = desktop_width > 0 ? (float)window->width / (float)desktop_width : 1;
    window->density = fmaxf(content_scale, (float)screen_height / USUAL_SCREEN_HEIGHT);
    window->refresh_rate = monitors_highest_rate();
    window->has_moved = false;
    window->needs_repaint = true;
}

// Without a size, two thirds of the monitor.
static Rectangle centered(GLFWmonitor *monitor, int width, int height) {
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    Rectangle frame = {.width = width, .height = height};
    if (!mode)
        return frame;
    if (!width)
        frame = (Rectangle){.width = mode->width * 2 / 3, .height = mode->height * 2 / 3};
    glfwGetMonitorPos(monitor, &frame.x, &frame.y);
    frame.x += max_int(mode->width - frame.width, 0) / 2;
    frame.y += max_int(mode->height - frame.height, 0) / 2;
    return frame;
}

static bool create(Window *window, const Window *first, int width, int height, Error *error) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, first ? "panel" : "noisescape");
    window->handle =
        glfwCreateWindow(width, height, first ? "Panel" : "noisescape", NULL, first ? first->handle : NULL);
    if (!window->handle)
        return FAIL(error, "cannot open a window with OpenGL 4.5 (%s): update the graphics driver",
                    display_last_error());
    glfwMakeContextCurrent(window->handle);
    glfwSwapInterval(!first); // only one may wait for the screen
    window_listen(window);
    return gl_load(glfwGetProcAddress, error);
}

bool window_open(Window *window, const PlayerOptions *options, Error *error) {
    if (!display_open(error))
        return false;
    GLFWmonitor *monitor = monitor_choose(options->monitor, error);
    if (!monitor && (options->monitor || !options->window_width))
        return false;
    if (monitor)
        snprintf(window->monitor, sizeof window->monitor, "%s", glfwGetMonitorName(monitor));
    window->is_full_screen = !options->window_width;
    window->frame = centered(monitor, options->window_width, options->window_height);

    const GLFWvidmode *mode = window->is_full_screen ? glfwGetVideoMode(monitor) : NULL;
    const Rectangle start = mode ? centered(monitor, mode->width, mode->height) : window->frame;
    if (!create(window, NULL, start.width, start.height, error))
        return false;
    glfwSetWindowPos(window->handle, start.x, start.y);
    measure(window);
    return true;
}

bool window_open_beside(Window *window, const Window *first, Error *error) {
    const Rectangle screen = centered(glfwGetPrimaryMonitor(), 0, 0);
    const int height = max_int(screen.height * 5 / 4, 480);
    const bool ok = create(window, first, max_int(height * 9 / 10, 480), height, error);
    if (ok)
        measure(window);
    window_use(first);
    return ok;
}

void window_use(const Window *window) {
    glfwMakeContextCurrent(window->handle);
}

void window_hide(Window *window) {
    glfwHideWindow(window->handle);
}

// Through the Xlib that GLFW has loaded, if it is on X11. Wayland keeps a full screen awake by itself.
void window_stay_awake(void) {
    void *(*display)(void) = NULL;
    int (*reset)(void *display) = NULL;
    *(void **)&display = dlsym(RTLD_DEFAULT, "glfwGetX11Display");
    *(void **)&reset = dlsym(RTLD_DEFAULT, "XResetScreenSaver");
    if (display && reset && display())
        reset(display());
}

void window_show(Window *window) {
    window_place(window, window->is_full_screen);
    glfwShowWindow(window->handle);
    glfwFocusWindow(window->handle);
}

void window_close(Window *window) {
    text_free(&window->dropped);
    window->handle = NULL;
    glfwTerminate();
}

void window_forget(Window *window) {
    window->input_count = 0;
    text_free(&window->dropped);
    if (window->has_moved)
        measure(window);
}

void window_wait(Window *window, double seconds) {
    window_forget(window);
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    if (window->has_moved)
        measure(window);
}

void window_wake(void) {
    glfwPostEmptyEvent();
}

// GLFW makes a window of a full screen whose monitor is unplugged, so this also finds it a new one.
static void fill_monitor(Window *window) {
    GLFWmonitor *monitor = monitor_named(window->monitor);
    if (!monitor)
        monitor = glfwGetPrimaryMonitor();
    if (!monitor || monitor == glfwGetWindowMonitor(window->handle))
        return;
    const GLFWvidmode *mode = glfwGetVideoMode(monitor);
    if (mode)
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    window->has_moved = true;
}

static void remember_frame(Window *window) {
    GLFWmonitor *monitor = monitor_under(window);
    if (monitor)
        snprintf(window->monitor, sizeof window->monitor, "%s", glfwGetMonitorName(monitor));
    glfwGetWindowPos(window->handle, &window->frame.x, &window->frame.y);
    glfwGetWindowSize(window->handle, &window->frame.width, &window->frame.height);
}

static void restore_frame(Window *window) {
    Rectangle frame = window->frame;
    if (!monitor_named(window->monitor))
        frame = centered(glfwGetPrimaryMonitor(), frame.width, frame.height);
    glfwSetWindowMonitor(window->handle, NULL, frame.x, frame.y, frame.width, frame.height, GLFW_DONT_CARE);
    window->has_moved = true;
}

void window_place(Window *window, bool full_screen) {
    if (full_screen && !window->is_full_screen)
        remember_frame(window);
    if (full_screen)
        fill_monitor(window);
    else if (window->is_full_screen)
        restore_frame(window);
    window->is_full_screen = full_screen;
    window->is_displaced = full_screen && !monitor_named(window->monitor);
}

// By a blank cursor, since changing GLFW's cursor mode swallows a mouse move that is still on its way.
void window_show_cursor(Window *window, bool shown) {
    if (shown == !window->blank_cursor)
        return;
    unsigned char clear[4] = {0};
    glfwDestroyCursor(window->blank_cursor);
    window->blank_cursor = shown ? NULL : glfwCreateCursor(&(GLFWimage){1, 1, clear}, 0, 0);
    glfwSetCursor(window->handle, window->blank_cursor);
}

void window_capture_cursor(Window *window, bool captured) {
    const int mode = captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL;
    if (glfwGetInputMode(window->handle, GLFW_CURSOR) != mode)
        glfwSetInputMode(window->handle, GLFW_CURSOR, mode);
}

void window_present(Window *window) {
    glfwSwapBuffers(window->handle);
    window->needs_repaint = false;
}
