// What `render` makes: a picture, a sequence of pictures, a video, or raw frames.
#pragma once

#include "output/codec.h"
#include "output/reel.h"

enum { MEDIA_MAX_SAMPLES = 1024 };

typedef struct {
    bool is_given;
    long first, end; // without the end, which is LONG_MAX for "to the last"
} FrameRange;

// Zero is the default of every field but the path and the frame's size.
typedef struct {
    const char *path; // its extension picks the format; "-" is standard output
    Frame frame;      // the first
    double duration, fps;
    FrameRange frames;
    int depth;
    const char *codec;
    const Show *show; // a playlist, which then lasts one round
    bool resumes;     // skips the pictures of a sequence that are there
    bool is_still;    // even if the name holds a counter
} MediaRequest;

typedef enum { MEDIA_STILL, MEDIA_SEQUENCE, MEDIA_VIDEO, MEDIA_RAW } MediaKind;

// A request with nothing left open. It borrows the path.
typedef struct {
    MediaKind kind;
    const char *path;
    Span counter; // within the path of a sequence, such as "%05d"
    Reel reel;
    double fps;
    int depth; // of the file
    const ImageFormat *format;
    const Codec *codec;
    bool resumes;
} MediaPlan;

// Refuses what cannot be made, and needs no GPU.
bool media_plan(MediaPlan *plan, const MediaRequest *request, const Params *params, Error *error);

bool media_write(Renderer *renderer, const Params *params, const MediaPlan *plan, const Progress *progress,
                 Error *error);
