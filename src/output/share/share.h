// A preset and every file that it names, copied into a folder that works anywhere.
#pragma once

#include "base/progress.h"
#include "engine/preset.h"

typedef struct {
    Text copied;   // the path of each original, a line each
    Text warnings; // a line each
} ShareReport;

// Writes FOLDER/NAME.ini and FOLDER/files/; a NULL name is the folder's. The folder must be new or empty. It
// appears when it is whole, and has been seen to open with nothing from outside. The caller frees the
// report's texts.
bool share_write(const Preset *preset, const char *name, const char *folder, const Progress *progress,
                 ShareReport *report, Error *error);
