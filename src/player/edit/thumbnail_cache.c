#include "player/edit/thumbnail_cache.h"

#include "base/path.h"
#include "engine/input_files.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    time_t used;
    const char *name;
} CachedFile;

static int is_thumbnail(const struct dirent *entry) {
    return ends_with(entry->d_name, ".png");
}

static int newest_first(const void *a, const void *b) {
    const CachedFile *first = a, *second = b;
    return (first->used < second->used) - (first->used > second->used);
}

static void trim(const char *folder, int kept) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_thumbnail, NULL);
    CachedFile *files = count > kept ? calloc((size_t)count, sizeof *files) : NULL;
    DIR *directory = files ? opendir(folder) : NULL;
    if (directory) {
        for (int i = 0; i < count; i++) {
            struct stat status = {0};
            fstatat(dirfd(directory), entries[i]->d_name, &status, 0);
            files[i] = (CachedFile){status.st_mtime, entries[i]->d_name};
        }
        qsort(files, (size_t)count, sizeof *files, newest_first);
        for (int i = kept; i < count; i++)
            unlinkat(dirfd(directory), files[i].name, 0);
        closedir(directory);
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    free(files);
}

void thumbnail_cache_open(ThumbnailCache *cache) {
    Error ignored;
    cache->is_temporary = !path_in_user_folder(cache->folder, USER_CACHE, "thumbnails/.", &ignored) ||
                          !path_make_folders(cache->folder, &ignored) || access(cache->folder, W_OK) != 0;
    const char *temporary = getenv("TMPDIR");
    if (!cache->is_temporary)
        trim(cache->folder, THUMBNAIL_CACHE_FILES);
    else if (!path_format(cache->folder, &ignored, "%s/noisescape-XXXXXX",
                          temporary ? temporary : P_tmpdir) ||
             !mkdtemp(cache->folder))
        cache->folder[0] = '\0';
}

void thumbnail_cache_close(const ThumbnailCache *cache) {
    if (!cache->is_temporary)
        return;
    trim(cache->folder, 0);
    rmdir(cache->folder);
}

bool thumbnail_cache_key(const Preset *preset, uint64_t *key, Error *error) {
    InputFiles inputs = {0};
    const bool ok = input_files_add_preset(&inputs, preset, error);
    *key = text_hash(text_string(&preset->text), text_hash(NOISESCAPE_VERSION, 0));
    for (const InputFile *file = inputs.first; file; file = file->next)
        if (!file->is_preset) // whose text is in it
            *key = number_hash(0, *key ^ file_stamp(file->path));
    input_files_free(&inputs);
    return ok;
}

bool thumbnail_cache_path(const ThumbnailCache *cache, uint64_t key, char *path, Error *error) {
    return (cache->folder[0] || FAIL(error, "neither the cache nor a temporary folder can be written")) &&
           path_format(path, error, "%s/%016" PRIx64 ".png", cache->folder, key);
}
