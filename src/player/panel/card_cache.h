// Keeps the picture of the large card, which is the panel, the gallery or Explore, from frame to frame.
// Without a GPU, its thousands of small blended triangles cost several times as much as one copy.
#pragma once

#include "gpu/texture.h"
#include "player/panel/box.h"

// Zero is empty. Its owner frees the texture.
typedef struct {
    const char *id; // of the card in the last pass
    Box card;
    Texture texture; // as large as the window
    uint64_t hash;   // of what it shows; zero for nothing
} CardCache;

// Begins an opaque, interactive card, at most one in a pass. The id must last, and be the start of no other
// card's.
void card_cache_begin(CardCache *cache, const char *id, Box card);

// For when a texture that the card shows has been written.
void card_cache_forget(CardCache *cache);

// Draws all of the last pass into the window. With `is_direct` nothing is kept, as in a second
// context, whose framebuffers the first could not free.
void card_cache_draw(CardCache *cache, int window_width, int window_height, bool is_direct);
