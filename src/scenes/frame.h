// What a scene is asked to draw: one rectangle of a whole picture, at one moment.
#pragma once

#include "base/progress.h"
#include "gpu/texture.h"

typedef struct {
    double seconds;
    int width, height; // of the whole picture
    Rectangle piece;   // lands in the target's lower left corner; zero means the whole
    int samples;       // for each pixel; zero means one

    // In a render, frames come this many seconds apart, and are numbered from second 0. An interval of zero
    // means live: they come as they may. Only a user's shader sees these.
    double interval;
    long number;

    bool is_kiosk;     // so time.wrap is on unless the look says otherwise
    bool keeps_layers; // frames follow one another in a window: see compose/layer_cache.h
    bool is_straight;  // an 8-bit or 16-bit target gets straight alpha; otherwise colors are premultiplied
    bool is_warm_up;   // the piece is thrown away, and should take the programs that the whole would
    bool continues;    // the piece before this one was of the same picture, so what they share still holds

    Progress progress; // of this piece. With a listener, drawing may wait for the GPU between its steps
} Frame;

typedef enum { PATH_AUTO, PATH_FRAGMENT, PATH_COMPUTE } RenderPath;
