// Keeps the picture of the panel's card from frame to frame. Without a GPU, its thousands of small blended
// triangles cost several times as much as one copy.
#pragma once

#include "gpu/texture.h"
#include "player/panel/box.h"

// Zero is empty. Its owner frees the texture.
typedef struct {
    Texture texture; // as large as the window
    unsigned hash;
} CardCache;

// Draws the hollow card of the last pass into the window. With `is_direct` nothing is kept, as in a second
// context, whose framebuffers the first could not free.
void card_cache_draw(CardCache *cache, Box card, int window_width, int window_height, bool is_direct);
