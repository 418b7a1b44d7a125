// A look that is like another.
#pragma once

#include "params/params.h"
#include "player/edit/random.h"

// A near one keeps the seed and the program. A far one may gain a feature, such as mirrors.
typedef enum { DISTANCE_NEAR, DISTANCE_MIDDLE, DISTANCE_FAR, DISTANCE_COUNT } Distance;
typedef enum { ASPECT_COLOR, ASPECT_SHAPE, ASPECT_MOTION, ASPECT_COUNT } Aspect;

typedef struct {
    Distance distance;
    bool is_locked[ASPECT_COUNT];
} VariationSettings;

// Varies every layer that shows, but for keys with keyframes. `turn` counts the variations of one look, so
// that each gets other colors. The chance of one aspect does not depend on the locks of the others.
bool vary(Params *look, const VariationSettings *settings, int turn, Random *random, Error *error);
