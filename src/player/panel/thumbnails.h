// The thumbnails that the panel shows, as textures. One is made for as long as passes keep drawing it.
#pragma once

#include "gpu/texture.h"
#include "player/edit/thumbnail_maker.h"
#include "player/panel/card_cache.h"

#define THUMBNAIL_SHAPE ((float)THUMBNAIL_WIDTH / THUMBNAIL_HEIGHT)

typedef struct {
    uint64_t id, last_pass;
    bool is_current;  // otherwise it is on its way, and an earlier picture may stand in
    bool has_picture; // in the texture, which passes from one thumbnail to the next
    Texture texture;
    uint64_t content; // a hash of its pixels
    Text problem;
} Thumbnail;

// Zero is "none yet".
typedef struct {
    ThumbnailMaker *maker;
    Thumbnail items[MOST_THUMBNAILS];
    uint64_t passes;
} Thumbnails;

// Draws the picture, or a blank while it is on its way, or a mark if it has failed. Returns the reason for
// that until the pass ends, and otherwise NULL. Call it only for what is in view.
const char *thumbnails_draw(Thumbnails *thumbnails, CardCache *card, Box box,
                            const ThumbnailRequest *request);
void thumbnails_end_pass(Thumbnails *thumbnails);

// Has each checked against its files when it is next drawn.
void thumbnails_refresh(Thumbnails *thumbnails);

// These two need one and the same context. The first takes what is finished, and is true if there was any.
bool thumbnails_update(Thumbnails *thumbnails);
void thumbnails_free(Thumbnails *thumbnails);
