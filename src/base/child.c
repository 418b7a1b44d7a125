#include "base/child.h"

#include "base/teardown.h"
#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LAST_LINES = 4 };

static bool start(Child *child, const char *const *arguments, int file, int second_input, Error *error) {
    teardown_lock();
    const int cause = process_start(arguments, file, second_input, child->is_detached, &child->process,
                                    &child->input, &child->log);
    if (!child->is_reader)
        teardown_set_child(child->process);
    teardown_unlock();
    if (cause == ENOENT)
        return FAIL(error, "the program %s was not found: install it, or add its folder to PATH",
                    child->name);
    return !cause || FAIL(error, "cannot start %s: %s", child->name, strerror(cause));
}

bool child_start(Child *child, const char *const *arguments, int file, Error *error) {
    return child_start_with_input(child, arguments, file, -1, error);
}

bool child_start_with_input(Child *child, const char *const *arguments, int file, int second_input,
                            Error *error) {
    *child = (Child){.name = arguments[0]};
    return start(child, arguments, file, second_input, error);
}

bool child_start_reader(Child *child, const char *const *arguments, int file, Error *error) {
    *child = (Child){.name = arguments[0], .is_reader = true};
    return start(child, arguments, file, -1, error);
}

bool child_start_detached(Child *child, const char *const *arguments, int file, Error *error) {
    *child = (Child){.name = arguments[0], .is_reader = true, .is_detached = true};
    return start(child, arguments, file, -1, error);
}

bool child_start_writer(Child *child, const char *const *arguments, Error *error) {
    int ends[2];
    *child = (Child){0};
    if (pipe_open(ends) != 0)
        return FAIL(error, "cannot start %s: %s", arguments[0], strerror(errno));
    FILE *output = fdopen(ends[0], "rb");
    if (output)
        pipe_widen(output);
    else
        close(ends[0]);
    const bool ok = output ? child_start_reader(child, arguments, ends[1], error) : FAIL_MEMORY(error);
    child->output = output;
    close(ends[1]);
    return ok;
}

static int wait_for(Child *child) {
    int status = -1;
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR)
        continue;
    child->process = 0;
    if (!child->is_reader)
        teardown_set_child(0);
    return status;
}

static Span last_lines(FILE *log, char *buffer, long size) {
    if (fseek(log, -size, SEEK_END) != 0)
        rewind(log);
    Span words = span_trim((Span){buffer, buffer + fread(buffer, 1, (size_t)size, log)});
    const char *start = words.end;
    for (int lines = 0; start > words.start && (lines += start[-1] == '\n') < LAST_LINES;)
        start--;
    return (Span){start, words.end};
}

void child_end_input(Child *child) {
    if (!child->input)
        return;
    child->was_cut_off = ferror(child->input);
    child->was_cut_off |= fclose(child->input) != 0;
    child->input = NULL;
}

bool child_has_ended(const Child *child) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)child->process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

bool child_finish(Child *child, Error *error) {
    child_end_input(child);
    const int status = wait_for(child);
    const bool ended_well = status == 0 && !child->was_cut_off;
    char buffer[1024];
    const Span words = last_lines(child->log, buffer, sizeof buffer);
    if (span_length(words) && (child->is_terse || !ended_well))
        return FAIL(error, "%s failed, saying:\n%.*s", child->name, (int)span_length(words), words.start);
    if (WIFSIGNALED(status))
        return FAIL(error, "%s was ended by a signal: %s", child->name, strsignal(WTERMSIG(status)));
    return ended_well ||
           FAIL(error, "%s ended early with status %d, and said nothing", child->name, WEXITSTATUS(status));
}

void child_stop(Child *child) {
    if (child->process) {
        kill(child->process, SIGKILL);
        wait_for(child);
    }
    if (child->input)
        fclose(child->input);
    if (child->output)
        fclose(child->output);
    if (child->log)
        fclose(child->log);
    *child = (Child){0};
}
