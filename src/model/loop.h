// A stretch of a motion, made to stay on the spot and to end where it begins.
#pragma once

#include "model/motion.h"

// Zero is empty.
typedef struct {
    const Model *model;
    Motion motion;
    double first, frames;
    vec3s travel;         // over the ground, in one cycle
    Controls gap;         // what would turn the last pose into the first
    vec2s *weight_ranges; // for each morph: the least and the most among zero and its keys
} Loop;

// A `last` of zero is the motion's end. Free the loop after a failure too.
bool loop_create(Loop *loop, const Model *model, Span vmd, double first, double last, Error *error);
void loop_free(Loop *loop);

// Changes controls that are at rest. The phase is from 0 to 1.
void loop_sample(const Loop *loop, double phase, Controls *controls);
