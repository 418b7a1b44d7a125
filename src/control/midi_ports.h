// The MIDI inputs of ALSA and JACK, followed as they come and go.
#pragma once

#include "base/text.h"
#include "control/inbox.h"

typedef struct MidiPorts MidiPorts;

// `wanted` is "all", or a part of a port's name in any letter case, which must then be present. Both it and
// the inbox are borrowed. Nothing is heard until the first scan.
MidiPorts *midi_ports_open(const char *wanted, Inbox *inbox, Error *error);

// Accepts NULL.
void midi_ports_close(MidiPorts *ports);

// For calling a few times a second. Connects the wanted ports that have come, lets go of those that have
// gone, and adds a line to `news` for each.
void midi_ports_scan(MidiPorts *ports, Text *news);

int midi_ports_connected(const MidiPorts *ports);

// Adds an indented line for each port that is present. False, with the reason, when there is none.
bool midi_ports_list(Text *lines, Error *error);
