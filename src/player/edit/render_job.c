#include "player/edit/render_job.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stopwatch.h"
#include "params/preset_text.h"

#include <signal.h>
#include <string.h>

bool render_job_start(RenderJob *job, const RenderPlan *plan, Error *error) {
    enum { FIXED_ARGUMENTS = 6 };
    const char *arguments[FIXED_ARGUMENTS + MOST_RENDER_OPTIONS + 1] = {
        OWN_PROGRAM_PATH, "render", STANDARD_INPUT_PATH, "--quiet", "--progress", CHILD_FILE};
    const char **next = arguments + FIXED_ARGUMENTS;
    for (size_t at = 0; at < plan->options.length; at += strlen(plan->options.data + at) + 1)
        *next++ = plan->options.data + at;
    *job = (RenderJob){0};
    memcpy(job->path, plan->path, sizeof job->path);
    Text text = {0};
    preset_text_write(&plan->look, &text);
    const bool ok =
        path_make_folders(job->path, error) &&
        job_start(&job->process, (JobDesc){"The render", arguments, &text, .is_detached = true}, error);
    text_free(&text);
    return ok;
}

// What came before the first percent, such as compiling, says nothing about the rest.
bool render_job_poll(RenderJob *job) {
    const int before = job->process.percent;
    const bool has_ended = job_poll(&job->process);
    const int percent = job->process.percent;
    if (!job->first_percent) {
        job->first_percent = percent;
        job->first_time = stopwatch_now();
    } else if (percent > before) {
        job->seconds_left =
            (stopwatch_now() - job->first_time) * (100 - percent) / (percent - job->first_percent);
    }
    return has_ended;
}

void render_job_cancel(RenderJob *job) {
    job->is_canceled = true;
    if (job->process.child.process)
        kill(job->process.child.process, SIGTERM);
}

bool render_job_finish(RenderJob *job, Error *error) {
    const bool ok = job_finish(&job->process, error);
    if (!job->is_canceled || ok)
        return ok;
    return file_exists(job->path) || FAIL(error, "Canceled %s: nothing was written", path_name(job->path));
}
