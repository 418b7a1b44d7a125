// One picture into one file, drawn in strips so that its size is bounded by neither memory nor the GPU.
#pragma once

#include "base/progress.h"
#include "engine/renderer.h"

enum { PICTURE_MAX_SIDE = 65536 };

bool still_write(Renderer *renderer, const Params *params, const Frame *frame, const char *path,
                 const Progress *progress, Error *error);
