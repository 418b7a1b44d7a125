// Chance for new seeds and surprises. The same state gives the same run.
#pragma once

#include <stdlib.h>

typedef struct {
    unsigned short state[3];
} Random;

static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * erand48(random->state);
}

// From 0 to count - 1.
static inline int random_below(Random *random, int count) {
    return (int)random_between(random, 0, count);
}
