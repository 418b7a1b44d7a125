// What each OSC address does.
#include "player/edit/remote_parts.h"

#include "control/osc.h"

#include <string.h>

// A button sends 1 when it is pressed and 0 when it is let go.
static bool step(Remote *remote, const OscMessage *message, Action action, Error *error) {
    if (message->text || message->count > 1)
        return FAIL(error, "expected nothing, or one number");
    if (message->count == 0 || message->numbers[0] != 0)
        remote_act(remote, action);
    return true;
}

static bool set_paused(Remote *remote, const OscMessage *message, Error *error) {
    static const ParamRow SWITCH = {.type = PARAM_SWITCH};
    ParamValue paused = {.count = 1, .numbers = {!remote->deck->paused}};
    if ((message->text || message->count) && !osc_value(message, &SWITCH, WHOLE_VALUE, &paused, error))
        return false;
    if ((paused.numbers[0] != 0) != remote->deck->paused)
        remote_act(remote, ACTION_PAUSE);
    return true;
}

static bool pick_preset(Remote *remote, const OscMessage *message, Error *error) {
    if (message->text)
        return remote_open(remote, message->text, error);
    return message->count == 1 ? remote_switch(remote, message->numbers[0], error)
                               : FAIL(error, "expected a name, or a place in the playlist");
}

static bool obey(Remote *remote, const OscMessage *message, Error *error) {
    const char *name = message->address + 1;
    if (message->flaw)
        return FAIL(error, "%s", message->flaw);
    if (strcmp(name, "next") == 0)
        return step(remote, message, ACTION_NEXT, error);
    if (strcmp(name, "previous") == 0)
        return step(remote, message, ACTION_PREVIOUS, error);
    if (strcmp(name, "pause") == 0)
        return set_paused(remote, message, error);
    if (strcmp(name, "preset") == 0)
        return pick_preset(remote, message, error);

    const Params *live = &deck_document(remote->deck)->live;
    Address address;
    return address_find(live, name, &address, error) &&
           osc_value(message, live->items[address.index].row, address.part,
                     remote_value(remote, address.index), error);
}

static void take_message(void *remote, const OscMessage *message) {
    Error error;
    if (obey(remote, message, &error))
        return;
    error_prefix(&error, "OSC %.100s: ", message->address);
    remote_complain(remote, &error);
}

void remote_take_osc(Remote *remote, Packet packet) {
    Error error;
    if (osc_unpack(packet, take_message, remote, &error))
        return;
    error_prefix(&error, "OSC: ");
    remote_complain(remote, &error);
}
