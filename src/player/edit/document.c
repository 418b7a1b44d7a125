#include "player/edit/document.h"

#include "base/basics.h"
#include "base/path.h"
#include "engine/clock.h"
#include "params/annex.h"

#include <stdlib.h>

static bool fill(Document *document, const char *source, const Opening *opening, Error *error) {
    const Preset *preset = &document->preset;
    if (!preset_open(&document->preset, source, error) ||
        !params_copy(&document->live, &preset->params, error))
        return false;
    for (int i = 0; i < opening->assignment_count; i++)
        if (!params_assign(&document->live, opening->assignments[i], error))
            return false;
    document->seconds = opening->seconds;
    document->seen = document->read = UINT64_MAX; // like no real stamp, so the first watch looks again

    Error homeless; // a built-in plays without a user folder, and saving it says what is missing
    if (!preset->path[0] && !preset_user_path(document->path, preset->name, &homeless))
        document->path[0] = '\0';
    return (!preset->path[0] || path_format(document->path, error, "%s", preset->path)) &&
           params_copy(&document->chosen, &document->live, error) &&
           params_copy(&document->saved, &document->live, error);
}

Document *document_open(const char *source, const Opening *opening, Error *error) {
    Document *document = calloc(1, sizeof *document);
    if (document ? fill(document, source, opening, error) : FAIL_MEMORY(error))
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
    history_free(&document->history);
    free(document);
}

// The live value after a move between two settings. A phase keeps what the clock has added to it.
static ParamValue moved(const Param *live, const ParamValue *from, const ParamValue *to) {
    ParamValue value = *to;
    for (int i = 0; live->row->is_phase && !live->row->is_steered && i < value.count; i++)
        value.numbers[i] += live->value.numbers[i] - from->numbers[i];
    return value;
}

static bool follow_annexes(Document *document, bool keeps_history, Error *error) {
    if (!keeps_history)
        history_free(&document->history);
    return annexes_follow(&document->chosen, &document->live, error) &&
           annexes_follow(&document->saved, &document->live, error);
}

static bool edit(Document *document, int index, const ParamValue *live, const ParamValue *chosen,
                 Error *error) {
    const Change change = {.index = index,
                           .from = document->live.items[index].value,
                           .to = *live,
                           .chosen = document->chosen.items[index].value};
    if (value_equal(&change.from, live) && value_equal(&change.chosen, chosen))
        return true;
    if (document->live.items[index].row->load)
        return params_set(&document->live, index, &change.to, error) &&
               params_set(&document->chosen, index, &change.to, error) &&
               follow_annexes(document, false, error);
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

// Files that bring rows go first. Then all tables can have the same rows.
static bool merge(Document *document, const Params *before, const Params *after, bool is_saved,
                  Error *error) {
    Params from = {0}, to = {0};
    bool ok = params_copy(&from, before, error) && params_copy(&to, after, error);
    document_end_step(document);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; ok && i < to.count; i++) {
            const ParamValue *value = &to.items[i].value;
            if ((to.items[i].row->load != NULL) == round || value_equal(&from.items[i].value, value))
                continue;
            const ParamValue live = moved(&document->live.items[i], &document->chosen.items[i].value, value);
            ok = edit(document, i, &live, value, error) &&
                 (!is_saved || params_set(&document->saved, i, value, error));
        }
        ok = ok && annexes_follow(&from, &document->live, error) &&
             annexes_follow(&to, &document->live, error);
    }
    document_end_step(document);
    params_free(&from);
    params_free(&to);
    return ok;
}

bool document_merge(Document *document, const Params *before, const Params *after, Error *error) {
    return merge(document, before, after, false, error);
}

bool document_take_over(Document *document, const Params *read, Error *error) {
    return merge(document, &document->preset.params, read, true, error);
}

bool document_reload_annexes(Document *document, Error *error) {
    Params fresh = {0};
    bool ok = params_copy(&fresh, &document->live, error) && annexes_reload(&fresh, error);
    const bool keeps_history = !ok || annexes_alike(&fresh, &document->live);
    ok = ok && annexes_follow(&document->live, &fresh, error) &&
         follow_annexes(document, keeps_history, error);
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
    const int index = change->index;
    const Change turned = {index, change->starts_step, change->to, change->from,
                           document->chosen.items[index].value};
    const ParamValue live = moved(&document->live.items[index], &change->to, &change->from);
    if (!clock_steer(&document->live, index, &live, document->seconds, error) ||
        !params_set(&document->chosen, index, &change->chosen, error))
        return false;
    *change = turned;
    return true;
}

bool document_undo(Document *document, Error *error) {
    Change *changes = NULL;
    bool ok = true;
    for (int i = history_step_back(&document->history, &changes); ok && i-- > 0;)
        ok = reverse(document, &changes[i], error);
    return ok;
}

bool document_redo(Document *document, Error *error) {
    Change *changes = NULL;
    const int count = history_step_forward(&document->history, &changes);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = reverse(document, &changes[i], error);
    return ok;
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

bool document_has_edit(const Document *document, int index) {
    return !value_equal(&document->chosen.items[index].value, &document->saved.items[index].value);
}
