#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { CHILD_DESCRIPTOR = 3, SECOND_INPUT_DESCRIPTOR = 4 };

int pipe_open(int ends[2]) {
    return pipe2(ends, O_CLOEXEC);
}

void pipe_widen(FILE *stream) {
    fcntl(fileno(stream), F_SETPIPE_SZ, 1 << 20);
}

static int spawn(pid_t *process, const char *const *arguments, int input, int log, int file, int second_input,
                 bool is_detached) {
    // If our own standard streams are closed, `file` may have the number of one that is replaced below.
    const int lifted = fcntl(file, F_DUPFD_CLOEXEC, CHILD_DESCRIPTOR);
    if (lifted < 0)
        return errno;
    const int second = second_input < 0 ? -1 : fcntl(second_input, F_DUPFD_CLOEXEC, SECOND_INPUT_DESCRIPTOR);
    if (second < 0 && second_input >= 0) {
        const int cause = errno;
        close(lifted);
        return cause;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, lifted, CHILD_DESCRIPTOR);
    if (second >= 0)
        posix_spawn_file_actions_adddup2(&actions, second, SECOND_INPUT_DESCRIPTOR);
    if (is_detached) // it may outlive us, and must not keep a library's socket bound
        posix_spawn_file_actions_addclosefrom_np(&actions, SECOND_INPUT_DESCRIPTOR + (second >= 0));
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes); // with an empty mask
    posix_spawnattr_setflags(&attributes, is_detached ? POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK : 0);
    const int cause =
        posix_spawnp(process, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(lifted);
    if (second >= 0)
        close(second);
    return cause;
}

int process_start(const char *const *arguments, int file, int second_input, bool is_detached, pid_t *process,
                  FILE **input, FILE **log) {
    int ends[2];
    *process = 0;
    if (!(*log = fdopen(memfd_create("log", MFD_CLOEXEC), "r")) || pipe_open(ends) != 0)
        return errno;
    *input = fdopen(ends[1], "wb");
    const int cause =
        *input ? spawn(process, arguments, ends[0], fileno(*log), file, second_input, is_detached) : errno;
    close(ends[0]);
    if (cause)
        *process = 0;
    else
        pipe_widen(*input);
    return cause;
}

void process_lower_priority(pid_t process, int niceness) {
    setpriority(PRIO_PROCESS, (id_t)process, getpriority(PRIO_PROCESS, 0) + niceness);
}

int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void memory_trim(void) {
    malloc_trim(0);
}

SystemName system_name(void) {
    SystemName name = {"unknown"};
    struct utsname system;
    if (uname(&system) == 0)
        snprintf(name.text, sizeof name.text, "%s %s on %s", system.sysname, system.release, system.machine);
    return name;
}
