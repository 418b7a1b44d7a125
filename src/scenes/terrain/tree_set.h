// The trees that a view chooses from: a block's forest, or some plots of endless land. Where there are
// compute shaders, the GPU has a copy.
#pragma once

#include "gpu/buffer.h"
#include "scenes/terrain/endless/clipmap.h"
#include "scenes/terrain/forest.h"

enum { BATCH_TREES = 256 }; // what one work group culls

#define CROWN_REACH 0.6 // of a tree's size: how far from its foot it may reach, and twice that upwards

typedef struct {
    const TreeList *list;
    Species species;
    int first;        // its place among the stored trees
    double offset[2]; // of its feet, in x and z
} TreeRun;

// Zero is "not made yet".
typedef struct {
    TreeRun *runs; // in the order of the species
    int count, capacity;
    double crowd; // trees are drawn as simply as among this many

    // Only those within `reach` of `middle` count, along x and z. With a clipmap, each instead shrinks away
    // at a distance of its own, up to `reach`, and stands on the ground as that is drawn.
    double middle[3], reach;
    const Clipmap *clipmap;
    const Land *land;

    Buffer stored, batches;
    int batch_starts[SPECIES_COUNT + 1]; // the last is that of an empty batch, which ends them
} TreeSet;

// All of a forest, which must outlast the set's use.
bool tree_set_of_forest(TreeSet *set, const Forest *forest, Error *error);

// Or in steps, with runs that are small enough to have been culled as wholes. Beginning empties the runs, and
// keeps what was stored unless `room`, in trees, has grown.
bool tree_set_begin(TreeSet *set, int room, Error *error);
bool tree_set_add(TreeSet *set, TreeRun run, bool is_stored, Error *error);
bool tree_set_end(TreeSet *set, Error *error);

void tree_set_free(TreeSet *set);
