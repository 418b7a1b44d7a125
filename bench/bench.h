// The parts of the benchmark. Each prints its own table.
#pragma once

#include "race.h"

typedef struct {
    const char *webgl_noise, *fastnoise2; // files; the second may be NULL
    const char *other_rivals[8];
    int other_count;
    int rounds;
    const char *scratch; // a folder, removed at the end
} Bench;

// kernels.c
bool bench_frame(const Bench *bench, Error *error);
bool bench_field(const Bench *bench, Error *error);
bool bench_large_frame(const Bench *bench, Error *error);
bool bench_scaling(const Bench *bench, Error *error);
bool bench_loop(const Bench *bench, Error *error);
bool bench_presets(const Bench *bench, Error *error);

// terrain.c
bool bench_terrain(const Bench *bench, Error *error);

// memory.c
bool bench_memory(const Bench *bench, Error *error);

// A field of a process's status file, such as "VmRSS:"; zero when there is none.
double status_megabytes(const char *file, const char *field);

// commands.c
bool bench_output(const Bench *bench, Error *error);
bool bench_peaks(const Bench *bench, Error *error);
bool bench_start(const Bench *bench, Error *error);
