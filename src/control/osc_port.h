// A UDP socket, and a thread that empties it: a full socket would drop the newest packets.
#pragma once

#include "control/inbox.h"

typedef struct OscPort OscPort;

// `place` is "PORT", on 127.0.0.1, or "HOST:PORT". Port 0 takes a free one. The inbox is borrowed.
OscPort *osc_port_open(const char *place, Inbox *inbox, Error *error);

// Accepts NULL.
void osc_port_close(OscPort *port);

// Where it listens, as "127.0.0.1:9000".
const char *osc_port_name(const OscPort *port);
