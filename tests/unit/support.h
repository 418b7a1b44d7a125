// What the unit tests have in common.
#pragma once

#include "engine/schema.h"

// cmocka.h needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Runs a call whose last argument is `&error`, and fails the test with its message.
#define MUST(call)                                                                                           \
    do {                                                                                                     \
        Error error = {""};                                                                                  \
        if (!(call))                                                                                         \
            fail_msg("%s: %s", #call, error.message);                                                        \
    } while (0)

// The defaults, changed by a list of "KEY=VALUE".
#define PARAMS_WITH(...) params_with((const char *const[]){__VA_ARGS__, NULL})

static inline Params params_with(const char *const *assignments) {
    Params params = {0};
    MUST(schema_defaults(&params, &error));
    for (; *assignments; assignments++)
        MUST(params_assign(&params, *assignments, &error));
    return params;
}
