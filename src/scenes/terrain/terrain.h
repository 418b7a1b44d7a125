// Land made of the noise, with water, forests and a sky.
#pragma once

#include "scenes/scene.h"

extern const Scene TERRAIN_SCENE;
