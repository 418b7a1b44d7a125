// Closes the controller named by its argument while the thread that hears it is held up in a message.
// Succeeds if that thread was allowed to finish.
#include "control/midi_ports.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static atomic_bool has_begun, has_finished;

static void dawdle(void) {
    has_begun = true;
    usleep(300000);
    has_finished = true;
}

int main(int argc, char **argv) {
    Error error;
    Inbox *inbox = inbox_create(dawdle, &error);
    MidiPorts *ports = inbox ? midi_ports_open(argv[argc - 1], inbox, &error) : NULL;
    if (!ports) {
        fprintf(stderr, "%s\n", error.message);
        inbox_destroy(inbox);
        return 1;
    }
    Text news = {0};
    midi_ports_scan(ports, &news);
    text_free(&news);
    while (!has_begun)
        usleep(1000);
    midi_ports_close(ports);
    inbox_destroy(inbox);
    return has_finished ? 0 : 2;
}
