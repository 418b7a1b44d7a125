// Invents looks.
#pragma once

#include "params/params.h"
#include "player/edit/random.h"

// Replaces the noise, pattern and color of `params`. The speed and the phases stay.
bool surprise(Params *params, Random *random, Error *error);
