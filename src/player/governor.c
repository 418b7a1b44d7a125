#include "player/governor.h"

#include "base/basics.h"

#include <stdlib.h>

enum { STEPS = 20, LEAST_STEPS = 4 };

// Of a period. The rest is left for the swap, which cannot be timed apart from its wait for the screen.
#define USABLE_SHARE 0.85

// The scale rises only with this much to spare, or it would flicker between two steps.
#define CAUTION 0.85

static int compare(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double median(double *seconds) {
    qsort(seconds, GOVERNOR_FRAMES, sizeof *seconds, compare);
    return seconds[GOVERNOR_FRAMES / 2];
}

static int steps_within(double budget, double drawing, int steps_now) {
    return (int)clamp(steps_now * sqrt(budget / fmax(drawing, 1e-9)), LEAST_STEPS, STEPS);
}

void governor_note(Governor *governor, FrameCost cost, double period) {
    governor->drawing[governor->count] = cost.drawing;
    governor->showing[governor->count] = cost.showing;
    if (++governor->count < GOVERNOR_FRAMES)
        return;
    governor->count = 0;

    // Where showing alone is too slow, a still coarser picture would gain little.
    const double drawing = median(governor->drawing), showing = median(governor->showing);
    const double budget = fmax(USABLE_SHARE * period - showing, showing / 2);
    const int now = STEPS - governor->steps_down;
    const int steps = drawing > budget ? steps_within(budget, drawing, now)
                                       : max_int(now, steps_within(CAUTION * budget, drawing, now));
    governor->steps_down = STEPS - steps;
}

double governor_scale(const Governor *governor) {
    return (double)(STEPS - governor->steps_down) / STEPS;
}
