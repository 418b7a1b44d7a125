// For --scale auto: finds the largest scale at which the machine holds the frame rate.
#pragma once

enum { GOVERNOR_FRAMES = 7 }; // looked at together, so that one slow frame changes nothing

// Zero is "full size".
typedef struct {
    int steps_down;
    double drawing[GOVERNOR_FRAMES], showing[GOVERNOR_FRAMES];
    int count;
} Governor;

typedef struct {
    double drawing; // the picture, which goes with its area
    double showing; // it in the window, with the panel; the scale does not change this
} FrameCost;

// `period` is the time that a frame may take. All in seconds.
void governor_note(Governor *governor, FrameCost cost, double period);

// From 0.2 to 1.
double governor_scale(const Governor *governor);
