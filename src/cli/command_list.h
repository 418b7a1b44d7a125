#pragma once

#include "cli/command.h"

extern const Command PLAY_COMMAND, RENDER_COMMAND, EXPORT_COMMAND, SHARE_COMMAND, SAMPLE_COMMAND,
    AUDIO_COMMAND, PRESETS_COMMAND, PARAMS_COMMAND, SHOW_COMMAND, CHECK_COMMAND, INFO_COMMAND;

// Prints a line for each check as it ends, so that a driver that crashes leaves a report too. Fails if any
// check does.
bool self_test_run(const Arguments *arguments, RenderPath usual, Error *error);
