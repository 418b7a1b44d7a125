// One file a command. main.c reads the arguments, and prints the error that a command leaves.
#pragma once

#include "api/handles.h"
#include "cli/arguments.h"
#include "engine/input_files.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE } Status;

typedef struct {
    const char *name, *usage, *summary;
    const char *options; // see arguments_parse()
    int least_presets, most_presets;
    Status (*run)(const Arguments *arguments, Error *error); // leaves the message empty if it has spoken
} Command;

// Sets the message, for `return USAGE(error, ...)`.
#define USAGE(...) (error_set(__VA_ARGS__), STATUS_USAGE)

static inline Status status_of(bool ok) {
    return ok ? STATUS_DONE : STATUS_FAILED;
}

// Prints each line, which ends with a newline, as a warning.
void command_warn(const Text *warnings);

// Opens a preset, or the defaults for NULL, and applies --over and --set. The preset needs freeing after a
// failure too.
bool command_open_preset(Preset *preset, const char *source, const Arguments *arguments, Error *error);

// Applies each --over and then each --set to an open preset, checks it, and prints its warnings.
bool command_adjust_preset(Preset *preset, const Arguments *arguments, Error *error);

// Warns of each --set whose key has no effect. command_open_preset() does so for a picture.
void command_warn_of_no_effect(const Preset *preset, const Arguments *arguments, bool is_export);

// Or a device: what can be read only once.
bool command_is_pipe(const char *source);

// Adds the file of each --over, and those that it names, even in keys that it has left behind.
bool command_add_overlay_files(InputFiles *inputs, const Arguments *arguments, Error *error);

// Lines are added to the file of --progress, so it may be neither an input nor an output.
bool command_add_progress_file(InputFiles *inputs, const Arguments *arguments, Error *error);

ns_renderer *command_create_renderer(const Arguments *arguments, Error *error);

// The inside of a renderer, with its context current, for what the public API does not offer. Zero is closed.
typedef struct {
    ns_renderer *handle;
    Renderer *renderer;
    bool is_quiet;
} RenderScope;

// The scope needs closing after a failure too.
bool render_scope_open(RenderScope *scope, const Arguments *arguments, Error *error);
void render_scope_close(RenderScope *scope);
