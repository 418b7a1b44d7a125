// A Möbius band in a figure of eight, with characters that walk its one side.
#pragma once

#include "scenes/scene.h"

typedef enum { FINISH_COLOR, FINISH_GRADIENT, FINISH_PATTERN } Finish; // band.material

extern const ParamGroup FINISH_PARAMS;
extern const Scene BAND_SCENE;
