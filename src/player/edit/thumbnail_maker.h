// Small pictures of presets and looks. A thread reads them from the cache, or has `noisescape render` draw
// them at a low priority, so that a slow or crashing shader cannot hold the player. Needs no context.
#pragma once

#include "gpu/picture_decode.h"
#include "params/params.h"

enum { THUMBNAIL_WIDTH = 320, THUMBNAIL_HEIGHT = 180, MOST_THUMBNAILS = 160 };

typedef struct ThumbnailMaker ThumbnailMaker;

typedef struct {
    uint64_t id;          // not zero; requests with the same one are for the same picture
    const char *source;   // as for preset_open(); its picture is cached
    const Params *params; // in place of a source
    double seconds;       // of those
} ThumbnailRequest;

typedef struct {
    uint64_t id;
    Pixels pixels; // the taker's to free; none if it has failed
    Error problem;
} ThumbnailResult;

// `program` is the path of noisescape, and is borrowed. NULL if there is no thread to be had.
ThumbnailMaker *thumbnail_maker_create(const char *program);

// Accepts NULL. Abandons what is being drawn.
void thumbnail_maker_destroy(ThumbnailMaker *maker);

// Returns at once, and is repeated in every round until the result is taken. The first of a round comes
// first, but 3D presets come last.
void thumbnail_maker_ask(ThumbnailMaker *maker, const ThumbnailRequest *request);

// Abandons what was not asked for in this round.
void thumbnail_maker_end_round(ThumbnailMaker *maker);

// False when nothing is finished.
bool thumbnail_maker_take(ThumbnailMaker *maker, ThumbnailResult *result);
