// The island's trees. Foliage is single sheets, to be drawn from both sides and lit by the normal as
// given, which points out of the crown. Ambient occlusion is baked into the colors.
#pragma once

#include "view/mesh.h"

typedef enum { SPECIES_PALM, SPECIES_CAMPHOR, SPECIES_PINE, SPECIES_COUNT } Species;

// At most 900, 100 and 16 triangles, for trees over 70, over 10 and under 10 pixels tall.
typedef enum { DETAIL_NEAR, DETAIL_MIDDLE, DETAIL_FAR, DETAIL_COUNT } Detail;

enum { CARD_DETAILS = DETAIL_COUNT - DETAIL_MIDDLE }; // the nearest has no card

// For collisions, of a tree of height 1.
#define TREE_TRUNK_RADIUS 0.04f

// Adds a tree 1 high with its foot at the origin. Its trunk goes on to y = -0.12, so that it never
// floats on a slope. The caller frees the mesh, after a failure too.
bool tree_mesh(Species species, Detail detail, Mesh *mesh, Error *error);

// The same tree as a card: a cutout with just enough relief to be lit, which is seen only from +z and from
// less than 35 degrees above or below. At most 18 triangles for DETAIL_MIDDLE, and 7 for DETAIL_FAR.
bool tree_card(Species species, Detail detail, Mesh *mesh, Error *error);
