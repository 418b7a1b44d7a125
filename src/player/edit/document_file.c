// A document's dealings with its file: watching, reloading and saving.
#include "player/edit/document.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/clock.h"
#include "params/dynamic_rows.h"
#include "params/preset_text.h"

#include <string.h>
#include <sys/stat.h>

// A pipe can be read only once, so it is neither watched nor saved to.
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static uint64_t stamp_of(const Document *document) {
    return dynamic_rows_stamp(&document->live, file_stamp(document->path));
}

static bool read_preset(Document *document, bool *is_news, Error *error) {
    const bool is_built_in = !document->preset.path[0] && !file_exists(document->path);
    if (is_built_in || is_special(document->path))
        return true;
    Preset fresh = {0};
    if (!preset_open(&fresh, document->path, error) || !document_take_over(document, &fresh.params, error)) {
        preset_free(&fresh);
        return false;
    }
    *is_news |= strcmp(text_string(&fresh.text), text_string(&document->preset.text)) != 0;
    preset_free(&document->preset);
    document->preset = fresh;
    return true;
}

// A shader that no longer reads may be one that the preset has just given up.
static bool read_all(Document *document, bool *is_news, Error *error) {
    if (document_reload_dynamic_rows(document, error))
        return read_preset(document, is_news, error);
    Error again;
    return read_preset(document, is_news, &again) && document_reload_dynamic_rows(document, error);
}

Reload document_reload(Document *document) {
    document->seen = document->read = stamp_of(document);
    document->overridden[0] = '\0';
    Params before = {0};
    Error error;
    bool is_news = document->problem.message[0];
    const bool ok = params_copy(&before, &document->live, &error) && read_all(document, &is_news, &error);
    is_news |= !dynamic_rows_equal(&before, &document->live);
    params_free(&before);
    document->problem = ok ? (Error){""} : error;
    if (!ok)
        return RELOAD_FAILED;
    return is_news ? RELOAD_DONE : RELOAD_NOTHING;
}

Reload document_watch(Document *document) {
    const uint64_t stamp = stamp_of(document);
    const bool has_settled = stamp == document->seen;
    document->seen = stamp;
    if (has_settled && stamp != document->read)
        return document_reload(document);
    if (!has_settled || !document->problem.message[0] || !dynamic_rows_exist(&document->live))
        return RELOAD_NOTHING;
    // The mend may be a file that the last good shader did not have.
    const Error known = document->problem;
    const Reload reload = document_reload(document);
    return strcmp(known.message, document->problem.message) == 0 ? RELOAD_NOTHING : reload;
}

bool document_save(Document *document, Error *error) {
    const char *path = document->path;
    if (!path[0] && !preset_user_path(document->path, document->preset.name, error))
        return false;
    document->overridden[0] = '\0';
    if (is_special(path))
        return FAIL(error, "%s is not a file: use Save as in the panel", path);
    if (file_exists(path) && document_reload(document) == RELOAD_FAILED)
        return FAIL(error, "not saved, since %s has a change that cannot be read: mend it, or use Save as",
                    path);
    if (document->overridden[0])
        return FAIL(error,
                    "not saved, since %s has a newer %s, which now shows: save again to keep that, or press "
                    "Ctrl+Z first to keep yours",
                    path, document->overridden);
    return document_save_as(document, path, error);
}

// The comments of a built-in tell of its own look, so an unrelated one does without them.
static bool write_preset(Document *document, const Params *moment, const char *path, Error *error) {
    Preset made = {0};
    if (!document->preset.path[0] && document_is_unrelated(document))
        text_format(&made.text, "; Made in the player\nformat = %d\n", PRESET_FORMAT);
    else if (document->preset.text.length)
        text_add(&made.text, document->preset.text.data);
    else
        preset_text_write(moment, &made.text);
    if (document->left_out.length)
        text_format(&made.text, "\n%s", document->left_out.data);
    const bool ok = text_ok(&made.text, error) && preset_save(&made, moment, path, error);
    preset_free(ok ? &document->preset : &made);
    if (ok)
        document->preset = made;
    return ok;
}

// A clock that has run past the range of its phases starts again from them.
static bool take_moment(const Document *document, Params *moment, Error *error) {
    return params_copy(moment, &document->live, error) &&
           (document->has_system_clock || clock_rebase(moment, document->seconds, error) ||
            params_copy(moment, &document->live, error));
}

bool document_save_as(Document *document, const char *path, Error *error) {
    if (params_equal(&document->live, &document->refused))
        return FAIL(error, "not saved, since %s would not open: %s", path, document->refusal.message);
    if (!document_check_tried(document, &document->live, &(int){0}, error))
        return FAIL_WITHIN(error, "not saved, so try again when the picture shows it: ");
    Params moment = {0};
    if (!take_moment(document, &moment, error) || !write_preset(document, &moment, path, error)) {
        params_free(&moment);
        return false;
    }
    params_free(&document->live);
    document->live = moment;
    document->seconds = document->has_system_clock ? document->seconds : 0;
    document->saved_surprise = document->surprise;
    document->problem.message[0] = '\0';
    document_end_step(document);
    return path_format(document->path, error, "%s", document->preset.path) &&
           params_copy(&document->chosen, &moment, error) && params_copy(&document->saved, &moment, error);
}
