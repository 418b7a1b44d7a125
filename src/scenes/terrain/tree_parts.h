// What the species of tree_mesh.h share.
#pragma once

#include "scenes/terrain/tree_mesh.h"

#define TREE_ROOT VEC3(0, -0.12f, 0)
#define TREE_UP VEC3(0, 1, 0)
#define GOLDEN_TURN 0.381966f // steps of it never line up, as in real plants

// From -1 to 1, and the same for the same arguments.
float tree_jitter(int item, int trait);

typedef struct {
    vec3s heart; // normals point away from it
    vec3s shade, leaf, tip;
} Crown;

// Returns the new vertex. `light` goes from 0, deep in the shade, to 1 at a sunlit tip.
int tree_foliage(Mesh *mesh, const Crown *crown, vec3s position, float light);

// The cheapest trunk: three triangles.
void tree_spike(Mesh *mesh, float radius, vec3s top, vec3s color);

// A card's trunk: one triangle.
void tree_flat_trunk(Mesh *mesh, float radius, float height, vec3s color);

// A palm's leaf or a pine's bough: an arch with a row of leaflets hanging from each side.
typedef struct {
    vec3s base;
    float turns, reach, rise, droop; // the tip is `rise - droop` above the base
    float width, light;
} Frond;

// Returns the new vertex. `t` goes from the base to the tip, and `side` from -1 to 1 across.
int tree_frond_point(Mesh *mesh, const Crown *crown, const Frond *frond, float t, float side);

// A whole frond, at two triangles a pair.
void tree_leaflets(Mesh *mesh, const Crown *crown, const Frond *frond, int pairs);

void tree_palm(Mesh *mesh, Detail detail);
void tree_camphor(Mesh *mesh, Detail detail);
void tree_pine(Mesh *mesh, Detail detail);
void tree_palm_card(Mesh *mesh, Detail detail);
void tree_camphor_card(Mesh *mesh, Detail detail);
void tree_pine_card(Mesh *mesh, Detail detail);
