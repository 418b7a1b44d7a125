#include "platform/desktop/file_dialog.h"

#include "platform/desktop/session_bus.h"

#include <ctype.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SERVICE "org.freedesktop.portal.Desktop"
#define REQUEST "org.freedesktop.portal.Request"

enum { POLL_MILLISECONDS = 100 };

struct FileDialog {
    atomic_int users; // the caller and the thread
    atomic_int state;
    char title[256], parent[32], folder[PATH_MAX], path[PATH_MAX];
    dbus_bool_t wants_folder;
};

// `value` is a switch, or with the signature "ay" a path.
static bool add_option(DBusMessageIter *options, const char *name, const char *signature, const void *value) {
    DBusMessageIter entry, variant, bytes;
    return dbus_message_iter_open_container(options, DBUS_TYPE_DICT_ENTRY, NULL, &entry) &&
           dbus_message_iter_append_basic(&entry, DBUS_TYPE_STRING, &name) &&
           dbus_message_iter_open_container(&entry, DBUS_TYPE_VARIANT, signature, &variant) &&
           (signature[0] == DBUS_TYPE_BOOLEAN
                ? dbus_message_iter_append_basic(&variant, DBUS_TYPE_BOOLEAN, value)
                : dbus_message_iter_open_container(&variant, DBUS_TYPE_ARRAY, "y", &bytes) &&
                      dbus_message_iter_append_fixed_array(&bytes, DBUS_TYPE_BYTE, &value,
                                                           (int)strlen(value) + 1) &&
                      dbus_message_iter_close_container(&variant, &bytes)) &&
           dbus_message_iter_close_container(&entry, &variant) &&
           dbus_message_iter_close_container(options, &entry);
}

// The reply, which names the request; or NULL.
static DBusMessage *call_open_file(DBusConnection *bus, const FileDialog *dialog) {
    DBusMessage *call = dbus_message_new_method_call(SERVICE, "/org/freedesktop/portal/desktop",
                                                     "org.freedesktop.portal.FileChooser", "OpenFile");
    if (!call)
        return NULL;
    const char *parent = dialog->parent;
    const char *title = dbus_validate_utf8(dialog->title, NULL) ? dialog->title : ""; // or libdbus aborts
    DBusMessageIter arguments, options;
    dbus_message_iter_init_append(call, &arguments);
    const bool ok = dbus_message_iter_append_basic(&arguments, DBUS_TYPE_STRING, &parent) &&
                    dbus_message_iter_append_basic(&arguments, DBUS_TYPE_STRING, &title) &&
                    dbus_message_iter_open_container(&arguments, DBUS_TYPE_ARRAY, "{sv}", &options) &&
                    add_option(&options, "directory", "b", &dialog->wants_folder) &&
                    (!dialog->folder[0] || add_option(&options, "current_folder", "ay", dialog->folder)) &&
                    dbus_message_iter_close_container(&arguments, &options);
    DBusMessage *reply =
        ok ? dbus_connection_send_with_reply_and_block(bus, call, DBUS_TIMEOUT_USE_DEFAULT, NULL) : NULL;
    dbus_message_unref(call);
    return reply;
}

static bool path_of_uri(char *path, const char *uri) {
    if (strncmp(uri, "file:///", strlen("file:///")) != 0)
        return false;
    int length = 0;
    for (uri += strlen("file://"); *uri && length + 1 < PATH_MAX; length++) {
        const bool is_escape =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        path[length] = (char)(is_escape ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        uri += is_escape ? 3 : 1;
    }
    path[length] = '\0';
    return !*uri;
}

// The first of the results' "uris", or NULL.
static const char *first_uri(DBusMessageIter *results) {
    DBusMessageIter entries, entry, variant, uris;
    for (dbus_message_iter_recurse(results, &entries); dbus_message_iter_get_arg_type(&entries);
         dbus_message_iter_next(&entries)) {
        const char *name = NULL, *uri = NULL;
        dbus_message_iter_recurse(&entries, &entry);
        dbus_message_iter_get_basic(&entry, &name);
        dbus_message_iter_next(&entry);
        dbus_message_iter_recurse(&entry, &variant);
        if (strcmp(name, "uris") != 0 || dbus_message_iter_get_arg_type(&variant) != DBUS_TYPE_ARRAY)
            continue;
        dbus_message_iter_recurse(&variant, &uris);
        if (dbus_message_iter_get_arg_type(&uris) == DBUS_TYPE_STRING)
            dbus_message_iter_get_basic(&uris, &uri);
        return uri;
    }
    return NULL;
}

static FileDialogState read_message(DBusMessage *message, const char *request, char *path) {
    if (dbus_message_is_signal(message, DBUS_INTERFACE_DBUS, "NameOwnerChanged"))
        return FILE_DIALOG_UNAVAILABLE;
    DBusMessageIter arguments;
    if (!dbus_message_is_signal(message, REQUEST, "Response") || !dbus_message_has_path(message, request) ||
        !dbus_message_has_signature(message, "ua{sv}") || !dbus_message_iter_init(message, &arguments))
        return FILE_DIALOG_OPEN;
    dbus_uint32_t response = 0;
    dbus_message_iter_get_basic(&arguments, &response);
    dbus_message_iter_next(&arguments);
    if (response != 0) // 2 is also what closing its window gives
        return FILE_DIALOG_CANCELED;
    const char *uri = first_uri(&arguments);
    return uri && path_of_uri(path, uri) ? FILE_DIALOG_CHOSEN : FILE_DIALOG_REMOTE;
}

static FileDialogState await_response(DBusConnection *bus, const char *request, FileDialog *dialog) {
    // Only now, since the call itself may have started the portal.
    dbus_bus_add_match(bus, "sender='" DBUS_SERVICE_DBUS "',member='NameOwnerChanged',arg0='" SERVICE "'",
                       NULL);
    FileDialogState state = FILE_DIALOG_OPEN;
    while (state == FILE_DIALOG_OPEN && dialog->users > 1) {
        DBusMessage *message = dbus_connection_pop_message(bus);
        if (message) {
            state = read_message(message, request, dialog->path);
            dbus_message_unref(message);
        } else if (!dbus_connection_read_write(bus, POLL_MILLISECONDS)) {
            state = FILE_DIALOG_UNAVAILABLE;
        }
    }
    return state;
}

// The portal closes the dialog of a connection that ends.
static void *ask(void *argument) {
    FileDialog *dialog = argument;
    DBusConnection *bus = session_bus_open();
    if (bus)
        dbus_bus_add_match(bus, "interface='" REQUEST "',member='Response'", NULL);
    DBusMessage *reply = bus ? call_open_file(bus, dialog) : NULL;
    const char *request = NULL;
    const bool is_open =
        reply && dbus_message_get_args(reply, NULL, DBUS_TYPE_OBJECT_PATH, &request, DBUS_TYPE_INVALID);
    dialog->state = (int)(is_open ? await_response(bus, request, dialog) : FILE_DIALOG_UNAVAILABLE);
    if (reply)
        dbus_message_unref(reply);
    session_bus_close(bus);
    file_dialog_close(dialog);
    return NULL;
}

// On a thread that nothing waits for, since even connecting to a stuck bus can block.
FileDialog *file_dialog_open(const FileDialogRequest *request) {
    FileDialog *dialog = calloc(1, sizeof *dialog);
    if (!dialog)
        return NULL;
    dialog->users = 2;
    dialog->wants_folder = request->wants_folder;
    snprintf(dialog->title, sizeof dialog->title, "%s", request->title);
    snprintf(dialog->folder, sizeof dialog->folder, "%s", request->folder);
    if (request->parent)
        snprintf(dialog->parent, sizeof dialog->parent, "x11:%lx", request->parent);
    pthread_t thread;
    if (pthread_create(&thread, NULL, ask, dialog) != 0) {
        free(dialog);
        return NULL;
    }
    pthread_detach(thread);
    return dialog;
}

FileDialogState file_dialog_state(const FileDialog *dialog) {
    return (FileDialogState)dialog->state;
}

const char *file_dialog_path(const FileDialog *dialog) {
    return dialog->path;
}

void file_dialog_close(FileDialog *dialog) {
    if (dialog && --dialog->users == 0)
        free(dialog);
}
