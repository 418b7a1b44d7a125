// Our own walk, on the spot, for a standard humanoid of any build. The left heel lands at phase 0.
#pragma once

#include "model/controls.h"
#include "model/humanoid.h"

#define WALK_SECONDS 1.1 // two steps, at an easy 109 a minute

typedef struct {
    const Model *model;
    Humanoid body;
    float stride; // zero for a model that is no humanoid
    float lead;   // how far ahead of its place at rest a foot lands, in strides
    float crouch; // how far the hips sink, so that the feet are always within reach
} Walk;

Walk walk_plan(const Model *model);

// Sets the controls of the bones that walk, and leaves the others. The phase is from 0 to 1.
void walk_sample(const Walk *walk, float phase, Controls *controls);
