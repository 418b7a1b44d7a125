// One file a command. main.c reads the arguments, and prints the error that a command leaves.
#pragma once

#include "cli/arguments.h"
#include "engine/preset.h"
#include "engine/renderer.h"
#include "gpu/headless.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } Status;

typedef struct {
    const char *name, *usage, *summary;
    const char *options; // see arguments_parse()
    int least_presets, most_presets;
    Status (*run)(const Arguments *arguments, Error *error); // leaves the message empty if it has spoken
} Command;

extern const Command PLAY_COMMAND, RENDER_COMMAND, EXPORT_COMMAND, SAMPLE_COMMAND, PRESETS_COMMAND,
    PARAMS_COMMAND, SHOW_COMMAND, CHECK_COMMAND, INFO_COMMAND;

// Sets the message, for `return USAGE(error, ...)`.
#define USAGE(...) (error_set(__VA_ARGS__), STATUS_USAGE)

static inline Status status_of(bool ok) {
    return ok ? STATUS_DONE : STATUS_FAILED;
}

// Prints each line, which ends with a newline, as a warning.
void command_warn(const Text *warnings);

// Opens a preset, or the defaults for NULL, and applies --set. The preset needs freeing after a failure too.
bool command_open_preset(Preset *preset, const char *source, const Arguments *arguments, Error *error);

// A renderer in a context of its own. Zero is closed.
typedef struct {
    Headless *context;
    Renderer *renderer;
} Studio;

// The studio needs closing after a failure too.
bool studio_open(Studio *studio, const Arguments *arguments, Error *error);
void studio_close(Studio *studio);
