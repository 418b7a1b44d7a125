// The picture that is showing, on its way to another program. Its size and rate never change.
#pragma once

#include "gpu/readback.h"
#include "player/frame_sender.h"

#define LIVE_OUTPUT_USUAL_FPS 30.0

// Zero is "off". Fill in the size and the rate before opening it.
typedef struct {
    int width, height;
    double fps;
    bool overlaps; // a picture is collected a step after it was asked for, so that a GPU is not waited for

    FrameSender *sender;
    Texture resized;
    Readback readback;
    bool is_reading;
    bool is_stale;    // the picture has changed since it was last read
    double next_read; // by stopwatch_now()
} LiveOutput;

bool live_output_open(LiveOutput *output, int descriptor, Error *error);

// For each turn of the player's loop. False when the output has ended, as with a closed pipe.
bool live_output_step(LiveOutput *output, const Texture *picture, bool is_new, Error *error);

// Whether a picture has yet to reach the sender, so that another step should come within a frame.
bool live_output_is_behind(const LiveOutput *output);

// The context must still be current.
void live_output_close(LiveOutput *output);
