// Files and folders, where systems differ. A call that returns an int fails with -1 and `errno`.
#pragma once

#include <stdint.h>

#define STANDARD_INPUT_PATH "/dev/stdin"
#define STANDARD_OUTPUT_PATH "/dev/stdout"

typedef struct {
    const char *variable, *in_home; // the second holds where the environment lacks the first
} UserFolder;

extern const UserFolder USER_CONFIG, USER_CACHE;
extern const char *const FONT_FOLDERS[]; // that may hold DejaVu; ended by NULL

// Differs whenever a file has been written or replaced. Zero for what is missing, or no plain file.
uint64_t file_stamp(const char *path);

// A file that is gone with its descriptor, unless it was linked to a path. Not every disk has them.
int nameless_file_open(const char *folder);
int nameless_file_link(int descriptor, const char *path);

// Waits until no other process has the lock. Closing the descriptor frees it.
int folder_open_locked(const char *folder);

// Takes the lock of an open file, unless somebody has it. It lasts until every copy of the descriptor is
// closed.
int file_try_lock(int descriptor);

double disk_free_bytes(const char *place); // infinite when it is not known
