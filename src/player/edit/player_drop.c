// Bringing files into the look that is playing.
#include "player/edit/player_state.h"

#include "base/basics.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/overlay.h"
#include "engine/picture_preset.h"
#include "model/camera_motion.h"
#include "player/edit/document_layers.h"
#include "scenes/shader/shader.h"

#include <string.h>

#define BAND_PRESET "mobius" // for a model that is dropped on a look where nobody can walk

void player_state_add_layers(PlayerState *state, const char *source) {
    Document *document = player_state_document(state);
    Text warnings = {0};
    Error error;
    if (!document_add_layers(document, source, &warnings, &error)) {
        player_state_complain(state, &error);
    } else if (warnings.length) {
        player_state_announce(state, "Added layer%d; %.*s", document->layer + 1,
                              (int)strcspn(warnings.data, "\n"), warnings.data);
        state->toast.until += LONG_TOAST_SECONDS - TOAST_SECONDS;
    } else {
        player_state_announce(state, "Added %s as layer%d", path_name(source), document->layer + 1);
    }
    text_free(&warnings);
}

// The key's index in the selected layer, or else in the top one whose scene has it; or -1.
static int find_in_layers(const Document *document, ParamKey key) {
    const Params *live = &document->live;
    int index = params_index_at(live, key, document->layer);
    for (int layer = params_layer_count(live); !params_belongs(live, index);) {
        if (layer-- == 0)
            return -1;
        index = params_index_at(live, key, layer);
    }
    return index;
}

// They are off by default only so that stored looks stay as they were.
static bool switch_on_for_model(Params *params, int layer, Error *error) {
    const ParamKey keys[] = {KEY(walker, physics), KEY(walker, plant_feet), KEY(walker, toon_shadows),
                             KEY(follow, keep_in_sight)};
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(keys); i++) {
        const int index = params_index_at(params, keys[i], layer);
        ok = !params_belongs(params, index) || params_set_text(params, index, span_of("on"), error);
    }
    return ok;
}

static bool follow_camera(Params *params, int layer, Error *error) {
    return params_set_text(params, params_index_at(params, KEY(camera, mode), layer), span_of("follow"),
                           error);
}

// On a land, a walker would be a speck to any other camera.
static bool bring_onto_land(Params *params, int layer, Error *error) {
    const int walkers = params_index_at(params, KEY(terrain, walkers), layer);
    return !params_belongs(params, walkers) || !value_is_zero(&params->items[walkers].value) ||
           (params_set_text(params, walkers, span_of("on"), error) && follow_camera(params, layer, error));
}

// A file that will not load is refused here, so that it is never saved, and never holds up other edits.
static bool set_file(Document *document, ParamKey key, const char *path, Error *error) {
    const int index = find_in_layers(document, key);
    Params trial = {0};
    const bool ok =
        (index >= 0 || FAIL(error, "%s: play a preset of the band scene first", path)) &&
        params_copy(&trial, &document->live, error) && params_set_text(&trial, index, span_of(path), error) &&
        (key != KEY(walker, model) || switch_on_for_model(&trial, trial.items[index].layer, error)) &&
        (key == KEY(image, file) || bring_onto_land(&trial, trial.items[index].layer, error)) &&
        (key != KEY(follow, motion) || follow_camera(&trial, trial.items[index].layer, error)) &&
        preset_check_params(&trial, &(int){0}, NULL, error) &&
        document_merge(document, &document->live, &trial, error);
    params_free(&trial);
    return ok;
}

static void announce_file(PlayerState *state, ParamKey key, const char *path) {
    const Document *document = player_state_document(state);
    player_state_announce(state, "%s = %s", document->live.items[find_in_layers(document, key)].key,
                          path_name(path));
}

static void drop_on_walker(PlayerState *state, ParamKey key, const char *path) {
    const int place = state->presets.current;
    Error error;
    if (!(find_in_layers(player_state_document(state), key) >= 0 ||
          open_presets_add(&state->presets, BAND_PRESET, &error)) ||
        !set_file(player_state_document(state), key, path, &error)) {
        state->presets.current = place;
        player_state_complain(state, &error);
        return;
    }
    if (state->presets.current != place)
        player_state_switch(state, state->presets.current);
    announce_file(state, key, path);
}

static void drop_picture(PlayerState *state, const char *path) {
    Document *document = player_state_document(state);
    const int index = params_index_at(&document->live, KEY(image, file), document->layer);
    const bool is_awaited =
        params_belongs(&document->live, index) && !document->live.items[index].value.path[0];
    Error error;
    if (!is_awaited)
        player_state_add_layers(state, path);
    else if (set_file(document, KEY(image, file), path, &error))
        announce_file(state, KEY(image, file), path);
    else
        player_state_complain(state, &error);
}

// ffmpeg reads too many formats to list, but none of them is text, as presets and shaders are.
static bool may_be_sound(const char *path) {
    Error ignored;
    FILE *file = !is_picture_name(path) && !ends_with(path, ".ini") && !is_shader_name(path) &&
                         file_check_regular(path, &ignored)
                     ? fopen(path, "rbe")
                     : NULL;
    if (!file)
        return false;
    char start[4096];
    const size_t length = fread(start, 1, sizeof start, file);
    fclose(file);
    return memchr(start, 0, length) != NULL;
}

static bool is_camera_motion(const char *path) {
    CameraMotion motion;
    Error ignored; // it is then tried as a model's
    const bool is_camera = camera_motion_load(&motion, path, &ignored) && !motion.moves_bones;
    camera_motion_free(&motion);
    return is_camera;
}

void player_state_drop(PlayerState *state, const char *path) {
    const bool is_picture = is_picture_name(path) || is_other_picture_name(path);
    if (is_picture && state->shows_panel && state->palette.awaits_picture)
        player_state_use_picture_palette(state, path);
    else if (ends_with(path, ".vmd"))
        drop_on_walker(state, is_camera_motion(path) ? KEY(follow, motion) : KEY(walker, motion), path);
    else if (ends_with(path, ".pmx") || ends_with(path, ".pmd"))
        drop_on_walker(state, KEY(walker, model), path);
    else if (is_plain_picture(path))
        drop_picture(state, path);
    else if (may_be_sound(path))
        player_state_drop_sound(state, path);
    else
        player_state_open(state, path);
}
