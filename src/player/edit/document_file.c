// A document's dealings with its file: watching, reloading and saving.
#include "player/edit/document.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/clock.h"
#include "params/annex.h"

#include <string.h>
#include <sys/stat.h>

// A pipe can be read only once, so it is neither watched nor saved to.
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static uint64_t stamp_of(const Document *document) {
    uint64_t stamp = file_stamp(document->path);
    for (int i = 0; i < document->live.count; i++) {
        const Annex *annex = document->live.items[i].annex;
        const char *files = annex ? text_string(&annex->files) : NULL;
        for (const char *file = files; annex && file < files + annex->files.length; file += strlen(file) + 1)
            stamp = 3 * stamp + file_stamp(file);
    }
    return stamp;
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
    if (document_reload_annexes(document, error))
        return read_preset(document, is_news, error);
    Error again;
    return read_preset(document, is_news, &again) && document_reload_annexes(document, error);
}

Reload document_reload(Document *document) {
    document->seen = document->read = stamp_of(document);
    Params before = {0};
    Error error;
    bool is_news = document->problem.message[0];
    const bool ok = params_copy(&before, &document->live, &error) && read_all(document, &is_news, &error);
    is_news |= !annexes_equal(&before, &document->live);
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
    if (!has_settled || !document->problem.message[0] || !annexes_exist(&document->live))
        return RELOAD_NOTHING;
    // The mend may be a file that the last good shader did not have.
    const Error known = document->problem;
    const Reload reload = document_reload(document);
    return strcmp(known.message, document->problem.message) == 0 ? RELOAD_NOTHING : reload;
}

// A picture or shader is never written over, nor is a preset that happens to have its name.
static bool save_from_foreign(Document *document, Error *error) {
    char stem[PATH_MAX], path[PATH_MAX];
    if (!preset_user_path(stem, document->preset.name, error))
        return false;
    stem[strlen(stem) - strlen(".ini")] = '\0';
    return path_unused(path, stem, ".ini", error) && document_save_as(document, path, error);
}

bool document_save(Document *document, Error *error) {
    const char *path = document->path;
    if (preset_is_foreign(path))
        return save_from_foreign(document, error);
    if (!path[0] && !preset_user_path(document->path, document->preset.name, error))
        return false;
    if (is_special(path))
        return FAIL(error, "%s is not a file: use Save as in the panel", path);
    if (file_exists(path) && document_reload(document) == RELOAD_FAILED)
        return FAIL(error, "not saved, since %s has a change that cannot be read: mend it, or use Save as",
                    path);
    return document_save_as(document, path, error);
}

bool document_save_as(Document *document, const char *path, Error *error) {
    Params moment = {0};
    if (!params_copy(&moment, &document->live, error) || !clock_rebase(&moment, document->seconds, error) ||
        !preset_save(&document->preset, &moment, path, error)) {
        params_free(&moment);
        return false;
    }
    params_free(&document->live);
    document->live = moment;
    document->seconds = 0;
    document->problem.message[0] = '\0';
    document_end_step(document);
    return path_format(document->path, error, "%s", document->preset.path) &&
           params_copy(&document->chosen, &moment, error) && params_copy(&document->saved, &moment, error);
}
