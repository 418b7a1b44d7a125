#include "player/edit/render_job.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stopwatch.h"
#include "params/preset_text.h"
#include "player/edit/export_job.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static void forget(RenderJob *job) {
    child_stop(&job->child);
    if (job->progress)
        fclose(job->progress);
    job->progress = NULL;
}

bool render_job_start(RenderJob *job, const RenderPlan *plan, Error *error) {
    enum { FIXED_ARGUMENTS = 6 };
    const char *arguments[FIXED_ARGUMENTS + MOST_RENDER_OPTIONS + 1] = {
        OWN_PROGRAM_PATH, "render", STANDARD_INPUT_PATH, "--quiet", "--progress", CHILD_FILE};
    const char **next = arguments + FIXED_ARGUMENTS;
    for (size_t at = 0; at < plan->options.length; at += strlen(plan->options.data + at) + 1)
        *next++ = plan->options.data + at;
    *job = (RenderJob){.progress = tmpfile()};
    memcpy(job->path, plan->path, sizeof job->path);
    Text text = {0};
    preset_text_write(&plan->look, &text);
    const bool ok = (job->progress || FAIL(error, "cannot make a temporary file: %s", strerror(errno))) &&
                    text_ok(&text, error) && path_make_folders(job->path, error) &&
                    child_start_detached(&job->child, arguments, fileno(job->progress), error);
    if (ok) {
        job->child.name = "The render";
        fputs(text_string(&text), job->child.input);
        child_end_input(&job->child);
    } else {
        forget(job);
    }
    text_free(&text);
    return ok;
}

bool render_job_is_running(const RenderJob *job) {
    return job->progress != NULL;
}

// What came before the first percent, such as compiling, says nothing about the rest.
bool render_job_poll(RenderJob *job) {
    const int percent = job_percent(job->progress);
    if (!job->first_percent) {
        job->first_percent = percent;
        job->first_time = stopwatch_now();
    } else if (percent > job->percent) {
        job->seconds_left =
            (stopwatch_now() - job->first_time) * (100 - percent) / (percent - job->first_percent);
    }
    job->percent = percent;
    return child_has_ended(&job->child);
}

void render_job_cancel(RenderJob *job) {
    job->is_canceled = true;
    if (job->child.process)
        kill(job->child.process, SIGTERM);
}

bool render_job_finish(RenderJob *job, Error *error) {
    const bool ok = child_finish(&job->child, error);
    forget(job);
    if (!job->is_canceled || ok)
        return ok;
    return file_exists(job->path) || FAIL(error, "Canceled %s: nothing was written", path_name(job->path));
}
