// A render from the panel. It is this program's own `render` in another process, so the picture goes on.
#pragma once

#include "player/edit/job.h"
#include "player/edit/render_plan.h"

// Zero is idle.
typedef struct {
    Job process;
    int first_percent; // the first that was seen, and when, by stopwatch_now()
    double first_time;
    double seconds_left; // zero while there is too little to go by
    bool is_canceled;
    char path[PATH_MAX];
} RenderJob;

// Makes the folder if it is missing.
bool render_job_start(RenderJob *job, const RenderPlan *plan, Error *error);

// Brings the progress up to date, and says whether render_job_finish() would return at once.
bool render_job_poll(RenderJob *job);

// It then ends within a second, and leaves no file unless that was whole already.
void render_job_cancel(RenderJob *job);

// Waits for it, and leaves it idle with its path.
bool render_job_finish(RenderJob *job, Error *error);
