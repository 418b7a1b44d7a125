// What a fuzz target provides. tests/fuzz/run fuzzes with one.
#pragma once

#include "base/file.h"
#include "base/path.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { FUZZ_SEEDS = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A sound file to start from, of more than four bytes, which the caller frees.
Text fuzz_seed(int index);

static inline Text fuzz_text(const void *bytes, size_t size) {
    Text text = {0};
    text_add(&text, "");
    text_add_bytes(&text, bytes, size);
    return text;
}

static inline Text fuzz_seed_among(const char *const seeds[FUZZ_SEEDS], int index) {
    return fuzz_text(seeds[index], span_length(span_of(seeds[index])));
}

// For a parser that reads files: a folder of this process's own.
static inline void fuzz_path(char *path, const char *name) {
    const char *folder = getenv("TMPDIR");
    Error error;
    const bool ok =
        path_format(path, &error, "%s/noisescape-fuzz-%d/%s", folder ? folder : "/tmp", getpid(), name) &&
        path_make_folders(path, &error);
    assert(ok);
}

static inline void fuzz_write(char *path, const char *name, const void *bytes, size_t size) {
    fuzz_path(path, name);
    FILE *file = fopen(path, "we");
    assert(file);
    const bool ok = fwrite(bytes, 1, size, file) == size;
    assert(fclose(file) == 0 && ok);
}

// The folder goes with its last file.
static inline void fuzz_remove(const char *name) {
    char path[PATH_MAX];
    fuzz_path(path, name);
    remove(path);
    fuzz_path(path, "");
    rmdir(path);
}
