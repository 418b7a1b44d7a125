// What the driver can do. Everything in gpu/ works on the calling thread's current context, whose functions
// and capabilities gpu_load() keeps for the whole process.
#pragma once

#include "base/error.h"

// From the best down. Desktop OpenGL comes before ES, since users' shaders are mostly written for it.
typedef enum { GPU_ANY_LEVEL, GPU_GL_45, GPU_GL_33, GPU_ES_31, GPU_LEVEL_END } GpuLevel;

typedef struct {
    const char *option; // as --gl spells it
    const char *name, *glsl_version;
    int major, minor;
} GpuLevelFacts;

extern const GpuLevelFacts GPU_LEVELS[GPU_LEVEL_END];

// NULL takes $NOISESCAPE_GL, and nothing gives GPU_ANY_LEVEL.
bool gpu_level_parse(const char *option, GpuLevel *level, Error *error);

typedef struct {
    GpuLevel level;
    char renderer[128], version[128];
    int version_number; // of the context, such as 41; it may be above the level's
    int max_texture_size, max_texture_units;
    bool is_software, is_llvmpipe;
    bool converts_slowly; // from float to int: see shaders/lib/integer.glsl
    bool has_compute, has_clip_control, has_clip_distances, has_timers;
    bool draws_floats, filters_floats, compiles_in_background;
} GpuCapabilities;

// Works at `level`, or at the best that the context has. Refuses a context that has none.
bool gpu_load(ns_loader loader, GpuLevel level, Error *error);

const GpuCapabilities *gpu_capabilities(void);

static inline bool gpu_is_es(void) {
    return gpu_capabilities()->level == GPU_ES_31;
}

// For a context of our own. With $NOISESCAPE_GL_DEBUG set, gpu_check() then also fails on undefined behavior,
// and gives the driver's words.
void gpu_watch_errors(void);

// Fails when the driver has recorded an error since the last check. `doing` completes "while ...".
bool gpu_check(const char *doing, Error *error);

// Waits until all that is queued has been drawn.
void gpu_finish(void);

// The GPU's own time for what is queued between the two calls, which waits for it. NaN without timers.
typedef unsigned GpuTimer;
GpuTimer gpu_timer_start(void);
double gpu_timer_seconds(GpuTimer timer);
