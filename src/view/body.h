// A ball in a world, which keeps clear of ground, ceiling, water and trunks.
#pragma once

#include "view/world.h"

typedef struct {
    double radius;
    double below, above; // the room that it needs under and over its center
    double draft;        // how far below the water's surface that room may reach
} Body;

// The heights that its center can have here; the floor lies above the ceiling where it does not fit.
Column body_room(const Body *body, const World *world, double x, double z);

bool body_touches_trunk(const Body *body, const World *world, const double point[3]);

// Moves it to the nearest place where it fits, on dry land if asked and if there is any. Does nothing to
// a body that already fits.
void body_settle(const Body *body, const World *world, double point[3], bool wants_land);

// Moves it sideways, sliding along whatever would lift it by more than `steepest` times the way, and keeps
// it within its room. `step` becomes the way that it really went.
void body_slide(const Body *body, const World *world, double point[3], double step[2], double steepest);
