// This program in another process, which works on a look while the picture goes on.
#pragma once

#include "base/child.h"
#include "base/text.h"

// Zero is idle.
typedef struct {
    Child child;
    FILE *progress; // the child's CHILD_FILE, for `--progress`
    int percent;
} Job;

typedef struct {
    const char *name;             // for messages
    const char *const *arguments; // as for child_start()
    const Text *look;             // its standard input
    bool is_detached;             // see child_start_detached()
} JobDesc;

// Failure leaves it idle.
bool job_start(Job *job, JobDesc desc, Error *error);

bool job_is_running(const Job *job);

// Brings `percent` up to date, and says whether job_finish() would return at once.
bool job_poll(Job *job);

// Waits for it, and leaves it idle.
bool job_finish(Job *job, Error *error);
