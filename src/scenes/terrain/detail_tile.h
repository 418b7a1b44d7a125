// The one repeating texture from which the natural material takes its detail, at several scales.
#pragma once

#include "base/table_cache.h"
#include "gpu/texture.h"

enum { DETAIL_TILE_SIDE = 512 };

// Red and green are the slope of broken rock, blue is its tone, and alpha an unrelated soft noise. Each has a
// mean of 1/2, which is what its mipmaps fade to, and a standard deviation of 1/6.
bool detail_tile_make(Texture *tile, TableCache *tables, Error *error);
