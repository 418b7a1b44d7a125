// Hair and cloth: a cycle of a motion is simulated ahead until it settles, and kept as a closed table of the
// moves of the bones that rigid bodies carry. See docs/walkers.md.
#pragma once

#include "base/progress.h"
#include "model/controls.h"
#include "model/stride.h"

enum { PHYSICS_LIMIT_SECONDS = 1200, PHYSICS_LIMIT_BODY_SECONDS = 250000 };

// Zero is "nothing swings".
typedef struct {
    int *bones, bone_count;
    Rigid *moves; // of those bones, for each sample in turn
    int sample_count;
    Text warnings; // of the bodies that blew up
} Physics;

// Refuses a cycle that is past the limits, and warns of the bodies that no solve will take.
bool physics_check(const Model *model, double seconds, Text *warnings, Error *error);

// Failure leaves it zero.
bool physics_solve(Physics *physics, const Model *model, const Cycle *cycle, const Progress *progress,
                   Error *error);
void physics_free(Physics *physics);

// Takes over the controls of its bones. The phase is from 0 to 1.
void physics_sample(const Physics *physics, double phase, Controls *controls);
