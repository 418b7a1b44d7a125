// The connection to the display, and its monitors.
#pragma once

#include "base/text.h"

#include <GLFW/glfw3.h>

// Starts GLFW; glfwTerminate() ends it.
bool display_open(Error *error);

// GLFW's own words for its last failure.
const char *display_last_error(void);

// `choice` is a number or a name from the list, or NULL for the main monitor.
GLFWmonitor *monitor_choose(const char *choice, Error *error);

// NULL when no such monitor is connected.
GLFWmonitor *monitor_named(const char *name);

// The monitor at this place on the desktop, or else the main one. NULL when there is none at all.
GLFWmonitor *monitor_at(int x, int y);

// Of the fastest monitor, in hertz.
int monitors_highest_rate(void);
