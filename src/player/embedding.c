#include "player/embedding.h"

#include "base/stopwatch.h"
#include "platform/desktop/wayland.h"
#include "player/monitors.h"

#include <stdio.h>

// Between looks that no event asked for: a window's opacity or shape changes without one.
#define LOOK_SECONDS 2.0

static X11Area area_of(GLFWmonitor *monitor) {
    const Rectangle area = monitor_area(monitor);
    return (X11Area){area.x, area.y, area.width, area.height};
}

// While its monitor is unplugged, the wallpaper is on the main one.
static bool find_area(Embedding *embedding) {
    if (!x11_embedding_area(embedding->x11, &embedding->area))
        return false;
    GLFWmonitor *named = monitor_named(embedding->monitor);
    const X11Area area = area_of(named ? named : glfwGetPrimaryMonitor());
    if (embedding->monitor[0] && area.width)
        embedding->area = area;
    return true;
}

// Monitor by monitor, since no window covers the corners that monitors of different sizes leave.
static bool is_covered(const Embedding *embedding) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++)
        if (!x11_embedding_is_covered(embedding->x11, area_of(monitors[i])))
            return false;
    return count || x11_embedding_is_covered(embedding->x11, embedding->area);
}

bool embedding_open(Embedding *embedding, unsigned long host, const char *monitor_choice, Error *error) {
    if (!host && wayland_is_offered())
        return FAIL(error, "--wallpaper needs X11, and this desktop is Wayland: render a loop, as with "
                           "'noisescape render ink -o loop.mp4', and show it with a video wallpaper "
                           "program such as mpvpaper");
#ifdef GLFW_PLATFORM // under Wayland, the host is one of Xwayland's
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    embedding->host = host;
    embedding->x11 = glfwInit() ? x11_embedding_open(host) : NULL;
    if (!embedding->x11)
        return FAIL(error, "there is no X display (%s), which %s needs", display_last_error(),
                    host ? "drawing in another program's window" : "--wallpaper");
    if (monitor_choice && !monitor_choice_is_all(monitor_choice)) {
        GLFWmonitor *monitor = monitor_choose(monitor_choice, error);
        if (!monitor)
            return false;
        snprintf(embedding->monitor, sizeof embedding->monitor, "%s", glfwGetMonitorName(monitor));
    }
    return find_area(embedding) ||
           FAIL(error, "there is no window 0x%lx to draw in on this screen; 'xwininfo' tells a window's id",
                host);
}

void embedding_update(Embedding *embedding) {
    if (!embedding->x11 ||
        (!x11_embedding_has_changed(embedding->x11) && stopwatch_now() < embedding->next_look))
        return;
    embedding->next_look = stopwatch_now() + LOOK_SECONDS;
    embedding->is_gone = !find_area(embedding);
    if (embedding->is_gone)
        return;
    x11_embedding_place(embedding->x11, embedding->area);
    embedding->is_covered = !embedding->host && is_covered(embedding);
}

bool embedding_check(const Embedding *embedding, Error *error) {
    if (!embedding->is_gone)
        return true;
    return embedding->host ? FAIL(error, "the window 0x%lx has gone", embedding->host)
                           : FAIL(error, "another program has destroyed the wallpaper's window");
}
