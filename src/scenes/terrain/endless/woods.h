// The trees of endless land: each species' lattice, cut into plots that are planted when they are first
// needed.
#pragma once

#include "scenes/terrain/tree_set.h"
#include "view/projection.h"

// Of terrain.tree_distance. Trees cast shadows this far, and all have their full size there.
#define TREE_SHADOW_REACH 0.35

typedef struct {
    TileTag tag;
    TreeList list;  // counted from its corner
    bool is_stored; // in the gathered set
} Plot;

// Zero is "not made yet".
typedef struct {
    Plot *plots[SPECIES_COUNT];
    int sides[SPECIES_COUNT]; // of those caches
    Texture target;
    TreeSet gathered; // counted from the clipmap's origin
} Woods;

// terrain.tree_distance, but no farther than the land stands at its full height.
double woods_reach(const Land *land);

// Each of these may change the runner's program, and waits for the GPU if it plants a plot.

// Gathers the plots that the projection may see. Their trees stand on the ground as it is drawn, and thin
// out.
bool woods_gather_seen(Woods *woods, PassRunner *runner, const Land *land, const Clipmap *clipmap,
                       const Projection *projection, Error *error);

// Gathers the trees that stand in the box, as they were planted.
bool woods_gather_within(Woods *woods, PassRunner *runner, const Land *land, const Clipmap *clipmap,
                         const Bounds *box, Error *error);

// As forest_avoid(), anywhere in the world. A plot that cannot be planted is bare.
bool woods_avoid(Woods *woods, PassRunner *runner, const Land *land, double point[3], double radius);

void woods_free(Woods *woods);
