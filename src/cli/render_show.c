// `render` of a playlist.
#include "cli/render.h"
#include "engine/show.h"

#include <stdlib.h>
#include <string.h>

// A broken preset is reported and skipped, as in the player.
static bool gather(const Arguments *arguments, Params *looks, int *count, Error *error) {
    Text sources = {0};
    const bool ok = playlist_expand(arguments->presets.items, arguments->presets.count, &sources, error);
    for (const char *source = sources.data; ok && source < sources.data + sources.length;
         source += strlen(source) + 1) {
        Preset preset = {0};
        if (command_open_preset(&preset, source, arguments, error) &&
            params_copy(&looks[*count], &preset.params, error))
            ++*count;
        else
            fprintf(stderr, "noisescape: skipped: %s\n", error->message);
        preset_free(&preset);
    }
    text_free(&sources);
    return ok && (*count > 0 || FAIL(error, "no preset of the playlist could be opened"));
}

Status render_show(const Arguments *arguments, Error *error) {
    Params *looks = calloc(PLAYLIST_MAX_PRESETS, sizeof *looks);
    Show show = {looks, arguments_schedule(arguments)};
    Status status = STATUS_FAILED;
    if ((looks || FAIL_MEMORY(error)) && gather(arguments, looks, &show.schedule.count, error)) {
        MediaRequest request = render_request(arguments);
        request.show = &show;
        status = render_media(&request, looks, arguments, error);
    }
    for (int i = 0; i < show.schedule.count; i++)
        params_free(&looks[i]);
    free(looks);
    return status;
}
