// Draws the clipmap's levels as rings of chunks, with shaders/terrain/endless/ground.vert. Their light comes
// from tiles of normals, which are finer than the triangles and are made when they are first seen.
#pragma once

#include "scenes/terrain/endless/clipmap.h"
#include "view/projection.h"

enum { RING_TILES = 8 }; // no more come within a level's range, along either axis

enum { RING_CHUNK_CELLS = TILE_CELLS / 2 };

// A quarter of a tile.
typedef struct {
    int first[2], level; // its first vertex, counted from the clipmap's origin
    int normals[2][2];   // that vertex's texel in the level's normals, and in the next level's
} RingChunk;

typedef struct {
    Texture normals;
    TileTag tags[RING_TILES * RING_TILES];
    RingChunk chunks[4 * RING_TILES * RING_TILES];
    int count;
} Ring;

// Zero is "not made yet".
typedef struct {
    Ring levels[CLIPMAP_MAX_LEVELS];
    int count;
    Texture new_heights, new_normals;
    VertexArray vertices, cells; // of whole chunks, and of a part of one
} Rings;

bool rings_prepare(PassRunner *runner, Error *error);
void rings_define(Text *defines);

// The projection counts from the clipmap's origin. This may change the runner's program.
bool rings_choose(Rings *rings, PassRunner *runner, const Land *land, const Clipmap *clipmap,
                  const Projection *projection, Error *error);
void rings_draw(Rings *rings, Program *program, Draw draw);
void rings_free(Rings *rings);

// Where ground.vert puts one of a chunk's vertices, which are numbered along x first.
void ring_chunk_position(const RingChunk *chunk, int number, const Land *land, const Clipmap *clipmap,
                         double position[3]);

// Draws the flagged cells of one chunk.
void rings_draw_cells(Rings *rings, const RingChunk *chunk, const bool *is_drawn, Program *program,
                      Draw draw);
