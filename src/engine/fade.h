// From one look to another. Like ones morph number by number, and unlike ones cross-fade,
// unless the second has a transition.
#pragma once

#include "engine/renderer.h"

// What is kept between frames. Zero is "nothing yet".
typedef struct {
    Params morphs[2];
} Fader;

// As renderer_draw(), with the looks' own seconds. A `share` of 0 is the first look alone, and 1 the second.
bool fader_draw(Fader *fader, Renderer *renderer, const FadeSource looks[2], double share, const Frame *frame,
                const Texture *target, Error *error);

// Builds what a fade to this look will need in 8-bit frames like this one, by drawing its piece, or if it
// has none its left edge.
bool fader_warm(Renderer *renderer, FadeSource look, const Frame *frame, Error *error);

// Whether a fade between them would show one pattern from two places, if both were at the same second.
bool fade_pans_or_zooms(const Params *a, const Params *b);

void fader_free(Fader *fader);
