// The live window: the only part of the program that needs a display.
#pragma once

#include "base/text.h"
#include "player/player_options.h"

// Plays until the user quits. False means that it could not start or go on; trouble that it survives
// is shown in the panel and on standard error.
bool player_run(const PlayerOptions *options, Error *error);

// Adds a line for each monitor, "N: NAME, WxH at R Hz". False when there is no display.
bool player_list_monitors(Text *lines, Error *error);

// Adds a line for each sound device that --audio can listen to. False when there is none.
bool player_list_sound_devices(Text *lines, Error *error);

// Adds a line for each MIDI input. False when there is none.
bool player_list_midi(Text *lines, Error *error);
