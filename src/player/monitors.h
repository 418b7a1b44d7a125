// The connection to the display, and its monitors.
#pragma once

#include "base/text.h"
#include "scenes/frame.h"

#include <GLFW/glfw3.h>

// Starts GLFW; glfwTerminate() ends it.
bool display_open(Error *error);

// GLFW's own words for its last failure.
const char *display_last_error(void);

// Whether `choice`, which may be NULL, asks for every monitor.
bool monitor_choice_is_all(const char *choice);

// `choice` is a number or a name from the list, or NULL for the main monitor.
GLFWmonitor *monitor_choose(const char *choice, Error *error);

// NULL when no such monitor is connected.
GLFWmonitor *monitor_named(const char *name);

// The one that the window is on. NULL when there is none, and for a window on Wayland with several monitors,
// which is not told where it is.
GLFWmonitor *monitor_of(GLFWwindow *window);

// In units of the desktop, from its top left. Empty for NULL.
Rectangle monitor_area(GLFWmonitor *monitor);

// The smallest rectangle that holds them all. Empty when there is none.
Rectangle monitors_bounds(void);

int monitors_count(void);

// In hertz. For NULL, that of the slowest monitor.
int monitor_rate(GLFWmonitor *monitor);

// Adds a line for each. Opens the display for itself.
bool monitors_list(Text *lines, Error *error);
