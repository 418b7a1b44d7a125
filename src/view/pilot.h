// Steers a camera by hand, and writes where it has got to into the parameters.
#pragma once

#include "view/camera.h"

// What is held down. Each axis is -1 to 1.
typedef struct {
    double forward, right, up, turn;
    bool runs;
    bool space; // the walker jumps; the drone levels and stops
} Controls;

// What the mouse has done since the last call.
typedef struct {
    double look[2]; // degrees to the right and down
    double pan[2];  // to the right and down, in shorter sides of the picture
    double zoom;    // steps of the wheel, inwards
} Gesture;

// Zero is at rest.
typedef struct {
    double velocity[3], turning;
    double unspent; // seconds, less than one step
} Pilot;

// Moves in steps of a fixed length, so the way does not depend on how `seconds` is cut into frames.
bool pilot_fly(Pilot *pilot, Params *params, const World *world, const Controls *controls, double seconds,
               Error *error);

bool pilot_look(Params *params, const World *world, const Gesture *gesture, Error *error);
