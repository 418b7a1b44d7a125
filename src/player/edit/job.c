#include "player/edit/job.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void forget(Job *job) {
    child_stop(&job->child);
    if (job->progress)
        fclose(job->progress);
    job->progress = NULL;
}

bool job_start(Job *job, JobDesc desc, Error *error) {
    *job = (Job){.progress = tmpfile()};
    if (!job->progress)
        return FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    if (!text_ok(desc.look, error) || !(desc.is_detached ? child_start_detached : child_start)(
                                          &job->child, desc.arguments, fileno(job->progress), error)) {
        forget(job);
        return false;
    }
    job->child.name = desc.name;
    fputs(text_string(desc.look), job->child.input);
    child_end_input(&job->child);
    return true;
}

bool job_is_running(const Job *job) {
    return job->progress != NULL;
}

// The last whole line counts.
bool job_poll(Job *job) {
    char lines[512] = "";
    if (pread(fileno(job->progress), lines, sizeof lines - 1, 0) > 0)
        for (char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1)
            job->percent = (int)strtol(line, NULL, 10);
    return child_has_ended(&job->child);
}

bool job_finish(Job *job, Error *error) {
    const bool ok = child_finish(&job->child, error);
    forget(job);
    return ok;
}
