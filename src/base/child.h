// Another program that reads what we write. It is started with a list of arguments, never through a shell.
#pragma once

#include "base/error.h"
#include "platform/system.h"

// Zero is "not running".
typedef struct {
    const char *name;
    pid_t process;
    FILE *input, *log;
    FILE *output;     // see child_start_writer()
    bool was_cut_off; // it stopped reading before the end
    bool is_reader, is_detached;
    bool is_terse; // then any word from it means failure, whatever its status
} Child;

// Looks for arguments[0] on PATH. `file` is a descriptor, which the child opens as CHILD_FILE. Stop the child
// after a failure too.
bool child_start(Child *child, const char *const *arguments, int file, Error *error);

// The same with another descriptor, or -1, which it gets as CHILD_SECOND_INPUT.
bool child_start_with_input(Child *child, const char *const *arguments, int file, int second_input,
                            Error *error);

// The same for a program that changes nothing that lasts. It may run beside another, as teardown leaves it to
// end by itself.
bool child_start_reader(Child *child, const char *const *arguments, int file, Error *error);

// The same for one that writes to CHILD_FILE, which is a pipe to `output`.
bool child_start_writer(Child *child, const char *const *arguments, Error *error);

// As child_start_reader(), for one that cleans up after itself on SIGTERM, and hears nothing from the
// terminal.
bool child_start_detached(Child *child, const char *const *arguments, int file, Error *error);

void child_end_input(Child *child);
bool child_has_ended(const Child *child);

// Ends its input and waits. If it failed, the error quotes its last lines.
bool child_finish(Child *child, Error *error);

// Kills it, unless it has finished.
void child_stop(Child *child);
