#pragma once

#include "output/media.h"

// A still or a sequence: a file for each frame.
bool pictures_write(Renderer *renderer, const Params *params, const MediaPlan *plan, const Progress *progress,
                    Error *error);
