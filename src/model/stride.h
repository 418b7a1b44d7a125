// Measures how fast the ground must pass under a gait.
#pragma once

#include "model/gait.h"
#include "model/humanoid.h"

// For gait_stride(), from the planted foot. The body has legs.
double stride_measure(Gait *gait, const Humanoid *body);
