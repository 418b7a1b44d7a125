// The file that a key names, with those that it names in turn: a shader's includes and pictures, a model's
// textures, a cube's faces. They find each other by relative paths, so a copy keeps their layout.
#pragma once

#include "params/table.h"

#include <limits.h>

typedef struct GroupFile {
    struct GroupFile *next;
    bool is_code; // then it may name others of the group
    char source[PATH_MAX];
    char place[PATH_MAX]; // absolute, with no "." or ".."
} GroupFile;

// Zero is empty.
typedef struct {
    GroupFile *first;     // those that exist, each once
    char place[PATH_MAX]; // of the key's own file, which for a cube map may be a pattern
    size_t root;          // how much of every place is the folder that holds them all, with its slash
    bool needs_folder;    // of its own, since what lies beside it matters
    uint64_t hash;        // equal for keys that one copy can serve
} FileGroup;

// For a key whose value names a file. Free the group after a failure too.
bool file_group_gather(FileGroup *group, const Params *params, int index, Error *error);
void file_group_free(FileGroup *group);
