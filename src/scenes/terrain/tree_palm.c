#include "scenes/terrain/tree_parts.h"

#define BARK VEC3(0.27f, 0.19f, 0.115f)

static void add_palm_frond(Mesh *mesh, const Crown *crown, const Frond *frond, Detail detail) {
    const int first = mesh->vertex_count;
    if (detail == DETAIL_NEAR) {
        tree_leaflets(mesh, crown, frond, 22);
    } else if (detail == DETAIL_MIDDLE) {
        for (int i = 0; i <= 3; i++)
            tree_frond_point(mesh, crown, frond, 0.36f * (float)i, 0);
        const int left = tree_frond_point(mesh, crown, frond, 0.6f, 0.95f);
        const int right = tree_frond_point(mesh, crown, frond, 0.6f, -0.95f);
        for (int i = first; i < first + 3; i++) {
            mesh_triangle(mesh, i, i + 1, left);
            mesh_triangle(mesh, i + 1, i, right);
        }
    } else {
        Frond blade = *frond; // one triangle stands for the whole arch
        blade.width *= 2;
        blade.light *= 0.8f;
        tree_frond_point(mesh, crown, &blade, 0, 0);
        tree_frond_point(mesh, crown, &blade, 0.97f, 1.6f);
        tree_frond_point(mesh, crown, &blade, 0.7f, -0.35f);
        mesh_triangle(mesh, first, first + 2, first + 1);
    }
}

static void add_palm_trunk(Mesh *mesh, vec3s top, Detail detail) {
    enum { RINGS = 23 };
    const vec3s bark = BARK;
    if (detail == DETAIL_FAR) {
        tree_spike(mesh, 0.04f, mesh_step(top, TREE_UP, 0.08f), bark);
        return;
    }
    const bool ringed = detail == DETAIL_NEAR;
    const int count = ringed ? RINGS : 4;
    MeshRing rings[RINGS] = {{TREE_ROOT, 0.036f, bark}};
    for (int i = 1; i < count; i++) {
        // Rings come in close pairs, a light ledge and the dark groove above it.
        const float ledge = ringed ? (float)(i % 2) * 2 - 1 : 0;
        const float t = ringed ? ((float)i - 0.7f + 0.35f * ledge) / (RINGS - 2) : mesh_fraction(i, 3);
        rings[i] = (MeshRing){VEC3(top.x * t * (1.8f - 0.8f * t), top.y * t, 0),
                              glm_lerp(0.026f, 0.015f, t) * (ringed ? 1 + 0.08f * ledge : 1.2f),
                              glms_vec3_scale(bark, 1 + 0.35f * ledge)};
    }
    mesh_tube(mesh, rings, count, ringed ? 6 : 3);
}

static Crown palm_crown(vec3s top) {
    return (Crown){mesh_step(top, TREE_UP, -0.15f), VEC3(0.018f, 0.06f, 0.012f), VEC3(0.075f, 0.21f, 0.022f),
                   VEC3(0.27f, 0.39f, 0.04f)};
}

// `age` goes from 0 to 1: young fronds stand up and old ones hang.
static Frond palm_frond(vec3s top, float turns, float age) {
    return (Frond){.base = top,
                   .turns = turns,
                   .reach = 0.2f + 0.2f * sinf(2.2f * age),
                   .rise = glm_lerp(0.54f, 0.08f, age),
                   .droop = 0.34f - 0.04f * age,
                   .width = 0.085f,
                   .light = 1 - 0.3f * age};
}

void tree_palm(Mesh *mesh, Detail detail) {
    enum { FRONDS = 13 };
    const vec3s top = VEC3(0.13f, 0.79f, 0);
    const Crown crown = palm_crown(top);
    add_palm_trunk(mesh, top, detail);
    for (int i = 0; i < FRONDS; i++) {
        const Frond frond = palm_frond(top, GOLDEN_TURN * (float)i, mesh_fraction(i, FRONDS - 1));
        add_palm_frond(mesh, &crown, &frond, detail);
    }
    for (int i = 0; detail == DETAIL_NEAR && i < 3; i++)
        mesh_ball(mesh, glms_vec3_add(top, mesh_around(mesh_fraction(i, 3), 0.03f, -0.035f)), 0.023f,
                  VEC3(0.17f, 0.11f, 0.025f), 5);
}

// It stands upright, or all would lean the same way on the screen. Its fronds go to either side in turn.
void tree_palm_card(Mesh *mesh, Detail detail) {
    const int fronds = detail == DETAIL_FAR ? 6 : 8;
    const vec3s top = VEC3(0, 0.79f, 0);
    const Crown crown = palm_crown(top);
    tree_flat_trunk(mesh, 0.036f, 1, BARK);
    for (int i = 0; i < fronds; i++) {
        const float age = mesh_fraction(i, fronds - 1), forward = 0.18f * age * age - 0.04f;
        Frond frond = palm_frond(top, i % 2 ? 0.5f + forward : -forward, age);
        frond.width *= detail == DETAIL_FAR ? 2.2f : 1.3f;
        const int base = tree_frond_point(mesh, &crown, &frond, 0, 0);
        const int tip = tree_frond_point(mesh, &crown, &frond, 1.06f, 0);
        const int hem = tree_frond_point(mesh, &crown, &frond, 0.55f, i % 2 ? 0.9f : -0.9f);
        const int arch = detail == DETAIL_FAR ? tip : tree_frond_point(mesh, &crown, &frond, 0.55f, 0);
        mesh_triangle(mesh, base, hem, arch);
        if (arch != tip)
            mesh_triangle(mesh, arch, hem, tip);
    }
}
