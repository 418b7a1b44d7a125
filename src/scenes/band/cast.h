// The walkers' model and motion, read from their files when those change.
#pragma once

#include "params/params.h"
#include "scenes/band/puppet.h"

// Zero is "nobody yet".
typedef struct {
    Puppet *puppet;
    Gait *gait;
    uint64_t model_print, gait_print;
} Cast;

// Failure leaves it as it was.
bool cast_update(Cast *cast, const Params *params, Error *error);
void cast_free(Cast *cast);

// A scene's check_files(), which needs no context.
bool cast_check_files(const Params *params, int *culprit, Text *warnings, Error *error);
