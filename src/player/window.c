#include "player/window.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "gpu/gpu.h"
#include "player/monitors.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_SCREEN_HEIGHT 1080.0f

// A frame callback that is unanswered for this long means that the window is out of sight.
#define UNANSWERED_SECONDS 1.0

// Many 4K desktops report a content scale of 1, so the screen's own size counts too.
static void measure(Window *window) {
    int desktop_width = 0;
    float content_scale = 1;
    glfwGetFramebufferSize(window->handle, &window->width, &window->height);
    glfwGetWindowSize(window->handle, &desktop_width, NULL);
    glfwGetWindowContentScale(window->handle, &content_scale, NULL);
    GLFWmonitor *monitor = monitor_of(window->handle);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    const int screen_height = mode ? min_int(mode->width, mode->height) : 0;

    window->pixel_ratio = desktop_width > 0 ? (float)window->width / (float)desktop_width : 1;
    window->density = fmaxf(content_scale, (float)screen_height / USUAL_SCREEN_HEIGHT);
    window->refresh_rate = monitor_rate(monitor);
    window->is_transparent =
        window->has_alpha && glfwGetWindowAttrib(window->handle, GLFW_TRANSPARENT_FRAMEBUFFER);
    window->has_moved = false;
    window->needs_repaint = true;
}

// Without a size, two thirds of the monitor.
static Rectangle centered(GLFWmonitor *monitor, int width, int height) {
    const Rectangle area = monitor_area(monitor);
    if (!width) {
        width = area.width * 2 / 3;
        height = area.height * 2 / 3;
    }
    return (Rectangle){area.x + max_int(area.width - width, 0) / 2,
                       area.y + max_int(area.height - height, 0) / 2, width, height};
}

static void hint(GpuLevel level, const char *class_name) {
    const bool is_es = level == GPU_ES_31;
    if (is_es)
        setenv("EGL_LOG_LEVEL", "fatal", 0); // or Mesa warns of every device that it cannot use
    glfwWindowHint(GLFW_CLIENT_API, is_es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, is_es ? GLFW_EGL_CONTEXT_API : GLFW_NATIVE_CONTEXT_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, GPU_LEVELS[level].major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, GPU_LEVELS[level].minor);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, class_name);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "noisescape"); // the desktop entry's name
#endif
}

// Leaves its context current and loaded. NULL if the driver lacks the level.
static GLFWwindow *create_at(GpuLevel level, GLFWwindow *first, int width, int height, Error *error) {
    hint(level, first ? "panel" : "noisescape");
    GLFWwindow *handle = glfwCreateWindow(width, height, first ? "Panel" : "noisescape", NULL, first);
    if (!handle)
        return NULL;
    glfwMakeContextCurrent(handle);
    if (gpu_load(glfwGetProcAddress, level, error))
        return handle;
    glfwDestroyWindow(handle);
    return NULL;
}

static bool create(Window *window, const Window *first, GpuLevel wanted, int width, int height,
                   Error *error) {
    GpuLevel level = GPU_ANY_LEVEL;
    glfwWindowHint(GLFW_TRANSPARENT_FRAMEBUFFER, window->has_alpha);
    while (!window->handle && ++level < GPU_LEVEL_END)
        if (!wanted || level == wanted)
            window->handle = create_at(level, first ? first->handle : NULL, width, height, error);
    if (!window->handle)
        return FAIL(error, "cannot open a window with %s (%s): update the graphics driver",
                    GPU_LEVELS[wanted].name, display_last_error());
    // Some boards have their GPU only behind EGL, and software behind GLX.
    if (!wanted && level != GPU_ES_31 && gpu_capabilities()->is_software) {
        GLFWwindow *other = create_at(GPU_ES_31, NULL, width, height, error);
        const bool is_better = other && !gpu_capabilities()->is_software;
        glfwDestroyWindow(is_better ? window->handle : other);
        window->handle = is_better ? other : window->handle;
        level = is_better ? GPU_ES_31 : level;
    }
    glfwMakeContextCurrent(window->handle);
    if (!gpu_load(glfwGetProcAddress, level, error))
        return false;
    gpu_watch_errors();
    window->surface = wayland_surface(window->handle);
    // Only one may wait for the screen. On Wayland none may, as that wait lasts while the window is out of
    // sight.
    glfwSwapInterval(!first && !window->surface);
    window_listen(window);
    return true;
}

bool window_open(Window *window, const char *monitor_choice, int width, int height, const char *gl,
                 Error *error) {
    GpuLevel level;
    if (!gpu_level_parse(gl, &level, error) || !display_open(error))
        return false;
    if (monitor_choice_is_all(monitor_choice)) {
        if (wayland_display() && monitors_count() > 1)
            return FAIL(error, "--monitor all: Wayland lets no window span monitors; start a player on each, "
                               "with --monitor, --region and --system-clock");
        window->spans_monitors = !wayland_display();
        monitor_choice = NULL;
    }
    GLFWmonitor *monitor = monitor_choose(monitor_choice, error);
    if (!monitor && (monitor_choice || !width))
        return false;
    if (monitor)
        snprintf(window->monitor, sizeof window->monitor, "%s", glfwGetMonitorName(monitor));
    window->is_full_screen = !width;
    window->frame = centered(monitor, width, height);

    const Rectangle screen = window->spans_monitors ? monitors_bounds() : monitor_area(monitor);
    const Rectangle start = window->is_full_screen ? screen : window->frame;
    if (!create(window, NULL, level, start.width, start.height, error))
        return false;
    glfwSetWindowPos(window->handle, start.x, start.y);
    measure(window);
    return true;
}

bool window_open_embedded(Window *window, unsigned long host, const char *monitor_choice, const char *gl,
                          Error *error) {
    Embedding *embedding = &window->embedding;
    GpuLevel level;
    if (!gpu_level_parse(gl, &level, error) || !embedding_open(embedding, host, monitor_choice, error) ||
        !create(window, NULL, level, embedding->area.width, embedding->area.height, error))
        return false;
    glfwSetWindowPos(window->handle, embedding->area.x, embedding->area.y);
    measure(window);
    x11_embedding_attach(embedding->x11, window->handle);
    embedding_update(embedding);
    return embedding_check(embedding, error);
}

bool window_open_beside(Window *window, const Window *first, Error *error) {
    const Rectangle screen = centered(glfwGetPrimaryMonitor(), 0, 0);
    const int height = max_int(screen.height * 5 / 4, 480);
    const bool ok =
        create(window, first, gpu_capabilities()->level, max_int(height * 9 / 10, 480), height, error);
    if (ok)
        measure(window);
    window_use(first);
    return ok;
}

static bool use_spare(void *handle, bool is_current) {
    glfwMakeContextCurrent(is_current ? handle : NULL);
    return glfwGetCurrentContext() == handle;
}

SpareContext window_spare_context(void) {
    hint(gpu_capabilities()->level, "precompiler");
    return (SpareContext){glfwCreateWindow(1, 1, "Precompiler", NULL, NULL), use_spare};
}

void window_use(const Window *window) {
    glfwMakeContextCurrent(window->handle);
}

void window_hide(Window *window) {
    frame_callback_cancel(&window->frame_callback);
    glfwHideWindow(window->handle);
}

// GLFW shows no window that is already full screen. On X11 going full screen does that, but not on Wayland.
void window_show(Window *window) {
    if (window->embedding.x11) {
        x11_embedding_show(window->embedding.x11);
        return;
    }
    if (window->surface)
        glfwShowWindow(window->handle);
    window_place(window, window->is_full_screen);
    glfwShowWindow(window->handle);
    window->span = (Rectangle){0}; // a window manager places a new window as it likes, so it is asked again
    glfwFocusWindow(window->handle);
    measure(window);
}

void window_close_beside(Window *window) {
    frame_callback_cancel(&window->frame_callback);
    text_free(&window->dropped);
    window->handle = NULL;
}

void window_close(Window *window) {
    window_close_beside(window);
    glfwTerminate();
    x11_embedding_close(window->embedding.x11);
}

// GLFW reports neither the unmapping of an X11 window nor the end of a Wayland connection.
static void update(Window *window) {
    if (!window->handle)
        return;
    embedding_update(&window->embedding);
    if (window->embedding.is_gone) {
        window->is_lost = window->is_hidden = true;
        return;
    }
    const bool was_hidden = window->is_hidden;
    const bool is_unanswered =
        window->frame_callback.pending && stopwatch_now() > window->presented + UNANSWERED_SECONDS;
    window->is_hidden = window->is_minimized || is_unanswered || window->embedding.is_covered ||
                        !glfwGetWindowAttrib(window->handle, GLFW_VISIBLE);
    window->needs_repaint |= was_hidden && !window->is_hidden;
    window->is_lost = window->surface && wayland_is_lost(wayland_display());
    if (window->has_moved)
        measure(window);
}

static void forget(Window *window) {
    window->input_count = 0;
    text_free(&window->dropped);
}

void window_wait(Window *window, Window *beside, double seconds) {
    forget(window);
    forget(beside);
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    update(window);
    update(beside);
}

void window_wake(void) {
    if (wayland_display())
        wayland_wake(wayland_display());
    else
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

// GLFW's full screen is one monitor's, so this is a window without a frame, kept above the desktop's panels.
// An empty `span` makes it an ordinary one again.
static void set_span(Window *window, Rectangle span) {
    if (memcmp(&span, &window->span, sizeof span) == 0)
        return;
    window->span = span;
    glfwSetWindowAttrib(window->handle, GLFW_DECORATED, span.width == 0);
    glfwSetWindowAttrib(window->handle, GLFW_FLOATING, span.width > 0);
    if (span.width > 0)
        glfwSetWindowMonitor(window->handle, NULL, span.x, span.y, span.width, span.height, GLFW_DONT_CARE);
    window->has_moved = true;
}

static void remember_frame(Window *window) {
    GLFWmonitor *monitor = monitor_of(window->handle);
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
    if (window->embedding.x11)
        return;
    if (full_screen && !window->is_full_screen)
        remember_frame(window);
    if (window->spans_monitors)
        set_span(window, full_screen ? monitors_bounds() : (Rectangle){0});
    else if (full_screen)
        fill_monitor(window);
    if (!full_screen && window->is_full_screen)
        restore_frame(window);
    window->is_full_screen = full_screen;
    window->is_displaced = full_screen && !window->spans_monitors && !monitor_named(window->monitor);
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

bool window_wants_frame(const Window *window) {
    return !window->is_hidden && !window->frame_callback.pending && window->width > 0 && window->height > 0;
}

// On Wayland, GLFW skips the swap of a window that the compositor has not yet accepted.
void window_present(Window *window) {
    if (window->surface && glfwGetWindowAttrib(window->handle, GLFW_VISIBLE))
        frame_callback_request(&window->frame_callback, window->surface);
    glfwSwapBuffers(window->handle);
    window->presented = stopwatch_now();
    window->needs_repaint = false;
}
