// Threads that work through jobs while the caller prepares the next. With one worker, jobs keep their order.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct Crew Crew;

typedef struct {
    int workers;
    size_t job_size; // the crew holds one more job than it has workers
    bool (*work)(void *context, void *job, Error *error);
    void *context;
} CrewPlan;

Crew *crew_create(const CrewPlan *plan, Error *error);

// Waits for room for a job, to be filled and then submitted. NULL, with the error, once a job has failed.
void *crew_vacancy(Crew *crew, Error *error);
void crew_submit(Crew *crew);

// Waits for the jobs, and frees the crew. Unless `ok`, it drops those not yet begun, leaves `error` alone,
// and returns false. Accepts NULL.
bool crew_finish(Crew *crew, bool ok, Error *error);

// How many cores this process may use.
int core_count(void);
