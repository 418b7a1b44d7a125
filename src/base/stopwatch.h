#pragma once

#include <time.h>

// Seconds since an arbitrary start. Setting the system's date does not move it.
static inline double stopwatch_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
