// The band's cameras.
#pragma once

#include "scenes/band/parade.h"
#include "view/camera.h"

// Empty space, as large as the band.
World band_world(const Parade *parade);

// `height` is that of the walkers' model, in its own units.
View band_view(const Parade *parade, const World *world, double height);

// Adds a line if the tour does not close in a loop of this much scene time.
void shots_advise(const Params *params, double length, Text *advice);
