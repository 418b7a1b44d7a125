// The parts of the benchmark. Each prints its own table.
#pragma once

#include "comparison.h"

#include <time.h>

typedef struct {
    const char *webgl_noise, *fastnoise2; // files; the second may be NULL
    const char *other_rivals[8];
    int other_count;
    int rounds;
    const char *scratch; // a folder, removed at the end
} Bench;

// The processor time that this thread has taken.
static inline double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// kernels.c
bool bench_frame(const Bench *bench, Error *error);
bool bench_field(const Bench *bench, Error *error);
bool bench_large_frame(const Bench *bench, Error *error);
bool bench_scaling(const Bench *bench, Error *error);
bool bench_loop(const Bench *bench, Error *error);
bool bench_presets(const Bench *bench, Error *error);

// ground.c
bool bench_ground(const Bench *bench, Error *error);

// terrain.c
bool bench_terrain(const Bench *bench, Error *error);
bool bench_endless(const Bench *bench, Error *error);

// culling.c
bool bench_culling(const Bench *bench, Error *error);

// erosion.c
bool bench_erosion(const Bench *bench, Error *error);

// sky.c
bool bench_sky(const Bench *bench, Error *error);

// compositor.c
bool bench_compositor(const Bench *bench, Error *error);
bool bench_layered_poster(const Bench *bench, Error *error);

// flow.c
bool bench_flow(const Bench *bench, Error *error);

// looks.c
bool bench_looks(const Bench *bench, Error *error);

// growth.c
bool bench_growth(const Bench *bench, Error *error);

// user_shader.c
bool bench_shader(const Bench *bench, Error *error);

// buffers.c
bool bench_buffers(const Bench *bench, Error *error);

// switch.c
bool bench_switch(const Bench *bench, Error *error);

// memory.c
bool bench_memory(const Bench *bench, Error *error);

// A field of a process's status file, such as "VmRSS:"; zero when there is none.
double status_megabytes(const char *file, const char *field);

// export.c and band.c
bool bench_export(const Bench *bench, Error *error);
bool bench_band(const Bench *bench, Error *error);

// physics.c
bool bench_physics(const Bench *bench, Error *error);

// paths.c
bool bench_paths(const Bench *bench, Error *error);

// players.c
bool bench_show(const Bench *bench, Error *error);
bool bench_osc(const Bench *bench, Error *error);

// sound.c
bool bench_sound(const Bench *bench, Error *error);

// large_model.c
bool large_model_write(const char *path, Error *error);

// commands.c

typedef struct {
    double output_bytes, peak_megabytes;
} Usage;

// Reads its standard output to the end, as the next program in a pipe would.
bool run_program(const char *const *arguments, Usage *usage, Error *error);

// The arguments are borrowed, and become the state of `terms.run`, which by default only runs them.
bool enter_command(Comparison *comparison, const char *name, const char *const *arguments, Candidate terms,
                   Error *error);

// For the programs that are started from now on, with Mesa's and NVIDIA's drivers.
void use_shader_cache(bool is_used);

bool bench_output(const Bench *bench, Error *error);
bool bench_peaks(const Bench *bench, Error *error);
bool bench_start(const Bench *bench, Error *error);
