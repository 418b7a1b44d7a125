#include "control/midi_ports.h"

#include <jack/jack.h>
#include <pthread.h>
#include <rtmidi_c.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLIENT "noisescape"

enum { MOST_PORTS = 64, NAME_SIZE = 320, QUEUE_LENGTH = 16 };
enum { ALSA, JACK, SYSTEM_COUNT };

typedef struct {
    char name[NAME_SIZE];
    int system;
    RtMidiInPtr input; // NULL unless it is connected
} Port;

typedef struct {
    Port items[MOST_PORTS];
    int count;
} PortList;

struct MidiPorts {
    const char *wanted;
    Inbox *inbox;
    RtMidiInPtr systems[SYSTEM_COUNT]; // for listing; NULL where the system is missing
    PortList known;
};

static void say_nothing(const char *message) {
    (void)message;
}

// RtMidi prints when a system is missing, so it is only given those that answer.
static bool system_runs(int system) {
    if (system == ALSA)
        return access("/dev/snd/seq", R_OK | W_OK) == 0;
    jack_set_error_function(say_nothing);
    jack_set_info_function(say_nothing);
    jack_client_t *client = jack_client_open(CLIENT, JackNoStartServer, NULL);
    if (client)
        jack_client_close(client);
    return client != NULL;
}

static RtMidiInPtr create_input(int system) {
    RtMidiInPtr input =
        rtmidi_in_create(system == ALSA ? RTMIDI_API_LINUX_ALSA : RTMIDI_API_UNIX_JACK, CLIENT, QUEUE_LENGTH);
    if (input->ok)
        return input;
    rtmidi_in_free(input);
    return NULL;
}

static void open_systems(MidiPorts *ports) {
    for (int system = 0; system < SYSTEM_COUNT; system++)
        ports->systems[system] = system_runs(system) ? create_input(system) : NULL;
}

// A handle holds an RtMidi object and the record of its callback. rtmidi_in_free() frees the record before
// the object's thread has ended, so a message at that moment crashes; on JACK, even after closing the port.
// So the port's handle trades objects with the one that lists ports, and takes over its job: the listening
// object is freed now, and its record only later.
static void disconnect(MidiPorts *ports, const Port *port) {
    RtMidiInPtr lister = ports->systems[port->system];
    void *listening = port->input->ptr;
    port->input->ptr = lister->ptr;
    lister->ptr = listening;
    rtmidi_in_free(lister);
    ports->systems[port->system] = port->input;
}

static void close_all(MidiPorts *ports) {
    for (int i = 0; i < ports->known.count; i++)
        if (ports->known.items[i].input)
            disconnect(ports, &ports->known.items[i]);
    for (int system = 0; system < SYSTEM_COUNT; system++)
        if (ports->systems[system])
            rtmidi_in_free(ports->systems[system]);
}

static bool read_name(RtMidiInPtr input, unsigned number, char *name) {
    name[0] = '\0';
    return rtmidi_get_port_name(input, number, name, &(int){NAME_SIZE}) > 0;
}

// JACK mirrors ALSA's ports under these names, and each message would count twice.
static bool is_mirror(const MidiPorts *ports, const Port *port) {
    return port->system == JACK && ports->systems[ALSA] &&
           (starts_with(port->name, "a2j:") || starts_with(port->name, "Midi-Bridge:"));
}

static void find_present(const MidiPorts *ports, PortList *list) {
    list->count = 0;
    for (int system = 0; system < SYSTEM_COUNT; system++) {
        const unsigned count = ports->systems[system] ? rtmidi_get_port_count(ports->systems[system]) : 0;
        for (unsigned i = 0; i < count && i < MOST_PORTS && list->count < MOST_PORTS; i++) {
            Port *port = &list->items[list->count];
            *port = (Port){.system = system};
            list->count += read_name(ports->systems[system], i, port->name) && !is_mirror(ports, port);
        }
    }
}

static bool is_wanted(const MidiPorts *ports, const Port *port) {
    return strcmp(ports->wanted, "all") == 0 || strcasestr(port->name, ports->wanted);
}

static bool describe(const MidiPorts *ports, Text *lines, Error *error) {
    PortList present;
    find_present(ports, &present);
    for (int i = 0; i < present.count; i++)
        text_format(lines, "  %s\n", present.items[i].name);
    const bool has_system = ports->systems[ALSA] || ports->systems[JACK];
    return present.count > 0 ||
           FAIL(error, "%s", has_system ? "nothing is plugged in" : "neither ALSA's sequencer nor JACK runs");
}

bool midi_ports_list(Text *lines, Error *error) {
    MidiPorts ports = {0};
    open_systems(&ports);
    const bool ok = describe(&ports, lines, error);
    close_all(&ports);
    return ok;
}

static bool check_wanted(const MidiPorts *ports, Error *error) {
    Text lines = {0};
    const bool has_ports = describe(ports, &lines, error);
    const bool ok = strcmp(ports->wanted, "all") == 0 || strcasestr(text_string(&lines), ports->wanted);
    if (has_ports)
        error_set(error, "these are present:\n%.*s", (int)lines.length - 1, text_string(&lines));
    error_prefix(error, "--midi: there is no controller '%.60s'; ", ports->wanted);
    text_free(&lines);
    return ok;
}

MidiPorts *midi_ports_open(const char *wanted, Inbox *inbox, Error *error) {
    MidiPorts *ports = calloc(1, sizeof *ports);
    if (ports) {
        ports->wanted = wanted;
        ports->inbox = inbox;
        open_systems(ports);
    }
    if (ports ? check_wanted(ports, error) : FAIL_MEMORY(error))
        return ports;
    midi_ports_close(ports);
    return NULL;
}

void midi_ports_close(MidiPorts *ports) {
    if (ports)
        close_all(ports);
    free(ports);
}

// JACK ends its thread by canceling it at any instruction, which must not leave a lock held.
static void hear(double seconds, const unsigned char *bytes, size_t size, void *inbox) {
    (void)seconds;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    if (size > 0)
        inbox_post(inbox, (Packet){PACKET_MIDI, bytes, size});
    pthread_setcancelstate(cancel_state, NULL);
}

// Ports are opened by number, and the numbers may have moved since the list was made.
static RtMidiInPtr connect_to(const Port *port, Inbox *inbox) {
    RtMidiInPtr input = create_input(port->system);
    if (!input)
        return NULL;
    rtmidi_in_set_callback(input, hear, inbox);
    char name[NAME_SIZE];
    for (unsigned i = 0; i < MOST_PORTS && i < rtmidi_get_port_count(input); i++) {
        if (!read_name(input, i, name) || strcmp(name, port->name) != 0)
            continue;
        rtmidi_open_port(input, i, "in");
        if (input->ok)
            return input;
    }
    rtmidi_in_free(input);
    return NULL;
}

static Port *find(PortList *list, const Port *port) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i].system == port->system && strcmp(list->items[i].name, port->name) == 0)
            return &list->items[i];
    return NULL;
}

void midi_ports_scan(MidiPorts *ports, Text *news) {
    PortList present;
    find_present(ports, &present);
    for (const Port *old = ports->known.items; old < ports->known.items + ports->known.count; old++) {
        Port *same = find(&present, old);
        if (same && old->input) {
            same->input = old->input;
        } else if (old->input) {
            disconnect(ports, old);
            text_format(news, "MIDI: %s has gone, and will work again when it is back\n", old->name);
        }
    }
    for (Port *port = present.items; port < present.items + present.count; port++) {
        if (find(&ports->known, port) || !is_wanted(ports, port))
            continue;
        port->input = connect_to(port, ports->inbox);
        text_format(news, "MIDI: %s %s\n", port->input ? "listening to" : "cannot open", port->name);
    }
    ports->known = present;
}

int midi_ports_connected(const MidiPorts *ports) {
    int count = 0;
    for (int i = 0; i < ports->known.count; i++)
        count += ports->known.items[i].input != NULL;
    return count;
}
