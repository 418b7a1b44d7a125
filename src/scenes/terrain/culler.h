// Leaves out the cells, trees, water and sky that the land hides. In an MSAA target llvmpipe shades every
// fragment, even one that fails the depth test. A GPU does not, so there nothing is culled.
#pragma once

#include "scenes/terrain/endless/endless.h"
#include "scenes/terrain/heightfield.h"
#include "scenes/terrain/lod_chunks.h"
#include "view/horizon.h"

// Zero is "not made yet".
typedef struct {
    Horizon *storage;
    const Horizon *horizon; // NULL while this view has none
    HorizonPoint *points;   // the vertices of each side's chunks
    bool *is_submerged;     // for each of endless land's, whether opaque water hides it
    int point_room;
} Culler;

// For the chunks that were chosen for this projection, and a viewport `width` pixels wide. `ceiling` may be
// NULL.
bool culler_update(Culler *culler, const LodChunks *chunks, Heightfield *floor, Heightfield *ceiling,
                   const Projection *projection, int width, Error *error);

// The same for the rings of endless land. Its sea hides the bed wherever it is `opaque_depth` deep, unless
// that is 0.
bool culler_update_endless(Culler *culler, const Endless *endless, const Projection *projection, int width,
                           double opaque_depth, Error *error);
void culler_free(Culler *culler);

// As lod_chunks_draw(), when there is a horizon.
void culler_draw_ground(const Culler *culler, LodChunks *chunks, HorizonSide side, const Program *program,
                        Draw draw);

// As rings_draw(), when there is a horizon.
void culler_draw_rings(const Culler *culler, Rings *rings, Program *program, Draw draw);

// As pass_cover(), for the tiles in which water at `level` may be seen, and for those in which the sky may.
// The sky is also hidden by a sea, if `sea_level` is above zero. `horizon` may be NULL.
void culler_cover_water(const Horizon *horizon, const Projection *projection, double level,
                        const PassRunner *runner, Draw draw);
void culler_cover_sky(const Horizon *horizon, const Projection *projection, double sea_level,
                      const PassRunner *runner, Draw draw);
