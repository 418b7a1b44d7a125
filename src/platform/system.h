// Processes, threads and memory, where systems differ.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

#define OWN_PROGRAM_PATH "/proc/self/exe"
#define CHILD_FILE "/dev/fd/3"
#define CHILD_SECOND_INPUT "4" // its descriptor
#define RECURSIVE_MUTEX PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP
#define WAKE_SIGNAL SIGRTMIN // nobody else sends it

// Starts a program from PATH that reads `input`, prints to `log`, and has the descriptor `file` as
// CHILD_FILE. Returns zero, or an `errno` with no process. A stream that is set needs closing, after a
// failure too.
// `second_input` is another descriptor for it, or -1. A detached program has a session of its own, so the
// terminal's signals pass it by, and it blocks none of those that the caller does.
int process_start(const char *const *arguments, int file, int second_input, bool is_detached, pid_t *process,
                  FILE **input, FILE **log);

// For one that has just started: the threads that it has by now keep theirs.
void process_lower_priority(pid_t process, int niceness);

// As pipe(), but programs that are started do not inherit it.
int pipe_open(int ends[2]);

// Lets a pipe carry large frames with few wake-ups. Does nothing to another kind of file.
void pipe_widen(FILE *stream);

// How many cores this process may use.
int core_count(void);

// Gives freed memory back to the system.
void memory_trim(void);

typedef struct {
    char text[256]; // as "Linux 6.1.0 on x86_64"
} SystemName;

SystemName system_name(void);
