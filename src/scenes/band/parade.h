// Where the band and its walkers are at one moment. No GL.
#pragma once

#include "model/gait.h"
#include "scenes/band/ribbon.h"

extern const ParamGroup TURN_PARAMS, WALKER_PARAMS;

enum { MOST_WALKERS = 256 };

typedef struct {
    const Params *params;
    double time;
    Ribbon ribbon;
    Lane lane;
    mat3s to_world; // the band's turn and scale
    double walker_scale;
} Parade;

void parade_make(Parade *parade, const Params *params, double time);

// In the band's own space.
typedef struct {
    Stance stance;
    mat4s placing; // of its model
    double phase;  // of its gait
} Walker;

// The gait may be NULL, when the phase is not needed.
Walker parade_walker(const Parade *parade, const Gait *gait, int number);

// With time.loop, adds a line if the walk or the spin does not close in that time.
void parade_advise(const Params *params, Text *advice);
