// A document's dealings with its file: watching, reloading and saving.
#include "player/edit/document.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/clock.h"
#include "engine/picture_preset.h"

#include <string.h>
#include <sys/stat.h>

// A pipe can be read only once, so it is neither watched nor saved to.
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static FileStamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (FileStamp){0};
    return (FileStamp){(long long)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
}

static bool same_stamp(FileStamp a, FileStamp b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool take_over(Document *document, const Params *after, Error *error) {
    const Params *before = &document->preset.params;
    bool ok = document_merge(document, before, after, error);
    for (int i = 0; ok && i < after->count; i++)
        if (!value_equal(&before->items[i].value, &after->items[i].value))
            ok = params_set(&document->saved, i, &after->items[i].value, error);
    return ok;
}

Reload document_reload(Document *document) {
    document->seen = document->read = stamp_of(document->path);
    const bool is_built_in = !document->preset.path[0] && !file_exists(document->path);
    if (is_built_in || is_special(document->path)) {
        document->problem.message[0] = '\0';
        return RELOAD_NOTHING;
    }

    Preset fresh = {0};
    Error error;
    if (!preset_open(&fresh, document->path, &error) || !take_over(document, &fresh.params, &error)) {
        preset_free(&fresh);
        document->problem = error;
        return RELOAD_FAILED;
    }
    const bool is_news = document->problem.message[0] ||
                         strcmp(text_string(&fresh.text), text_string(&document->preset.text)) != 0;
    preset_free(&document->preset);
    document->preset = fresh;
    document->problem.message[0] = '\0';
    return is_news ? RELOAD_DONE : RELOAD_NOTHING;
}

Reload document_watch(Document *document) {
    const FileStamp stamp = stamp_of(document->path);
    const bool has_settled = same_stamp(stamp, document->seen);
    document->seen = stamp;
    return has_settled && !same_stamp(stamp, document->read) ? document_reload(document) : RELOAD_NOTHING;
}

// A picture is never written over, nor is a preset that happens to have its name.
static bool save_from_picture(Document *document, Error *error) {
    char stem[PATH_MAX], path[PATH_MAX];
    if (!preset_user_path(stem, document->preset.name, error))
        return false;
    stem[strlen(stem) - strlen(".ini")] = '\0';
    return path_unused(path, stem, ".ini", error) && document_save_as(document, path, error);
}

bool document_save(Document *document, Error *error) {
    const char *path = document->path;
    if (is_picture_name(path))
        return save_from_picture(document, error);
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
