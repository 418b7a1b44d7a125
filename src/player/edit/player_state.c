#include "player/edit/player_state.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/stopwatch.h"
#include "engine/schedule.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define FIRST_PRESET "aurora"

void player_state_log(const PlayerState *state, const char *format, ...) {
    if (state->quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void player_state_announce(PlayerState *state, const char *format, ...) {
    state->toast = (Toast){.until = stopwatch_now() + TOAST_SECONDS};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state->toast.text, sizeof state->toast.text, format, arguments);
    va_end(arguments);
    player_state_log(state, "%s", state->toast.text);
}

void player_state_complain(PlayerState *state, const Error *error) {
    state->toast = (Toast){.is_error = true, .until = stopwatch_now() + LONG_TOAST_SECONDS};
    snprintf(state->toast.text, sizeof state->toast.text, "%.*s", (int)strcspn(error->message, "\n"),
             error->message);
    fprintf(stderr, "noisescape: %s\n", error->message);
}

Document *player_state_document(const PlayerState *state) {
    return open_presets_current(&state->presets);
}

// A user's file of the same name stands in for a built-in. If it is broken, the others still play.
static bool open_built_ins(PlayerState *state, Error *error) {
    Document *defaults = document_open(NULL, &state->presets.open_options, error); // finds a bad assignment
    if (!defaults)
        return false;
    document_close(defaults);

    int first = 0;
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++) {
        if (!starts_with(file->path, "presets/"))
            continue;
        char name[PRESET_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(path_name(file->path), "."), path_name(file->path));
        if (!open_presets_add(&state->presets, name, error))
            player_state_complain(state, error);
        else if (strcmp(name, FIRST_PRESET) == 0)
            first = state->presets.current;
    }
    state->presets.current = first;
    return state->presets.count > 0 || FAIL(error, "there is no preset to play: name one");
}

// One that reads well may still not draw, say for want of its model.
static bool can_draw(const PlayerState *state, const char *source, Error *error) {
    const OpenOptions *open_options = &state->presets.open_options;
    struct stat status;
    if (stat(source, &status) == 0 && S_ISFIFO(status.st_mode))
        return true; // it can be read only once
    Preset trial = {0};
    Text warnings = {0}; // the picture will tell them
    const bool ok = preset_open(&trial, source, error) &&
                    open_options_apply(open_options, &trial.params, &warnings, error) &&
                    preset_check(&trial, &warnings, error);
    text_free(&warnings);
    preset_free(&trial);
    return ok;
}

static bool open_all(PlayerState *state, const Text *sources, Error *error) {
    const bool is_alone = strlen(sources->data) + 1 == sources->length;
    for (const char *source = sources->data; source < sources->data + sources->length;
         source += strlen(source) + 1) {
        if ((is_alone || can_draw(state, source, error)) && open_presets_add(&state->presets, source, error))
            continue;
        if (is_alone)
            return false;
        error_prefix(error, "skipped: ");
        player_state_complain(state, error);
    }
    state->presets.current = 0;
    return state->presets.count > 0 || FAIL(error, "no preset of the playlist could be opened");
}

bool player_state_start(PlayerState *state, const char *const *presets, int count, Error *error) {
    const unsigned long long moment = (unsigned long long)(stopwatch_now() * 1e9);
    memcpy(state->random.state, &moment, sizeof state->random.state);
    open_presets_note_backups(&state->presets);
    if (count == 0)
        return open_built_ins(state, error);
    Text sources = {0};
    const bool ok = playlist_expand(presets, count, &sources, error) && open_all(state, &sources, error);
    text_free(&sources);
    return ok;
}

void player_state_export(PlayerState *state, const ExportJobKind *kind) {
    const Document *document = player_state_document(state);
    Error error;
    if (!job_is_running(&state->export_job.process) &&
        !export_job_start(&state->export_job, kind, &state->export_settings, &document->preset,
                          &document->live, document->seconds, &error))
        player_state_complain(state, &error);
}

static void finish_export(PlayerState *state) {
    Error error;
    if (job_finish(&state->export_job.process, &error)) {
        player_state_announce(state, "%s %s", state->export_job.is_share ? "Shared in" : "Exported",
                              state->export_job.path);
        return;
    }
    for (char *line_break; (line_break = strchr(error.message, '\n'));)
        *line_break = ' '; // a toast shows one line
    player_state_complain(state, &error);
}

bool player_state_finish(PlayerState *state, Error *error) {
    Text report = {0};
    const bool ok = open_presets_keep_edits(&state->presets, &report, error);
    if (!ok || !state->quiet)
        fputs(text_string(&report), stderr);
    text_free(&report);
    if (job_is_running(&state->export_job.process))
        finish_export(state);
    player_state_finish_render(state);
    file_dialog_close(state->file_choice.dialog);
    state->file_choice.dialog = NULL;
    open_presets_free(&state->presets);
    return ok;
}

static void tell_reload(PlayerState *state, Reload reload) {
    const Document *document = player_state_document(state);
    if (reload == RELOAD_FAILED)
        player_state_complain(state, &document->problem);
    if (reload != RELOAD_DONE || !document->overridden[0])
        return;
    player_state_announce(state, "The file has replaced your unsaved %s; Ctrl+Z brings it back",
                          document->overridden);
    state->toast.until = stopwatch_now() + LONG_TOAST_SECONDS;
}

// Only the current document is watched, so another catches up with its file as it comes on.
void player_state_switch(PlayerState *state, int place) {
    state->presets.current = place;
    Document *document = player_state_document(state);
    document_end_step(document);
    const PresetCredit credit = preset_credit(&document->live);
    player_state_announce(state, "Playing %s", credit.text[0] ? credit.text : document->preset.name);
    if (state->is_kiosk && !state->shows_panel)
        state->toast = (Toast){0}; // the audience needs no caption
    tell_reload(state, document_reload(document));
}

void player_state_open(PlayerState *state, const char *source) {
    Error error;
    if (open_presets_add(&state->presets, source, &error))
        player_state_switch(state, state->presets.current);
    else
        player_state_complain(state, &error);
}

void player_state_pick(PlayerState *state, const char *source, const char *path) {
    Document *before = player_state_document(state);
    const int place = open_presets_find(&state->presets, path);
    document_end_step(before);
    if (place >= 0)
        player_state_switch(state, place);
    else
        player_state_open(state, source);
    preset_trail_record(&state->trail, before, player_state_document(state));
}

static bool announce_saved(PlayerState *state) {
    player_state_announce(state, "Saved %s", player_state_document(state)->path);
    return true;
}

bool player_state_save(PlayerState *state, Error *error) {
    return open_presets_save(&state->presets, error) && announce_saved(state);
}

bool player_state_save_as(PlayerState *state, const char *path) {
    Error error;
    if (open_presets_save_as(&state->presets, path, &error))
        return announce_saved(state);
    player_state_complain(state, &error);
    return false;
}

void player_state_set(PlayerState *state, int index, const ParamValue *value) {
    Error error;
    if (!document_set(player_state_document(state), index, value, &error))
        player_state_complain(state, &error);
}

void player_state_note_picture(PlayerState *state, const Params *shown, const Error *problem) {
    Document *document = player_state_document(state);
    if (params_equal(shown, &document->live)) {
        state->drawn = document;
        document_note_drawn(document);
    } else if (problem->message[0]) {
        document_note_refused(document, state->drawn == document ? shown : NULL, problem);
    }
}

// Over the picture only once for each `last`, and never before an audience. True if it is shown there.
static bool mention_last(PlayerState *state) {
    Text sentence = {0};
    const bool shows = open_presets_mention_last(&state->presets, &sentence) && !state->is_kiosk &&
                       !state->toast.is_error && open_presets_last_is_news();
    if (shows) {
        player_state_announce(state, "%s", text_string(&sentence));
        state->toast.until = stopwatch_now() + LONG_TOAST_SECONDS;
    } else if (sentence.length) {
        player_state_log(state, "%s", text_string(&sentence));
    }
    text_free(&sentence);
    return shows;
}

bool player_state_watch(PlayerState *state) {
    Document *document = player_state_document(state);
    const Reload reload = document_watch(document);
    if (reload == RELOAD_DONE)
        player_state_log(state, "Reloaded %s", document->path);
    tell_reload(state, reload);
    const bool mentions_last = !state->has_watched && mention_last(state);
    state->has_watched = true;

    const bool exports = job_is_running(&state->export_job.process);
    if (exports && job_poll(&state->export_job.process))
        finish_export(state);

    const bool renders = player_state_watch_render(state), has_chosen = player_state_watch_choice(state);

    const bool is_mended = reload == RELOAD_DONE && state->toast.is_error;
    const bool toast_ends = state->toast.text[0] && (is_mended || stopwatch_now() > state->toast.until);
    if (toast_ends)
        state->toast = (Toast){0};
    return toast_ends || exports || renders || has_chosen || mentions_last || reload != RELOAD_NOTHING;
}
