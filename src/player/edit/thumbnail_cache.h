// The folder of thumbnails, in which a picture is named after all that it is drawn from.
#pragma once

#include "engine/preset.h"

enum { THUMBNAIL_CACHE_FILES = 4000 };

typedef struct {
    char folder[PATH_MAX];
    bool is_temporary; // the user's cache cannot be written
} ThumbnailCache;

// Past THUMBNAIL_CACHE_FILES, removes those that have gone unused the longest.
void thumbnail_cache_open(ThumbnailCache *cache);
void thumbnail_cache_close(const ThumbnailCache *cache);

// Changes with the preset's text, the files that it reads, and the program's version.
bool thumbnail_cache_key(const Preset *preset, uint64_t *key, Error *error);

bool thumbnail_cache_path(const ThumbnailCache *cache, uint64_t key, char *path, Error *error);
