#include "scenes/terrain/tree_parts.h"

#include "base/basics.h"

#include <string.h>

#define BARK VEC3(0.15f, 0.1f, 0.06f)

typedef struct {
    vec3s center;
    float radius;
} Lump;

// A ring of a lump: its vertices, and its height and radius on the unit sphere.
typedef struct {
    int sides;
    float y, radius;
} Latitude;

static int add_lump_point(Mesh *mesh, Lump lump, vec3s out, float light) {
    const vec3s position = mesh_step(lump.center, VEC3(out.x, 0.78f * out.y, out.z), lump.radius);
    const vec3s heart = VEC3(0, 0.55f, 0);
    const Crown crown = {glms_vec3_lerp(lump.center, heart, 0.3f), VEC3(0.014f, 0.055f, 0.014f),
                         VEC3(0.07f, 0.21f, 0.026f), VEC3(0.25f, 0.41f, 0.05f)};
    const float depth = glms_vec3_distance(position, heart);
    return tree_foliage(mesh, &crown, position, light + 0.33f * out.y + 0.9f * depth + 0.1f);
}

static void add_lump(Mesh *mesh, Lump lump, const Latitude *rings, int count, float light) {
    const float phase = tree_jitter((int)(1000 * lump.radius), 2);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < rings[i].sides; j++) {
            const float turns = phase + mesh_fraction(j, rings[i].sides);
            add_lump_point(mesh, lump, mesh_around(turns, rings[i].radius, rings[i].y), light);
        }
        mesh_join(mesh, i ? rings[i - 1].sides : 0, rings[i].sides);
    }
}

// Diamonds that lie on the lump like shingles, with their tips lifted.
static void add_sprigs(Mesh *mesh, Lump lump, int count) {
    for (int i = 0; i < count; i++) {
        const int first = mesh->vertex_count;
        const float y = 0.97f - 1.55f * mesh_fraction(i, count), light = 0.04f + 0.1f * tree_jitter(first, 3);
        const vec3s out = mesh_around(GOLDEN_TURN * (float)i, sqrtf(1 - y * y), y);
        const vec3s level = glms_vec3_normalize(glms_vec3_cross(TREE_UP, out));
        const vec3s across = glms_vec3_rotate(level, 0.9f * tree_jitter(first, 4), out);
        const vec3s down = glms_vec3_cross(across, out);
        add_lump_point(mesh, lump, mesh_step(glms_vec3_scale(out, 0.86f), down, -0.3f), light - 0.1f);
        add_lump_point(mesh, lump, mesh_step(out, across, -0.2f), light);
        add_lump_point(mesh, lump, mesh_step(glms_vec3_scale(out, 1.06f), down, 0.33f), light + 0.1f);
        add_lump_point(mesh, lump, mesh_step(out, across, 0.2f), light);
        mesh_triangle(mesh, first, first + 1, first + 2);
        mesh_triangle(mesh, first, first + 2, first + 3);
    }
}

void tree_camphor(Mesh *mesh, Detail detail) {
    const Lump lumps[] = {
        {VEC3(0.01f, 0.79f, 0), 0.26f},        {VEC3(0.29f, 0.6f, 0.04f), 0.22f},
        {VEC3(-0.24f, 0.66f, -0.15f), 0.225f}, {VEC3(-0.23f, 0.55f, 0.19f), 0.2f},
        {VEC3(0.08f, 0.64f, 0.28f), 0.21f},    {VEC3(0.07f, 0.57f, -0.29f), 0.205f},
    };
    // The fewer the sides, the further out their corners, to keep the volume.
    static const Latitude near[] = {
        {1, -0.8f, 0}, {6, -0.55f, 0.7f}, {9, 0, 0.95f}, {7, 0.6f, 0.74f}, {1, 0.95f, 0}};
    static const Latitude middle[] = {{3, -0.85f, 0.95f}, {5, 0.2f, 1.22f}, {1, 1.08f, 0}};
    static const Latitude far[] = {{3, -0.7f, 0.95f}, {5, 0, 1.15f}, {1, 0.92f, 0}};
    const vec3s bark = BARK, shaded = glms_vec3_scale(bark, 0.5f);
    const vec3s fork = VEC3(0.015f, 0.24f, 0);
    if (detail == DETAIL_FAR) {
        tree_spike(mesh, 0.085f, VEC3(0, 0.8f, 0), bark);
        add_lump(mesh, (Lump){VEC3(0, 0.66f, 0), 0.47f}, far, COUNT_OF(far), -0.04f);
        return;
    }
    const bool close = detail == DETAIL_NEAR;
    const MeshRing trunk[] = {{TREE_ROOT, 0.085f, shaded},
                              {VEC3(0, 0.06f, 0), 0.048f, bark},
                              {fork, 0.043f, bark},
                              {lumps[0].center, 0, shaded}};
    mesh_tube(mesh, trunk, COUNT_OF(trunk), close ? 7 : 3);
    for (int i = 0; i < COUNT_OF(lumps); i++) {
        const vec3s elbow = mesh_step(glms_vec3_lerp(fork, lumps[i].center, 0.45f), TREE_UP, -0.03f);
        const MeshRing limb[] = {{mesh_step(fork, TREE_UP, -0.05f), 0.032f, bark},
                                 {elbow, 0.022f, bark},
                                 {lumps[i].center, 0, shaded}};
        if (close) {
            if (i > 0)
                mesh_tube(mesh, limb, COUNT_OF(limb), 4);
            add_lump(mesh, lumps[i], near, COUNT_OF(near), -0.04f);
            add_sprigs(mesh, lumps[i], 44);
        } else {
            if (i == 1 || i == 3)
                mesh_tube(mesh, (MeshRing[]){limb[0], limb[2]}, 2, 3);
            add_lump(mesh, lumps[i], middle, COUNT_OF(middle), 0.02f);
        }
    }
}

// A hexagon that leans back a little, and is lit as the front of the lump is.
static void add_flat_lump(Mesh *mesh, Lump lump, float light) {
    const int first = mesh->vertex_count;
    for (int i = 0; i < 6; i++) {
        const float angle =
            2 * GLM_PIf * (0.035f * tree_jitter((int)(1000 * lump.radius), 2) + mesh_fraction(i, 6));
        const vec3s rim = VEC3(cosf(angle), 1.03f * sinf(angle), 0.6f - 0.45f * sinf(angle));
        add_lump_point(mesh, lump, rim, light);
        if (!mesh->failed) {
            const vec3s normal =
                glms_vec3_normalize(VEC3(0.6f * rim.x + lump.center.x, 0.85f + 0.4f * rim.y, 0.55f));
            memcpy(mesh->vertices[first + i].normal, normal.raw, sizeof normal.raw);
        }
        if (i >= 2)
            mesh_triangle(mesh, first, first + i - 1, first + i);
    }
}

void tree_camphor_card(Mesh *mesh, Detail detail) {
    const Lump lumps[] = {{VEC3(0.01f, 0.77f, -0.06f), 0.28f},
                          {VEC3(0.26f, 0.61f, 0.02f), 0.24f},
                          {VEC3(-0.24f, 0.63f, 0), 0.245f},
                          {VEC3(-0.02f, 0.57f, 0.2f), 0.23f}};
    tree_flat_trunk(mesh, 0.068f, 0.8f, BARK);
    if (detail == DETAIL_FAR)
        add_flat_lump(mesh, (Lump){VEC3(0, 0.62f, 0), 0.45f}, -0.04f);
    for (int i = 0; detail != DETAIL_FAR && i < COUNT_OF(lumps); i++)
        add_flat_lump(mesh, lumps[i], 0.07f);
}
