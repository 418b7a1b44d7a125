// Palettes for the look that is playing.
#include "player/edit/player_state.h"

#include "base/path.h"
#include "player/edit/color/palettes.h"
#include "player/edit/color/recolor.h"

static bool use(PlayerState *state, const Gradient *palette, bool spreads_evenly, Error *error) {
    Document *document = player_state_document(state);
    Params look = {0};
    const bool ok = params_copy(&look, &document->chosen, error) &&
                    recolor(&look, document->layer, palette, spreads_evenly, error) &&
                    document_merge(document, &document->chosen, &look, error);
    params_free(&look);
    return ok;
}

void player_state_use_palette(PlayerState *state, const Gradient *palette) {
    Error error;
    if (!use(state, palette, state->palette.spreads_evenly, &error))
        player_state_complain(state, &error);
}

void player_state_use_picture_palette(PlayerState *state, const char *path) {
    Gradient palette;
    Error error;
    if (palette_from_picture(path, &palette, &error) &&
        use(state, &palette, state->palette.spreads_evenly, &error))
        player_state_announce(state, "Took the colors of %s", path_name(path));
    else
        player_state_complain(state, &error);
}

bool player_state_use_hex_codes(PlayerState *state, const char *text) {
    Gradient palette;
    Error error;
    const bool ok = palette_from_hex_codes(text, &palette, &error) && use(state, &palette, true, &error);
    if (ok)
        player_state_announce(state, "Took %d colors", palette.count);
    else
        player_state_complain(state, &error);
    return ok;
}
