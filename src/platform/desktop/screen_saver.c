#include "platform/desktop/screen_saver.h"

#include "platform/desktop/session_bus.h"

#include <dlfcn.h>
#include <pthread.h>

#define SERVICE "org.freedesktop.ScreenSaver"

// The answer is not needed: an inhibition ends with the connection that asked for it.
static void send_inhibit(DBusConnection *bus) {
    const char *application = "noisescape", *reason = "Playing as a kiosk";
    DBusMessage *call =
        dbus_message_new_method_call(SERVICE, "/org/freedesktop/ScreenSaver", SERVICE, "Inhibit");
    if (!call)
        return;
    dbus_message_set_auto_start(call, FALSE);
    if (dbus_message_append_args(call, DBUS_TYPE_STRING, &application, DBUS_TYPE_STRING, &reason,
                                 DBUS_TYPE_INVALID))
        dbus_connection_send(bus, call, NULL);
    dbus_message_unref(call);
}

static DBusHandlerResult on_message(DBusConnection *bus, DBusMessage *message, void *unused) {
    (void)unused;
    if (dbus_message_is_signal(message, DBUS_INTERFACE_DBUS, "NameOwnerChanged"))
        send_inhibit(bus);
    return DBUS_HANDLER_RESULT_NOT_YET_HANDLED;
}

static void *keep_inhibiting(void *unused) {
    DBusConnection *bus = session_bus_open();
    if (!bus)
        return unused;
    if (dbus_connection_add_filter(bus, on_message, NULL, NULL)) {
        dbus_bus_add_match(bus, "sender='" DBUS_SERVICE_DBUS "',member='NameOwnerChanged',arg0='" SERVICE "'",
                           NULL);
        send_inhibit(bus);
        while (dbus_connection_read_write_dispatch(bus, -1))
            continue;
    }
    session_bus_close(bus);
    return unused;
}

// On a thread that nothing waits for, since even connecting to a stuck bus can block.
void screen_saver_inhibit(void) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_inhibiting, NULL) == 0)
        pthread_detach(thread);
}

// GLFW 3.4 loads Xlib with RTLD_LOCAL, so the symbol is looked up by way of the library.
void screen_saver_reset(void) {
    void *(*get_display)(void) = NULL;
    *(void **)&get_display = dlsym(RTLD_DEFAULT, "glfwGetX11Display"); // a GLFW without X11 lacks it
    void *x11_display = get_display ? get_display() : NULL;
    void *xlib = x11_display ? dlopen("libX11.so.6", RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!xlib)
        return;
    int (*reset)(void *display) = NULL;
    *(void **)&reset = dlsym(xlib, "XResetScreenSaver");
    reset(x11_display);
    dlclose(xlib);
}
