#include "player/edit/document.h"

#include "base/basics.h"
#include "base/path.h"
#include "engine/clock.h"
#include "engine/overlay.h"
#include "params/dynamic_rows.h"
#include "params/layer_rows.h"
#include "params/waves.h"
#include "player/edit/shader_inputs.h"
#include "scenes/scene_list.h"
#include "view/camera.h"

#include <stdio.h>
#include <stdlib.h>

bool open_options_apply(const OpenOptions *open_options, Params *params, Text *warnings, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < open_options->overlay_count; i++)
        ok =
            overlay_add(params, open_options->overlays[i], warnings, error) || FAIL_WITHIN(error, "--over: ");
    for (int i = 0; ok && i < open_options->assignment_count; i++)
        ok = params_assign(params, open_options->assignments[i], error);
    return ok;
}

// The lowest layer with a camera, or else the lowest in use.
static int first_selection(const Params *params) {
    int lowest = 0;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        if (camera_applies(&view))
            return layer;
        lowest = layer_is_used(params, lowest) || !layer_is_used(params, layer) ? lowest : layer;
    }
    return lowest;
}

static bool fill(Document *document, const char *source, const OpenOptions *open_options, Error *error) {
    const Preset *preset = &document->preset;
    if (!preset_open(&document->preset, source, error) ||
        !params_copy(&document->live, &preset->params, error) ||
        !open_options_apply(open_options, &document->live, &document->overlay_warnings, error))
        return false;
    document->seconds = open_options->seconds;
    document->has_system_clock = open_options->has_system_clock;
    document->layer = first_selection(&document->live);
    document->seen = document->read = UINT64_MAX; // like no real stamp, so the first watch looks again

    Error homeless; // a built-in plays without a user folder, and saving it says what is missing
    if (!preset->path[0] && !preset_user_path(document->path, preset->name, &homeless))
        document->path[0] = '\0';
    return (!preset->path[0] || path_format(document->path, error, "%s", preset->path)) &&
           params_copy(&document->chosen, &document->live, error) &&
           params_copy(&document->saved, &document->live, error);
}

Document *document_open(const char *source, const OpenOptions *open_options, Error *error) {
    Document *document = calloc(1, sizeof *document);
    if (document ? fill(document, source, open_options, error) : FAIL_MEMORY(error))
        return document;
    document_close(document);
    return NULL;
}

void document_close(Document *document) {
    if (!document)
        return;
    preset_free(&document->preset);
    params_free(&document->live);
    params_free(&document->chosen);
    params_free(&document->saved);
    params_free(&document->refused);
    params_free(&document->drawn);
    text_free(&document->left_out);
    text_free(&document->overlay_warnings);
    history_free(&document->history);
    free(document);
}

// The live value after a move between two settings. A phase keeps what the clock has added to it.
static ParamValue moved(const Param *live, const ParamValue *from, const ParamValue *to) {
    ParamValue value = *to;
    for (int i = 0; live->row->phase_kind == PHASE_OF_RATE && i < value.count; i++)
        value.numbers[i] += live->value.numbers[i] - from->numbers[i];
    return value;
}

static bool follow_dynamic_rows(Document *document, Error *error) {
    return dynamic_rows_follow(&document->chosen, &document->live, error) &&
           dynamic_rows_follow(&document->saved, &document->live, error);
}

// The preset's own file comes back with the preset's inputs.
static bool set_file(Document *document, int index, const ParamValue *path, Error *error) {
    if (!params_set(&document->live, index, path, error) || !follow_dynamic_rows(document, error))
        return false;
    document->chosen.items[index].value = *path;
    if (index >= params_own_count(&document->preset.params) ||
        !value_equal(path, &document->preset.params.items[index].value))
        return true;
    Params own = {0};
    const bool ok = params_copy(&own, &document->preset.params, error) &&
                    dynamic_rows_follow(&own, &document->live, error) &&
                    copy_inputs(&document->live, &own, index, error) &&
                    copy_inputs(&document->chosen, &own, index, error) &&
                    copy_inputs(&document->saved, &own, index, error);
    params_free(&own);
    return ok;
}

static Change change_to(const Document *document, int index, const ParamValue *live) {
    return (Change){.index = index,
                    .is_wave = index == waves_index(&document->live),
                    .from = params_replaced(&document->live, index, live),
                    .to = *live,
                    .chosen = params_replaced(&document->chosen, index, live),
                    .layout = dynamic_rows_layout(&document->live),
                    .surprise = document->surprise};
}

// Records a key as it is in `old`, for undo to put it back.
static bool record_kept(Document *document, const Document *old, int index, ParamValue like, Error *error) {
    Change change = change_to(old, index, &like);
    change.to = change.from;
    return history_record(&document->history, &change, error);
}

// The same for each number of the file's inputs on which `model` has waves or keyframes.
static bool record_kept_motion(Document *document, const Document *old, const Params *model, int file,
                               Error *error) {
    bool ok = true;
    for (Sources sources = {0}; ok && sources_next(model, &sources);)
        ok = !is_input_of(&old->live, file, sources.index) ||
             record_kept(document, old, waves_index(model), sources_value(&sources), error);
    for (Track track = {0}; ok && tracks_next(model, &track);) {
        const Change change = document_track_change(old, tracks_find(&old->live, track.index, track.part));
        ok =
            !is_input_of(&old->live, file, track.index) || history_record(&document->history, &change, error);
    }
    return ok;
}

// A step of its own. It starts with the old file's inputs and their waves, and with the preset's waves on
// them, which come back with the preset's file.
static bool change_file(Document *document, const Change *change, Error *error) {
    Document old = {.surprise = change->surprise};
    Params own = {0};
    bool ok = params_copy(&old.live, &document->live, error) &&
              params_copy(&old.chosen, &document->chosen, error) &&
              params_copy(&own, &document->preset.params, error) &&
              dynamic_rows_follow(&own, &old.live, error) &&
              set_file(document, change->index, &change->to, error);
    document_end_step(document);
    for (int i = 0; ok && i < old.live.count; i++)
        ok = !is_input_of(&old.live, change->index, i) ||
             record_kept(document, &old, i, (ParamValue){0}, error);
    ok = ok && record_kept_motion(document, &old, &own, change->index, error) &&
         record_kept_motion(document, &old, &old.live, change->index, error) &&
         history_record(&document->history, change, error);
    document_end_step(document);
    params_free(&old.live);
    params_free(&old.chosen);
    params_free(&own);
    return ok;
}

static bool edit(Document *document, int index, const ParamValue *live, const ParamValue *chosen,
                 Error *error) {
    const Change change = change_to(document, index, live);
    if (value_equal(&change.from, live) && value_equal(&change.chosen, chosen))
        return true;
    if (document->live.items[index].row->load)
        return change_file(document, &change, error);
    return clock_steer(&document->live, index, live, document->seconds, error) &&
           params_set(&document->chosen, index, chosen, error) &&
           history_record(&document->history, &change, error);
}

bool document_set(Document *document, int index, const ParamValue *value, Error *error) {
    return edit(document, index, value, value, error);
}

void document_end_step(Document *document) {
    history_end_step(&document->history);
}

static void note_overridden(Document *document, int index) {
    const Param *param = &document->live.items[index];
    snprintf(document->overridden, sizeof document->overridden, "%s",
             param->row->type == PARAM_WAVES ? "wave" : param->key);
}

static bool merge_value(Document *document, int index, const ParamValue *value, bool is_saved, Error *error) {
    const ParamValue chosen = params_replaced(&document->chosen, index, value),
                     saved = params_replaced(&document->saved, index, value);
    if (is_saved && !value_equal(&chosen, &saved) && !value_equal(&chosen, value))
        note_overridden(document, index);
    const ParamValue live = moved(&document->live.items[index], &chosen, value);
    return edit(document, index, &live, value, error) &&
           (!is_saved || params_set(&document->saved, index, value, error));
}

// Those that become fewer go first, to make room.
static bool merge_waves(Document *document, const Params *from, const Params *to, bool is_saved,
                        Error *error) {
    bool ok = true;
    for (int round = 0; round < 2; round++) {
        for (Sources like = {0}; ok && sources_next(round ? to : from, &like);) {
            const Sources before = sources_find(from, like.index, like.part),
                          after = sources_find(to, like.index, like.part);
            const ParamValue value = sources_value(&after);
            if ((after.count >= before.count) == round && !sources_equal(&before, &after))
                ok = merge_value(document, waves_index(to), &value, is_saved, error);
        }
    }
    return ok;
}

bool document_reserve_layers(Document *document, int count, Error *error) {
    const int own = params_own_count(&document->live);
    // The live table comes last: the others may have more rows than it, but never fewer.
    if (!layers_reserve(&document->chosen, count, error) || !layers_reserve(&document->saved, count, error) ||
        !layers_reserve(&document->live, count, error))
        return false;
    history_shift(&document->history, own, params_own_count(&document->live) - own);
    return true;
}

// Files that bring rows go first. Then all tables can have the same rows.
static bool merge(Document *document, const Params *before, const Params *after, bool is_saved,
                  Error *error) {
    if (params_equal(before, after))
        return true; // and a drag that is under way stays one step
    Params from = {0}, to = {0};
    const int layers =
        1 + max_int(max_int(before->upper_layers, after->upper_layers), document->live.upper_layers);
    bool ok = params_copy(&from, before, error) && params_copy(&to, after, error) &&
              layers_reserve(&from, layers, error) && layers_reserve(&to, layers, error) &&
              document_reserve_layers(document, layers, error);
    document_end_step(document);
    const long steps = document->history.steps;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; ok && i < to.count; i++) {
            const ParamValue *value = &to.items[i].value;
            if ((to.items[i].row->load != NULL) != round && !value_equal(&from.items[i].value, value))
                ok = merge_value(document, i, value, is_saved, error);
        }
        ok = ok && dynamic_rows_follow(&from, &document->live, error) &&
             dynamic_rows_follow(&to, &document->live, error);
    }
    ok = ok && merge_waves(document, &from, &to, is_saved, error) &&
         document_merge_tracks(document, &from, &to, is_saved, error);
    history_join(&document->history, steps); // each new file has started one
    document_end_step(document);
    params_free(&from);
    params_free(&to);
    return ok;
}

bool document_merge(Document *document, const Params *before, const Params *after, Error *error) {
    return merge(document, before, after, false, error);
}

bool document_take_over(Document *document, const Params *read, Error *error) {
    const bool was_used = layer_is_used(&document->live, document->layer);
    const bool ok = merge(document, &document->preset.params, read, true, error);
    if (was_used && !layer_is_used(&document->live, document->layer))
        document->layer = first_selection(&document->live);
    return ok;
}

// As dynamic_rows_reload(), but a layer's fault names the layer.
static bool reload_files(Params *params, Error *error) {
    for (int i = 0; i < params_own_count(params); i++) {
        if (!params->items[i].dynamic_rows ||
            dynamic_rows_load(params, i, params->items[i].value.path, error))
            continue;
        const Params view = params_layer(params, params->items[i].layer);
        if (i == params_index(&view, KEY(shader, file)))
            scene_name_layer(&view, error);
        return false;
    }
    return true;
}

bool document_reload_dynamic_rows(Document *document, Error *error) {
    Params fresh = {0};
    bool ok = params_copy(&fresh, &document->live, error) && reload_files(&fresh, error);
    if (ok && dynamic_rows_layout(&fresh) != dynamic_rows_layout(&document->live))
        history_free(&document->history);
    ok = ok && dynamic_rows_follow(&document->live, &fresh, error) && follow_dynamic_rows(document, error);
    params_free(&fresh);
    return ok;
}

void document_release(Document *document, const Params *shown) {
    for (int i = 0; i < min_int(document->live.count, shown->count); i++)
        if (document->live.items[i].row->is_momentary && shown->items[i].value.numbers[0] != 0)
            document->live.items[i].value.numbers[0] = document->chosen.items[i].value.numbers[0] =
                document->saved.items[i].value.numbers[0] = 0;
}

// Undoes or redoes the change, and turns it round for the way back.
static bool reverse(Document *document, Change *change, Error *error) {
    if (change->layers)
        return document_reverse_layers(document, change->layers, error);
    const int index = change->index;
    const bool is_file = index < document->live.count && document->live.items[index].row->load;
    if (!is_file && change->layout != dynamic_rows_layout(&document->live))
        return FAIL(error, "the shader's inputs have changed since, so the undo history ends here");
    if (change->is_track)
        return document_reverse_track(document, change, error);
    Change turned = *change;
    turned.from = change->to;
    turned.to = change->from;
    turned.chosen = params_replaced(&document->chosen, index, &change->to);
    turned.surprise = document->surprise;
    const ParamValue live = moved(&document->live.items[index], &change->to, &change->from);
    const bool ok = is_file ? set_file(document, index, &live, error)
                            : clock_steer(&document->live, index, &live, document->seconds, error) &&
                                  params_set(&document->chosen, index, &change->chosen, error);
    if (!ok)
        return false;
    document->surprise = change->surprise;
    *change = turned;
    return true;
}

// No other step fits on to one that has stopped halfway.
static bool finish_step(Document *document, bool ok) {
    if (!ok)
        history_free(&document->history);
    return ok;
}

bool document_undo(Document *document, Error *error) {
    Change *changes = NULL;
    bool ok = true;
    for (int i = history_step_back(&document->history, &changes); ok && i-- > 0;)
        ok = reverse(document, &changes[i], error);
    return finish_step(document, ok);
}

bool document_redo(Document *document, Error *error) {
    Change *changes = NULL;
    const int count = history_step_forward(&document->history, &changes);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = reverse(document, &changes[i], error);
    return finish_step(document, ok);
}

bool document_can_undo(const Document *document) {
    return document->history.done > 0;
}

bool document_can_redo(const Document *document) {
    return document->history.done < document->history.count;
}

bool document_is_edited(const Document *document) {
    return !params_equal(&document->chosen, &document->saved);
}

bool document_is_surprise(const Document *document) {
    return document->surprise != document->saved_surprise;
}

// NULL for a layer that is off.
static const Scene *scene_in(const Params *params, int layer) {
    const Params view = params_layer(params, layer);
    return layer_is_used(params, layer) ? scene_of(&view) : NULL;
}

bool document_is_unrelated(const Document *document) {
    bool is_unrelated = document_is_surprise(document);
    for (int layer = 0; layer < params_layer_count(&document->live); layer++)
        is_unrelated |= scene_in(&document->live, layer) != scene_in(&document->preset.params, layer);
    return is_unrelated;
}

bool document_has_edit(const Document *document, int index) {
    return !value_equal(&document->chosen.items[index].value, &document->saved.items[index].value);
}
