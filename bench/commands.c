// The races between whole programs, from their start to their end.
#include "bench.h"

#include "base/path.h"
#include "params/row.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The state is a list of arguments.
static bool run_command(void *state, double time, Error *error) {
    (void)time;
    char *const *arguments = state;
    pid_t child = 0;
    const int cause = posix_spawn(&child, arguments[0], NULL, NULL, arguments, environ);
    if (cause)
        return FAIL(error, "cannot start %s: %s", arguments[0], strerror(cause));
    int status = 0;
    return (waitpid(child, &status, 0) == child && status == 0) || FAIL(error, "%s failed", arguments[0]);
}

static bool enter_command(Race *race, const char *name, const char *const *arguments, Contestant terms,
                          Error *error) {
    terms.state = (void *)arguments;
    terms.run = run_command;
    return race_enter(race, terms, name, error);
}

static bool race_to_first_picture(const Bench *bench, const char *title, Error *error) {
    char picture[PATH_MAX];
    Race race = {0};
    const bool ok =
        path_format(picture, error, "%s/first.png", bench->scratch) &&
        enter_command(&race, "a bare program", PARAM_WORDS(BARE_PROGRAM, bench->webgl_noise), (Contestant){0},
                      error) &&
        enter_command(&race, "render, the default look",
                      PARAM_WORDS(OUR_PROGRAM, "render", "/dev/null", "--size", "64x64", "-o", picture),
                      (Contestant){.most_time = 1.5}, error) &&
        race_run(&race, title, bench->rounds, error);
    race_free(&race);
    return ok;
}

bool bench_start(const Bench *bench, Error *error) {
    if (!race_to_first_picture(bench, "Start to a 64 x 64 picture, shaders cached", error))
        return false;
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("__GL_SHADER_DISK_CACHE", "0", 1);
    const bool ok = race_to_first_picture(bench, "Start to a 64 x 64 picture, no cache", error);
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    unsetenv("__GL_SHADER_DISK_CACHE");
    return ok;
}
