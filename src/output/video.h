#pragma once

#include "output/media.h"

// Raw RGB frames, to standard output or through ffmpeg. The caller should ignore SIGPIPE.
bool video_write(Renderer *renderer, const Params *params, const MediaPlan *plan, const Progress *progress,
                 Error *error);
