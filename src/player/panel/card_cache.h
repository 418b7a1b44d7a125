// Keeps the picture of the panel, the gallery or Explore from frame to frame, and paints only what changes.
// Without a GPU, the card's thousands of small blended triangles cost several times as much as one copy.
#pragma once

#include "gpu/texture.h"
#include "player/panel/damage.h"

// Zero is empty. Its owner frees the texture.
typedef struct {
    const char *id;               // of the card in the last pass
    Texture texture;              // as large as the window
    DamageGrid laid_out, painted; // of its opaque part, in the last pass and in the texture
} CardCache;

// Begins an opaque, interactive card, at most one in a pass. The id must last, and be the start of no other
// card's.
void card_cache_begin(CardCache *cache, const char *id, Box card);

// As ui_image(), within the card. `content` differs whenever the texture's pixels do.
void card_cache_image(CardCache *cache, Box box, const Texture *texture, uint64_t content);

// Draws all of the last pass into the window, which is bound. With `is_direct` nothing is kept, as in a
// second context, whose framebuffers the first could not free.
void card_cache_draw(CardCache *cache, const Texture *window, bool is_direct);
