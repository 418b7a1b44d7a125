// File names and folders. Every `path` that is written to has room for PATH_MAX bytes.
#pragma once

#include "base/error.h"
#include "platform/files.h"

#include <limits.h>

// Like snprintf(), but a path that does not fit is an error.
bool path_format(char *path, Error *error, const char *format, ...) PRINTF_LIKE(3);

// Whether it starts as "https://" does.
bool is_url(const char *path);

// Skips file://, or what early versions of VS Code's Shader Toy extension put before a local path.
const char *path_after_scheme(const char *path);

// The part after the last slash.
const char *path_name(const char *path);

// `typed`, which may start with "~/", as seen from the folder of the file `origin`; "" is the working folder.
bool path_absolute(char *path, const char *typed, const char *origin, Error *error);

// An absolute path without ".", ".." or doubled slashes, by its text alone: no link is followed.
void path_normalize(char *path, const char *absolute);

// The folder that holds `file`, ending in a dot.
bool path_folder(char *path, const char *file, Error *error);

// The name that writing to `file` would create or change: links are followed, also to what is not there yet.
bool path_follow(char *path, const char *file, Error *error);

// The first of STEM.EXT, STEM-2.EXT and so on that does not exist.
bool path_unused(char *path, const char *stem, const char *extension, Error *error);

// Makes every missing folder on the way to this file.
bool path_make_folders(const char *file, Error *error);

// `name` inside the user's noisescape folder, USER_CONFIG or USER_CACHE. Nothing is created.
bool path_in_user_folder(char *path, UserFolder folder, const char *name, Error *error);

// Finds a font of the DejaVu family, such as "DejaVuSans.ttf".
bool path_of_font(char *path, const char *file, Error *error);

// Makes processes take turns at a file, so that none writes between another's reading and writing.
// Waits for the folder of this file, which is made if it is missing. A process must hold one lock at a time.
// Returns -1 if the folder cannot be opened; writing to it will then say why.
int folder_lock(const char *file);

// Accepts -1.
void folder_unlock(int lock);
