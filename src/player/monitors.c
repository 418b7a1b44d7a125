#include "player/monitors.h"

#include "base/basics.h"
#include "player/player.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_RATE = 60 };

const char *display_last_error(void) {
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool display_open(Error *error) {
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

GLFWmonitor *monitor_at(int x, int y) {
    for (int i = 0; monitor_number(i); i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor_number(i));
        int left = 0, top = 0;
        glfwGetMonitorPos(monitor_number(i), &left, &top);
        if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitor_number(i);
    }
    return monitor_number(0);
}

int monitors_highest_rate(void) {
    int rate = 0;
    for (int i = 0; monitor_number(i); i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor_number(i));
        rate = max_int(rate, mode ? mode->refreshRate : 0);
    }
    return rate > 0 ? rate : USUAL_RATE;
}

bool player_list_monitors(Text *lines, Error *error) {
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
