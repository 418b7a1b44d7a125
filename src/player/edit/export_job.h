// An export from the panel. It is this program's own `export` or `share` in another process, so the picture
// goes on.
#pragma once

#include "engine/preset.h"
#include "player/edit/job.h"
#include "scenes/terrain/map_sampler.h"

#include <limits.h>

typedef struct {
    const char *label;
    const char *extension; // of the file that it writes
    const char *engine;    // or NULL
    bool is_map;
    bool is_share; // then it runs `share`
} ExportJobKind;

enum { EXPORT_JOB_KIND_COUNT = 5 };
extern const ExportJobKind EXPORT_JOB_KINDS[EXPORT_JOB_KIND_COUNT], SHARE_JOB_KIND;

// Zero is the usual size, a land's heights or a pattern's color, and the working folder.
typedef struct {
    int size;                          // samples a side; an engine gets the nearest that it takes
    Layer layer;                       // of a map
    int material_size, material_layer; // the same for a pattern, by MATERIAL_LAYERS
    char folder[PATH_MAX];
} ExportSettings;

// Zero is idle.
typedef struct {
    Job process;
    bool is_share;
    char path[PATH_MAX];
} ExportJob;

// The whole path of an unused NAME-SUFFIX.EXT in the folder, which is made if it is missing. `suffix` may be
// NULL.
bool export_pick_path(char *path, const char *folder, const char *name, const char *suffix,
                      const char *extension, Error *error);

// Writes under an unused name in the folder, which is made if it is missing. `preset` gives the name, and a
// shared look its comments.
bool export_job_start(ExportJob *job, const ExportJobKind *kind, const ExportSettings *settings,
                      const Preset *preset, const Params *params, double seconds, Error *error);
