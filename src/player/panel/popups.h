// Where a popup opens, so that it stays by its widget and within the window.
#pragma once

#include "player/panel/ui.h"

bool ui_popup_begin(const char *id, Box under, float width);
bool ui_menu_begin(const char *id, Box beside, float width); // moves up as far as it must to show whole
