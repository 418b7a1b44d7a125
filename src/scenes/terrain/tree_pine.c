#include "scenes/terrain/tree_parts.h"

#include "base/basics.h"

#define BARK VEC3(0.12f, 0.065f, 0.04f)

static Crown pine_crown(void) {
    return (Crown){.shade = VEC3(0.005f, 0.025f, 0.018f),
                   .leaf = VEC3(0.018f, 0.085f, 0.05f),
                   .tip = VEC3(0.07f, 0.19f, 0.08f)};
}

// A cone under `bough`'s base, whose hem goes through the tips of `sides` such boughs. With a `notch`
// below 1, the hem draws in to that share of the reach between them.
static void add_skirt(Mesh *mesh, const Crown *crown, Frond bough, int sides, float t, float notch) {
    const int count = notch < 1 ? 2 * sides : sides;
    for (int i = 0; i < count; i++) {
        tree_frond_point(mesh, crown, &bough, i % 2 ? t * notch : t, 0);
        bough.turns += mesh_fraction(1, count);
    }
    tree_frond_point(mesh, crown, &bough, 0, 0);
    mesh_join(mesh, count, 1);
}

// `level` goes from 0 at the lowest tier to 1 at the top.
static Frond pine_bough(float level) {
    return (Frond){.base = VEC3(0, glm_lerp(0.38f, 1, level), 0),
                   .turns = 2.3f * level,
                   .reach = glm_lerp(0.29f, 0.06f, level),
                   .rise = -0.13f,
                   .droop = glm_lerp(0.09f, 0.01f, level),
                   .width = glm_lerp(0.085f, 0.028f, level),
                   .light = glm_lerp(0.8f, 1, level)};
}

void tree_pine(Mesh *mesh, Detail detail) {
    static const int boughs[] = {8, 8, 7, 7, 6, 5, 5};
    const vec3s bark = BARK;
    Crown crown = pine_crown();
    const MeshRing trunk[] = {
        {TREE_ROOT, 0.045f, bark}, {VEC3(0, 0.08f, 0), 0.026f, bark}, {VEC3(0, 0.9f, 0), 0, bark}};
    if (detail == DETAIL_NEAR)
        mesh_tube(mesh, trunk, COUNT_OF(trunk), 7);
    else
        tree_spike(mesh, 0.042f, trunk[2].center, bark);
    const int tiers = detail == DETAIL_FAR ? 3 : COUNT_OF(boughs);
    for (int i = 0; i < tiers; i++) {
        Frond bough = pine_bough(mesh_fraction(i, detail == DETAIL_FAR ? tiers : tiers - 1));
        crown.heart = mesh_step(bough.base, TREE_UP, -0.22f);
        if (detail == DETAIL_FAR) {
            bough.base.y += 0.207f;
            bough.droop += 0.207f;
            add_skirt(mesh, &crown, bough, i ? 4 : 5, 1, 1);
        } else if (detail == DETAIL_MIDDLE) {
            add_skirt(mesh, &crown, bough, boughs[i], 1.08f, 0.78f);
        } else {
            bough.light *= 1.1f; // makes up for the dark core that shows between the needles
            add_skirt(mesh, &crown, bough, boughs[i], 0.7f, 1);
            for (int j = 0; j < boughs[i]; j++) {
                Frond ragged = bough;
                ragged.turns += mesh_fraction(j, boughs[i]);
                ragged.reach *= 1.04f + 0.08f * tree_jitter(i, j);
                ragged.droop += 0.018f * tree_jitter(j, i + 8);
                tree_leaflets(mesh, &crown, &ragged, 9);
            }
        }
    }
}

// Each tier is the front half of a skirt of four sides.
void tree_pine_card(Mesh *mesh, Detail detail) {
    const bool is_far = detail == DETAIL_FAR;
    const int tiers = is_far ? 3 : 7;
    Crown crown = pine_crown();
    tree_flat_trunk(mesh, 0.034f, 0.9f, BARK);
    for (int i = 0; i < tiers; i++) {
        Frond bough = pine_bough(mesh_fraction(i, is_far ? tiers : tiers - 1));
        crown.heart = mesh_step(bough.base, TREE_UP, -0.22f);
        bough.base.y += is_far ? 0.207f : 0;
        bough.droop += is_far ? 0.207f : 0;
        const int top = tree_frond_point(mesh, &crown, &bough, 0, 0);
        for (int j = 0; j < 3; j++) {
            bough.turns = 0.5f + 0.25f * (float)j + (j == 1 ? 0.06f * tree_jitter(i, 5) : 0);
            tree_frond_point(mesh, &crown, &bough, 0.96f + 0.06f * tree_jitter(i, j), 0);
        }
        mesh_triangle(mesh, top, top + 1, top + 2);
        mesh_triangle(mesh, top, top + 2, top + 3);
    }
}
