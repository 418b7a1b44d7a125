// OSC packets into messages, and messages into values.
#pragma once

#include "control/address.h"
#include "control/inbox.h"

// Borrows from its packet.
typedef struct {
    const char *address;
    const char *flaw; // why the arguments are of no use to any address; NULL when they are fine
    const char *text; // the one string; NULL when the arguments are numbers
    int count;
    double numbers[VALUE_MAX_NUMBERS]; // finite
} OscMessage;

typedef void OscHandler(void *context, const OscMessage *message);

// Hands over each message in order, at once, whatever a bundle's time tag says. A packet that is broken
// anywhere hands over none.
bool osc_unpack(Packet packet, OscHandler *handle, void *context, Error *error);

// Puts the arguments into `value`, which holds the row's present one, clamped to the row's range. `part` is
// the one number to change, or WHOLE_VALUE. Failure leaves the value as it was.
bool osc_value(const OscMessage *message, const ParamRow *row, int part, ParamValue *value, Error *error);
