#include "output/share/share.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/input_files.h"
#include "output/share/group_copy.h"
#include "params/condition.h"
#include "params/preset_text.h"
#include "scenes/shader/channel.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define FILES "files"

enum { MOST_OPEN_FOLDERS = 16 };

// A file or a folder in FILES.
typedef struct Entry {
    struct Entry *next;
    uint64_t hash; // of what it is a copy of
    char name[PATH_MAX];
} Entry;

typedef struct {
    char target[PATH_MAX];
    bool is_there;       // the target, as an empty folder
    char root[PATH_MAX]; // the temporary folder that is written
    Entry *entries;
    const Progress *progress;
    ShareReport *report;
} Share;

static const Entry *find_entry(const Share *share, uint64_t hash) {
    const Entry *entry = share->entries;
    while (entry && entry->hash != hash)
        entry = entry->next;
    return entry;
}

// Other systems' disks take no notice of case.
static bool is_taken(const Share *share, const char *name) {
    const Entry *entry = share->entries;
    while (entry && strcasecmp(entry->name, name) != 0)
        entry = entry->next;
    return entry != NULL;
}

// Under the first free name of STEM.EXT, STEM-2.EXT and so on.
static const Entry *add_entry(Share *share, uint64_t hash, Span stem, const char *extension, Error *error) {
    Entry *entry = calloc(1, sizeof *entry);
    const int length = (int)span_length(stem);
    bool ok = (entry || FAIL_MEMORY(error)) &&
              path_format(entry->name, error, "%.*s%s", length, stem.start, extension);
    for (int number = 2; ok && is_taken(share, entry->name); number++)
        ok = path_format(entry->name, error, "%.*s-%d%s", length, stem.start, number, extension);
    if (!ok) {
        free(entry);
        return NULL;
    }
    entry->hash = hash;
    entry->next = share->entries;
    return share->entries = entry;
}

static bool inner_path(char *path, const Entry *entry, const FileGroup *group, const char *place,
                       Error *error) {
    return group->needs_folder ? path_format(path, error, "%s/%s", entry->name, place + group->root)
                               : path_format(path, error, "%s", entry->name);
}

// Gives the path of the key's file within FILES.
static bool share_group(Share *share, const FileGroup *group, char *inner, Error *error) {
    const Entry *entry = find_entry(share, group->hash);
    if (entry)
        return inner_path(inner, entry, group, group->place, error);
    const char *name = path_name(group->place), *dot = strrchr(name, '.');
    const Span stem = {name, dot && dot > name + strspn(name, ".") ? dot : strchr(name, '\0')};
    bool ok = (entry = add_entry(share, group->hash, stem, group->needs_folder ? "" : stem.end, error));
    for (const GroupFile *file = group->first; ok && file; file = file->next) {
        char target[PATH_MAX];
        ok = inner_path(inner, entry, group, file->place, error) &&
             path_format(target, error, "%s/" FILES "/%s", share->root, inner) &&
             group_copy_file(group, file, target, share->progress, error);
        text_format(&share->report->copied, "%s\n", file->place);
    }
    return ok && inner_path(inner, entry, group, group->place, error);
}

// Leaves `inner` empty for a missing file that the look can do without.
static bool share_file(Share *share, const Params *params, int index, char *inner, Error *error) {
    const Param *param = &params->items[index];
    FileGroup group = {0};
    bool ok = file_group_gather(&group, params, index, error);
    if (ok && group.first)
        ok = share_group(share, &group, inner, error);
    else if (ok && params_matters(params, index) && !param->row->is_channel)
        ok = FAIL(error, "%s is missing, or is no regular file", param->value.path);
    else if (ok)
        text_format(&share->report->warnings, "%s is missing, and is left out; %s is not in use\n",
                    param->value.path, param->key);
    file_group_free(&group);
    return ok;
}

static bool write_preset(Share *share, const Preset *preset, const char *path, const char *files,
                         Error *error);

// Leaves `inner` empty for a built-in, which the other machine has too.
static bool share_nested(Share *share, const char *source, char *inner, Error *error) {
    Preset preset = {0};
    bool ok = preset_open(&preset, source, error);
    if (ok && preset.path[0]) {
        const uint64_t hash = text_hash(preset.path, 1);
        const Entry *entry = find_entry(share, hash);
        char path[PATH_MAX];
        if (!entry) {
            ok = (entry = add_entry(share, hash, span_of(preset.name), ".ini", error)) &&
                 path_format(path, error, "%s/" FILES "/%s", share->root, entry->name) &&
                 path_make_folders(path, error) && write_preset(share, &preset, path, "./", error);
            if (!preset_is_foreign(preset.path))
                text_format(&share->report->copied, "%s\n", preset.path);
        }
        ok = ok && path_format(inner, error, "%s", entry->name);
    }
    preset_free(&preset);
    return ok;
}

// The value is written past params_set(), which would load it: `printed` is only fit for printing.
static bool share_key(Share *share, const Params *params, int index, const char *files, ParamValue *printed,
                      Error *error) {
    const ParamValue *value = &params->items[index].value;
    char inner[PATH_MAX] = "";
    Channel channel;
    const bool is_nested = channel_of_key(params, index, &channel) && channel.kind == SHOWS_PRESET;
    if (is_nested ? !share_nested(share, channel.path, inner, error)
                  : value_names_file(value) && !share_file(share, params, index, inner, error))
        return false;
    if (!inner[0] && !value_names_file(value))
        return true;
    return (size_t)snprintf(printed->path, sizeof printed->path, "%s%s", inner[0] ? files : "./",
                            inner[0] ? inner : path_name(value->path)) < sizeof printed->path ||
           FAIL(error, "a path may have at most %zu bytes", sizeof printed->path - 1);
}

// `files` is the way from its folder to FILES.
static bool write_preset(Share *share, const Preset *preset, const char *path, const char *files,
                         Error *error) {
    const Params *params = &preset->params;
    Params printed = {0};
    Text text = {0};
    bool ok = params_copy(&printed, params, error);
    for (int i = 0; ok && i < params->count; i++)
        ok = params->items[i].row->type != PARAM_PATH ||
             share_key(share, params, i, files, &printed.items[i].value, error) ||
             FAIL_WITHIN(error, "%s: ", params->items[i].key);
    text_add(&text, text_string(&preset->text));
    ok = ok && preset_text_update(&text, path, &printed, error) &&
         file_write(path, text_string(&text), text.length, error);
    text_free(&text);
    params_free(&printed);
    return ok;
}

static bool check_copy(const Share *share, const char *path, Error *error) {
    Preset copy = {0};
    InputFiles inputs = {0};
    bool ok = (preset_open(&copy, path, error) && preset_check_params(&copy.params, &(int){0}, NULL, error) &&
               input_files_add_preset(&inputs, &copy, error)) ||
              FAIL_WITHIN(error, "not shared, since the copy would not open: ");
    for (const InputFile *file = inputs.first; ok && file; file = file->next) {
        char place[PATH_MAX];
        path_normalize(place, file->path);
        ok = (starts_with(place, share->root) && place[strlen(share->root)] == '/') ||
             FAIL(error,
                  "not shared, since the copy would still read %s, %s: name it there by a relative path",
                  place, file->role);
    }
    input_files_free(&inputs);
    preset_free(&copy);
    return ok;
}

static bool is_empty_folder(const char *folder) {
    DIR *directory = opendir(folder);
    bool is_empty = directory != NULL;
    for (const struct dirent *item; is_empty && (item = readdir(directory));)
        is_empty = strcmp(item->d_name, ".") == 0 || strcmp(item->d_name, "..") == 0;
    if (directory)
        closedir(directory);
    return is_empty;
}

static bool find_target(Share *share, const char *folder, Error *error) {
    int length = (int)strlen(folder);
    while (length > 1 && folder[length - 1] == '/')
        length--;
    if (!path_format(share->target, error, "%.*s", length, folder))
        return false;
    share->is_there = lstat(share->target, &(struct stat){0}) == 0;
    return !share->is_there || (is_empty_folder(folder) && realpath(folder, share->target)) ||
           FAIL(error, "%s is there already, and nothing is replaced: name a new folder", folder);
}

// Beside a new folder, so that renaming it is one step. One that is there is filled and not replaced, since
// it may be private, a disk's root or somebody's working folder.
static bool make_root(Share *share, Error *error) {
    char given[PATH_MAX];
    if (!path_make_folders(share->target, error) ||
        !path_format(share->root, error, "%s%s.partial", share->target, share->is_there ? "/" FILES : "") ||
        !path_unused(given, share->root, "", error))
        return false;
    return (mkdir(given, 0777) == 0 && realpath(given, share->root)) ||
           FAIL(error, "%s: cannot make the folder: %s", share->target, strerror(errno));
}

static bool move_item(const char *from, const char *to, const char *name, Error *error) {
    char old_path[PATH_MAX], new_path[PATH_MAX];
    return path_format(old_path, error, "%s/%s", from, name) &&
           path_format(new_path, error, "%s/%s", to, name) &&
           (rename(old_path, new_path) == 0 ||
            FAIL(error, "%s: cannot write: %s", new_path, strerror(errno)));
}

// The preset comes last, so that it is never there without its files.
static bool move_into_place(const Share *share, const char *preset_name, Error *error) {
    if (!share->is_there)
        return rename(share->root, share->target) == 0 ||
               FAIL(error, "%s: cannot make the folder: %s", share->target, strerror(errno));
    if (share->entries && !move_item(share->root, share->target, FILES, error))
        return false;
    if (move_item(share->root, share->target, preset_name, error))
        return true;
    Error unused;
    if (share->entries)
        move_item(share->target, share->root, FILES, &unused);
    return false;
}

static int remove_item(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

bool share_write(const Preset *preset, const char *name, const char *folder, const Progress *progress,
                 ShareReport *report, Error *error) {
    Share share = {.progress = progress, .report = report};
    char path[PATH_MAX];
    if (!find_target(&share, folder, error) || !make_root(&share, error))
        return false;
    const bool ok =
        path_format(path, error, "%s/%s.ini", share.root, name ? name : path_name(share.target)) &&
        write_preset(&share, preset, path, FILES "/", error) && check_copy(&share, path, error) &&
        progress_report(progress, 1, error) && move_into_place(&share, path_name(path), error);
    if (!ok || share.is_there)
        nftw(share.root, remove_item, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    while (share.entries) {
        Entry *entry = share.entries;
        share.entries = entry->next;
        free(entry);
    }
    return ok;
}
