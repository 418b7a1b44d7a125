// What lets players on several machines show one picture: each one's region of it, and a shared clock.
#pragma once

#include "scenes/frame.h"

// 2026-01-01 00:00 UTC in Unix time, which itself is past the limit of a look's clock.
#define WALL_EPOCH 1767225600.0

// As --region gives it, in pixels from the top left. Zero is "all of the picture".
typedef struct {
    int width, height, left, top;
    int whole_width, whole_height;
} Region;

// The sizes and the piece of a frame that is drawn at this scale. Regions that meet still do.
Frame region_frame(Region region, double scale);

typedef struct {
    double seconds;
    double until_next; // frame; zero without a rate
} ClockReading;

// The system's time since the epoch, plus `offset`. With `fps` above zero it is rounded down to a whole
// frame, so that all machines draw the same moments.
ClockReading system_clock_read(double offset, double fps);
