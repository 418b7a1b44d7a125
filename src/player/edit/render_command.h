// A render as a line for a shell.
#pragma once

#include "player/edit/render_plan.h"

// Adds the command that writes the same file. The look is given as the preset and a `--set` for each
// difference or, where those cannot say it all, as a here-document.
bool render_command(const RenderPlan *plan, const Preset *preset, Text *command, Error *error);
