// How long work reports to its caller, and learns that it should stop.
#pragma once

#include "base/error.h"

// Zero is "nobody is listening".
typedef struct {
    bool (*report)(void *listener, double done); // `done` is 0 to 1; false asks the work to stop
    void *listener;
} Progress;

static inline bool progress_report(const Progress *progress, double done, Error *error) {
    return !progress->report || progress->report(progress->listener, done) || FAIL(error, "interrupted");
}
