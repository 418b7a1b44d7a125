// The heights round the eye, in nested levels, each twice as wide and as coarse as the last. A level is a
// window of tiles that wraps round, so moving the eye replaces only those at its edge. Towards its range, a
// level morphs into the next. The shaders' share is shaders/terrain/endless/clipmap.glsl.
#pragma once

#include "scenes/terrain/endless/tiles.h"

enum { CLIPMAP_MAX_LEVELS = 14, WINDOW_TILES = 11, WINDOW_CELLS = WINDOW_TILES * TILE_CELLS };

// Distances from the eye, in a level's own cells. A tile is drawn if it comes within the range, and so may
// reach 84 + 24 sqrt(2) = 118: just short of where the next level starts to morph.
enum { LEVEL_RANGE = 84, MORPH_START = 60, MORPH_END = 83 };

#define SINKING_START                                                                                        \
    0.75 // of the reach. From there the land sinks to 0, so that nothing enters the view at once

// Zero is "not made yet".
typedef struct {
    // Each has the levels' windows one above another.
    Texture heights;
    Texture vertices; // the height and that of the shadows' top; then both as the next level has them
    Texture landforms;
    Texture new_heights, new_vertices, new_landforms;                 // a tile on its way there
    float *copy;                                                      // of `heights`
    TileTag tags[2][CLIPMAP_MAX_LEVELS][WINDOW_TILES * WINDOW_TILES]; // of `heights`, and of the others

    int levels;
    double reach;     // in world units
    double origin[2]; // the vertex that shaders count from, near the eye
    double focus[2];  // the eye, in vertices from there
    double lift;      // and its height over the land's top, in cells
    double eye_height, spacing[2];
} Clipmap;

// terrain.view_distance, or as much of it as the levels can cover.
double clipmap_reach(const Land *land);

bool clipmap_prepare(PassRunner *runner, const Params *params, Error *error);

// Centers it on the eye, and makes the tiles that are missing. May wait for the GPU.
bool clipmap_update(Clipmap *clipmap, PassRunner *runner, const Land *land, const double eye[3],
                    Error *error);
void clipmap_free(Clipmap *clipmap);

void clipmap_define(const Params *params, Text *defines);
void clipmap_upload(Program *program, const Clipmap *clipmap);

// Of a vertex within the level's window, counted in that level's cells.
double clipmap_sample(const Clipmap *clipmap, int level, double x, double z);

// The height at which a level draws one of its own vertices, which is counted from the origin.
double clipmap_vertex_height(const Clipmap *clipmap, int level, const int vertex[2]);

// From 0 where a level has its own heights, to 1 where it has those of the next.
double clipmap_morph(const Clipmap *clipmap, int level, const double vertex[2]);

// The height at which the ground is drawn, at a vertex counted from the origin.
double clipmap_ground(const Clipmap *clipmap, const double vertex[2]);
