#include "cli/command.h"

#include "engine/overlay.h"
#include "output/preflight.h"

#include <string.h>
#include <sys/stat.h>

void command_warn(const Text *warnings) {
    for (const char *line = text_string(warnings); *line; line += strcspn(line, "\n") + 1)
        fprintf(stderr, "noisescape: warning: %.*s\n", (int)strcspn(line, "\n"), line);
}

bool command_open_preset(Preset *preset, const char *source, const Arguments *arguments, Error *error) {
    if (!preset_open(preset, source, error) || !command_adjust_preset(preset, arguments, error))
        return false;
    command_warn_of_no_effect(preset, arguments, false);
    return true;
}

void command_warn_of_no_effect(const Preset *preset, const Arguments *arguments, bool is_export) {
    Text warnings = {0};
    params_warn_of_no_effect(&preset->params, preset->name, arguments->assignments.items,
                             arguments->assignments.count, is_export, &warnings);
    if (!arguments->quiet)
        command_warn(&warnings);
    text_free(&warnings);
}

bool command_adjust_preset(Preset *preset, const Arguments *arguments, Error *error) {
    Text warnings = {0};
    bool ok = true;
    for (int i = 0; ok && i < arguments->overlays.count; i++)
        ok = overlay_add(&preset->params, arguments->overlays.items[i], &warnings, error) ||
             FAIL_WITHIN(error, "--over: ");
    for (int i = 0; ok && i < arguments->assignments.count; i++)
        ok = params_assign(&preset->params, arguments->assignments.items[i], error) ||
             FAIL_WITHIN(error, "--set: ");
    ok = ok && preset_check(preset, &warnings, error);
    const PresetCredit credit = preset_credit(&preset->params);
    if (ok && !arguments->quiet && credit.text[0])
        fprintf(stderr, "noisescape: %s\n", credit.text);
    if (ok && !arguments->quiet)
        command_warn(&warnings);
    text_free(&warnings);
    return ok;
}

bool command_is_pipe(const char *source) {
    struct stat status;
    return stat(source, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

// A picture that carries no preset does not open as one.
static bool add_overlay_files(InputFiles *inputs, const char *source, Error *error) {
    Preset preset = {0};
    Error not_a_preset;
    const bool is_open = !command_is_pipe(source) && preset_open(&preset, source, &not_a_preset);
    const bool ok = input_files_add(inputs, is_open ? preset.path : source, "the file of --over", error) &&
                    (!is_open || input_files_add_preset(inputs, &preset, error));
    preset_free(&preset);
    return ok;
}

bool command_add_overlay_files(InputFiles *inputs, const Arguments *arguments, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < arguments->overlays.count; i++)
        ok = add_overlay_files(inputs, arguments->overlays.items[i], error);
    return ok;
}

ns_renderer *command_create_renderer(const Arguments *arguments, Error *error) {
    return ns_renderer_create(
        &(ns_renderer_options){.path = (ns_path)arguments->path, .gpu = arguments->gpu, .gl = arguments->gl},
        error);
}

bool render_scope_open(RenderScope *scope, const Arguments *arguments, Error *error) {
    scope->is_quiet = arguments->quiet;
    scope->handle = command_create_renderer(arguments, error);
    if (scope->handle && api_enter(scope->handle, NULL, error))
        scope->renderer = scope->handle->renderer;
    return scope->renderer != NULL;
}

void render_scope_close(RenderScope *scope) {
    if (scope->renderer && !scope->is_quiet)
        command_warn(&renderer_runner(scope->renderer)->warnings);
    if (scope->renderer)
        api_leave(scope->handle);
    ns_renderer_destroy(scope->handle);
    *scope = (RenderScope){0};
}

bool command_add_progress_file(InputFiles *inputs, const Arguments *arguments, Error *error) {
    const char *log = arguments->progress;
    return !log || (preflight_name(&(Preflight){.inputs = inputs}, log, error) &&
                    input_files_add(inputs, log, "the file of --progress", error));
}
