#include "scenes/terrain/tree_choice.h"

#include "base/basics.h"

// A tree that is this many pixels tall gets the finer mesh. In a forest of more than USUAL_TREES, it must be
// taller, so that the triangles grow more slowly than the trees.
#define NEAR_PIXELS 60.0
#define MIDDLE_PIXELS 9.0
#define USUAL_TREES 8000.0

#define CARD_SLOPE 0.7  // of the steepest line of sight in which a card passes for a tree
#define FIRST_TO_GO 0.5 // of a set's reach, where the first tree is gone
#define GROWTH 0.25     // the last share of its own distance, over which a tree shrinks

double tree_least_pixels(const TreeSet *set, Detail detail) {
    return (detail == DETAIL_NEAR ? NEAR_PIXELS : MIDDLE_PIXELS) * sqrt(fmax(1, set->crowd / USUAL_TREES));
}

void tree_choice_define(Text *defines) {
    text_format(defines, "#define CROWN_REACH %f\n#define CARD_SLOPE %f\n", CROWN_REACH, CARD_SLOPE);
    text_format(defines, "#define FIRST_TO_GO %f\n#define GROWTH %f\n", FIRST_TO_GO, GROWTH);
    text_format(defines, "#define SHAPE_CARD %d\n#define SHAPE_CLOSED %d\n#define SHAPE_COUNT %d\n",
                SHAPE_CARD, SHAPE_CLOSED, SHAPE_COUNT);
}

// False for one that is out of the set's reach.
static bool place(const TreeSet *set, Tree *tree) {
    const double x = tree->foot[0] - set->middle[0], y = tree->foot[1] - set->middle[1],
                 z = tree->foot[2] - set->middle[2];
    if (!set->clipmap)
        return fabs(x) < set->reach && fabs(z) < set->reach;
    const double luck = 0.5 + 0.5 * tree->turn[0], own = blend(FIRST_TO_GO, 1, luck * luck) * set->reach;
    const double grown = fmin((1 - sqrt(x * x + y * y + z * z) / own) / GROWTH, 1);
    if (grown <= 0)
        return false;
    const Land *land = set->land;
    tree->size *= (float)(grown * (2 - grown));
    tree->foot[1] = (float)clipmap_ground(
        set->clipmap, (double[]){(tree->foot[0] + land->half[0]) / land->grid.spacing[0],
                                 (tree->foot[2] + land->half[1]) / land->grid.spacing[1]});
    return true;
}

// False if the line of sight is too steep for a card.
static bool turn_to_eye(Tree *tree, const double eye[3]) {
    const double x = eye[0] - tree->foot[0], z = eye[2] - tree->foot[2], level = sqrt(x * x + z * z);
    if (fabs(eye[1] - tree->foot[1] - tree->size / 2) >= CARD_SLOPE * level)
        return false;
    tree->turn[0] = (float)(z / level);
    tree->turn[1] = (float)(x / level);
    return true;
}

int tree_choose(const TreeView *view, const TreeRun *run, int index, Tree *instance) {
    const Projection *projection = view->projection;
    float *foot = instance->foot;
    *instance = run->list->trees[index];
    foot[0] = (float)(foot[0] + run->offset[0]);
    foot[2] = (float)(foot[2] + run->offset[1]);
    if (!place(view->set, instance))
        return SHAPE_UNSEEN;
    const double reach = CROWN_REACH * instance->size;
    const Bounds box = {{foot[0] - reach, foot[1] - reach, foot[2] - reach},
                        {foot[0] + reach, foot[1] + 2 * reach, foot[2] + reach}};
    if (!frustum_intersects(projection, &box) || (view->horizon && horizon_hides_box(view->horizon, &box)))
        return SHAPE_UNSEEN;
    const double pixels = instance->size * projection_scale(projection, &box);
    const bool is_near = pixels > tree_least_pixels(view->set, DETAIL_NEAR),
               is_far = pixels <= tree_least_pixels(view->set, DETAIL_MIDDLE);
    if (pixels < view->card_pixels && turn_to_eye(instance, projection->eye))
        return SHAPE_CARD + is_far;
    if (is_near)
        return DETAIL_NEAR;
    // Below the nearest detail, a camphor's lumps and trunk are open only underneath.
    const bool is_closed = run->species == SPECIES_CAMPHOR && projection->near > 0 &&
                           projection->eye[1] > foot[1] + instance->size;
    return (is_closed ? SHAPE_CLOSED : DETAIL_MIDDLE) + is_far;
}
