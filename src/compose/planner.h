// Draws a graph of nodes, with targets from the runner's pool, and says how a large picture is best cut up.
// While the runner prepares programs, the same walk makes no target and draws nothing.
#pragma once

#include "compose/node.h"

bool planner_draw(PassRunner *runner, const Node *node, const Request *request, const Texture *target,
                  Error *error);

// The same into a pooled target or the node's cache, which the caller gives back. NULL on failure.
const Texture *planner_pull(PassRunner *runner, const Node *node, const Request *request, Error *error);

// With a target, the picture ends there, even if it comes from the node's cache.
const Texture *planner_pull_into(PassRunner *runner, const Node *node, const Request *request,
                                 const Texture *target, Error *error);

// A pooled target for the request's piece.
const Texture *planner_take(PassRunner *runner, const Request *request, Error *error);

// Accepts NULL.
void planner_give(PassRunner *runner, const Texture *texture);

// What a look asks of whoever draws it.
typedef struct {
    bool whole;    // each piece would cost as much as all of the picture
    bool feedback; // a frame depends on all before it
    bool blooms;   // in pieces it is drawn twice
    double margin; // round each piece, as a share of the picture's shorter side
} Needs;

// Up to this size, which holds a 4K frame, bloom takes its light from the picture itself. Above, from a small
// copy.
enum { BLOOM_WHOLE_PIXELS = 10000000 };

// A picture is drawn from the top in strips, which are filled piece by piece.
typedef struct {
    int strip_rows;
    int piece_width, piece_height;
} Cut;

// With `in_one_strip`, the caller holds all of the picture at once.
bool planner_cut(Cut *cut, const Needs *needs, const Frame *frame, int pixel_bytes, bool in_one_strip,
                 Error *error);
