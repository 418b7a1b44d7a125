// Turns GLFW's callbacks into the fields of a Window.
#pragma once

#include "player/window.h"

void window_listen(Window *window);
