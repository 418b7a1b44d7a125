#include "cli/command.h"

#include <string.h>

void command_warn(const Text *warnings) {
    for (const char *line = text_string(warnings); *line; line += strcspn(line, "\n") + 1)
        fprintf(stderr, "noisescape: warning: %.*s\n", (int)strcspn(line, "\n"), line);
}

bool command_open_preset(Preset *preset, const char *source, const Arguments *arguments, Error *error) {
    if (!preset_open(preset, source, error))
        return false;
    for (int i = 0; i < arguments->assignments.count; i++) {
        if (!params_assign(&preset->params, arguments->assignments.items[i], error)) {
            error_prefix(error, "--set: ");
            return false;
        }
    }
    Text warnings = {0};
    const bool ok = preset_check(preset, &warnings, error);
    if (ok && !arguments->quiet)
        command_warn(&warnings);
    text_free(&warnings);
    return ok;
}

bool studio_open(Studio *studio, const Arguments *arguments, Error *error) {
    studio->context = headless_create(error);
    studio->renderer = studio->context ? renderer_create(arguments->path, error) : NULL;
    return studio->renderer != NULL;
}

void studio_close(Studio *studio) {
    renderer_destroy(studio->renderer);
    headless_destroy(studio->context);
    *studio = (Studio){0};
}
