// The user's D-Bus session.
#pragma once

#include <dbus/dbus.h>

// A private connection, or NULL where no bus runs. It can block for as long as a bus is stuck.
DBusConnection *session_bus_open(void);

// Accepts NULL.
void session_bus_close(DBusConnection *bus);
