#include "cli/command.h"

bool command_open_preset(Preset *preset, const char *source, const Arguments *arguments, Error *error) {
    if (!preset_open(preset, source, error))
        return false;
    for (int i = 0; i < arguments->assignments.count; i++) {
        if (!params_assign(&preset->params, arguments->assignments.items[i], error)) {
            error_prefix(error, "--set: ");
            return false;
        }
    }
    return preset_check(preset, error);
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
