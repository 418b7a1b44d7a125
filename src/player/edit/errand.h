// An export from the panel. It is this program's own `export` in another process, so the picture goes on.
#pragma once

#include "base/child.h"
#include "params/params.h"

#include <limits.h>

typedef struct {
    const char *label;
    const char *suffix; // of the name that it writes
    const char *engine; // or NULL
} ErrandKind;

enum { ERRAND_KIND_COUNT = 5 };
extern const ErrandKind ERRAND_KINDS[ERRAND_KIND_COUNT];

// Zero is idle.
typedef struct {
    Child child;
    FILE *progress;
    int percent;
    char path[PATH_MAX];
} Errand;

// Writes under an unused name in the working folder.
bool errand_start(Errand *errand, const ErrandKind *kind, const char *name, const Params *params,
                  double seconds, Error *error);

bool errand_is_running(const Errand *errand);

// Brings `percent` up to date, and says whether errand_finish() would return at once.
bool errand_poll(Errand *errand);

// Waits for it, and leaves it idle with its path.
bool errand_finish(Errand *errand, Error *error);
