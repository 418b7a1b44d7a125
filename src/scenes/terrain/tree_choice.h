// Whether a view draws a tree, and how simply. The host chooses only where there are no compute shaders:
// shaders/terrain/cull/choose.comp has the same rules.
#pragma once

#include "scenes/terrain/tree_set.h"
#include "view/horizon.h"

// How a tree is drawn. The first are the meshes of each Detail. The others have a middle and a far one.
enum {
    SHAPE_CARD = DETAIL_COUNT,
    SHAPE_CLOSED = SHAPE_CARD + CARD_DETAILS, // a mesh, without its back faces
    SHAPE_COUNT = SHAPE_CLOSED + DETAIL_COUNT - DETAIL_MIDDLE,
    SHAPE_UNSEEN = SHAPE_COUNT
};

typedef struct {
    const TreeSet *set;
    const Projection *projection;
    const Horizon *horizon; // optional
    double card_pixels;     // terrain.tree_cards
} TreeView;

// A tree that is at least this many pixels tall gets the mesh of that Detail.
double tree_least_pixels(const TreeSet *set, Detail detail);

// The shape of one of the run's trees, and unless that is SHAPE_UNSEEN, its instance.
int tree_choose(const TreeView *view, const TreeRun *run, int index, Tree *instance);

// The rules' constants, for the shader.
void tree_choice_define(Text *defines);
