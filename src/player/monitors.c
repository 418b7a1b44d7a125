#include "player/monitors.h"

#include "base/basics.h"
#include "platform/desktop/wayland.h"

#include <limits.h>
#include <stdlib.h>

enum { USUAL_RATE = 60 };

const char *display_last_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool display_open(Error *error) {
#ifdef GLFW_PLATFORM // since 3.4, which would try Wayland regardless, and that complains on standard error
    glfwInitHint(GLFW_PLATFORM, wayland_is_offered() ? GLFW_ANY_PLATFORM : GLFW_PLATFORM_X11);
#endif
    return glfwInit() ||
           FAIL(error, "there is no display (%s): play on a desktop, or use 'noisescape render'",
                display_last_error());
}

// NULL past the last one.
static GLFWmonitor *monitor_number(int number) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    return number >= 0 && number < count ? monitors[number] : NULL;
}

GLFWmonitor *monitor_named(const char *name) {
    for (int i = 0; monitor_number(i); i++)
        if (span_is(span_of(glfwGetMonitorName(monitor_number(i))), name))
            return monitor_number(i);
    return NULL;
}

bool monitor_choice_is_all(const char *choice) {
    return choice && span_is(span_of(choice), "all");
}

GLFWmonitor *monitor_choose(const char *choice, Error *error) {
    if (!choice)
        choice = "0";
    char *end = NULL;
    const long number = strtol(choice, &end, 10);
    const bool is_number = end != choice && !*end && number >= 0 && number < INT16_MAX;
    GLFWmonitor *monitor = is_number ? monitor_number((int)number) : monitor_named(choice);
    if (monitor)
        return monitor;

    Text present = {0};
    for (int i = 0; monitor_number(i); i++)
        text_format(&present, "%s%d (%s)", i ? ", " : "", i, glfwGetMonitorName(monitor_number(i)));
    error_set(error, "there is no monitor '%.60s'; connected: %s", choice,
              present.length ? text_string(&present) : "none");
    text_free(&present);
    return NULL;
}

Rectangle monitor_area(GLFWmonitor *monitor) {
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    Rectangle area = {0};
    if (!mode)
        return area;
    float pixels_a_unit = 1;
    if (wayland_display())
        glfwGetMonitorContentScale(monitor, &pixels_a_unit, NULL);
    glfwGetMonitorPos(monitor, &area.x, &area.y);
    area.width = (int)((float)mode->width / pixels_a_unit);
    area.height = (int)((float)mode->height / pixels_a_unit);
    return area;
}

Rectangle monitors_bounds(void) {
    Rectangle bounds = monitor_area(monitor_number(0));
    for (int i = 1; monitor_number(i); i++) {
        const Rectangle area = monitor_area(monitor_number(i));
        const int x = min_int(bounds.x, area.x), y = min_int(bounds.y, area.y);
        bounds = (Rectangle){x, y, max_int(bounds.x + bounds.width, area.x + area.width) - x,
                             max_int(bounds.y + bounds.height, area.y + area.height) - y};
    }
    return bounds;
}

int monitors_count(void) {
    int count = 0;
    glfwGetMonitors(&count);
    return count;
}

GLFWmonitor *monitor_of(GLFWwindow *window) {
    if (glfwGetWindowMonitor(window))
        return glfwGetWindowMonitor(window);
    if (wayland_display())
        return monitor_number(1) ? NULL : monitor_number(0);
    int left = 0, top = 0, width = 0, height = 0;
    glfwGetWindowPos(window, &left, &top);
    glfwGetWindowSize(window, &width, &height);
    const int x = left + width / 2, y = top + height / 2;
    for (int i = 0; monitor_number(i); i++) {
        const Rectangle area = monitor_area(monitor_number(i));
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height)
            return monitor_number(i);
    }
    return monitor_number(0);
}

int monitor_rate(GLFWmonitor *monitor) {
    int lowest = INT_MAX;
    for (int i = 0; monitor_number(i); i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor_number(i));
        if (mode && mode->refreshRate > 0 && (!monitor || monitor == monitor_number(i)))
            lowest = min_int(lowest, mode->refreshRate);
    }
    return lowest < INT_MAX ? lowest : USUAL_RATE;
}

bool monitors_list(Text *lines, Error *error) {
#ifdef GLFW_WAYLAND_LIBDECOR // no window needs a frame, and without its plug-in libdecor complains
    glfwInitHint(GLFW_WAYLAND_LIBDECOR, GLFW_WAYLAND_DISABLE_LIBDECOR);
#endif
    if (!display_open(error))
        return false;
    for (int i = 0; monitor_number(i); i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor_number(i));
        if (mode)
            text_format(lines, "%d: %s, %dx%d at %d Hz\n", i, glfwGetMonitorName(monitor_number(i)),
                        mode->width, mode->height, mode->refreshRate);
    }
    glfwTerminate();
    return text_ok(lines, error);
}
