#include "cli/progress_bar.h"

#include "base/basics.h"
#include "base/stopwatch.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

// A signal handler has no other way to speak.
static volatile sig_atomic_t caught_signal;

static void catch_signal(int number) {
    caught_signal = number;
}

static bool report(void *listener, double done) {
    ProgressBar *bar = listener;
    const double now = stopwatch_now(), elapsed = now - bar->start;
    if (bar->wanted && done > 0 && elapsed > 0.5 && now - bar->last_drawn > 0.1) {
        enum { WIDTH = 30 };
        const long left = lround(elapsed * (1 - done) / done);
        fprintf(stderr, "\r[%-*.*s] %3.0f%%  %ld:%02ld left\033[K", WIDTH, (int)(done * WIDTH),
                "##############################", floor(100 * done), left / 60, left % 60);
        bar->drawn = true;
        bar->last_drawn = now;
    }
    if (bar->copy && (int)(100 * done) > bar->copied_percent) {
        bar->copied_percent = (int)(100 * done);
        fprintf(bar->copy, "%d\n", bar->copied_percent);
        fflush(bar->copy);
    }
    return !caught_signal;
}

void progress_bar_catch_signals(void) {
    // A second signal ends the process at once. One that is ignored, as under nohup, stays so.
    static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction catching = {.sa_handler = catch_signal, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        struct sigaction before;
        if (sigaction(ENDINGS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(ENDINGS[i], &catching, NULL);
    }
}

Progress progress_bar_begin(ProgressBar *bar, bool quiet) {
    *bar = (ProgressBar){.wanted = !quiet && isatty(STDERR_FILENO), .start = stopwatch_now()};
    return (Progress){report, bar};
}

bool progress_bar_copy_to(ProgressBar *bar, const char *path, Error *error) {
    bar->copy = fopen(path, "ae");
    return bar->copy || FAIL(error, "%s: cannot write: %s", path, strerror(errno));
}

void progress_bar_end(const ProgressBar *bar) {
    if (bar->copy)
        fclose(bar->copy);
    if (bar->drawn)
        fputs("\r\033[K", stderr);
}

void progress_bar_obey_signal(void) {
    if (caught_signal)
        raise(caught_signal);
}
