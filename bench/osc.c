// What a stream of OSC costs. It is measured by osc_player, since this program links no MIDI library.
#include "bench.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

bool bench_osc(const Bench *bench, Error *error) {
#ifdef OSC_PROGRAM
    char rounds[16];
    snprintf(rounds, sizeof rounds, "%d", bench->rounds);
    fflush(stdout);
    pid_t child = 0;
    int status = 0;
    return (posix_spawn(&child, OSC_PROGRAM, NULL, NULL, (char *[]){OSC_PROGRAM, rounds, NULL}, environ) ==
                0 &&
            waitpid(child, &status, 0) == child && status == 0) ||
           FAIL(error, "%s failed", OSC_PROGRAM);
#else
    (void)bench, (void)error;
    puts("\nOSC is not measured: this build has no player");
    return true;
#endif
}
