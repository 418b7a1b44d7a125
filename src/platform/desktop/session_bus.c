#include "platform/desktop/session_bus.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Only a bus's socket is opened. dbus_bus_get(), or an address of another kind, can launch a program.
static DBusConnection *open_socket(void) {
    const char *addresses = getenv("DBUS_SESSION_BUS_ADDRESS"), *runtime = getenv("XDG_RUNTIME_DIR");
    char address[1024] = "";
    if (addresses && addresses[0]) {
        snprintf(address, sizeof address, "%.*s", (int)strcspn(addresses, ";"), addresses);
    } else if (runtime) {
        char *folder = dbus_address_escape_value(runtime);
        snprintf(address, sizeof address, "unix:path=%s/bus", folder ? folder : "");
        dbus_free(folder);
    }
    return strncmp(address, "unix:", strlen("unix:")) == 0 ? dbus_connection_open_private(address, NULL)
                                                           : NULL;
}

DBusConnection *session_bus_open(void) {
    DBusConnection *bus = open_socket();
    if (bus && dbus_bus_register(bus, NULL))
        return bus;
    session_bus_close(bus);
    return NULL;
}

void session_bus_close(DBusConnection *bus) {
    if (!bus)
        return;
    dbus_connection_close(bus);
    dbus_connection_unref(bus);
}
