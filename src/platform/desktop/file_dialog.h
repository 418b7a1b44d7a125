// The desktop's own dialog for choosing a file, through org.freedesktop.portal.FileChooser.
#pragma once

#include <stdbool.h>

typedef struct FileDialog FileDialog;

typedef struct {
    const char *title;
    const char *folder;   // to start in; may be empty
    unsigned long parent; // an X window that it stays above, or zero
    bool wants_folder;
} FileDialogRequest;

typedef enum {
    FILE_DIALOG_OPEN,
    FILE_DIALOG_CHOSEN,
    FILE_DIALOG_CANCELED,
    FILE_DIALOG_REMOTE,      // what was chosen has no path on this machine
    FILE_DIALOG_UNAVAILABLE, // there is no bus or no portal, or it has gone
} FileDialogState;

// Returns at once. NULL if there is no memory or no thread for it.
FileDialog *file_dialog_open(const FileDialogRequest *request);

FileDialogState file_dialog_state(const FileDialog *dialog);
const char *file_dialog_path(const FileDialog *dialog); // absolute, once it is chosen

// Also takes it off the screen. Accepts NULL.
void file_dialog_close(FileDialog *dialog);
