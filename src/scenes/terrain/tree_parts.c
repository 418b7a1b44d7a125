#include "scenes/terrain/tree_parts.h"

float tree_jitter(int item, int trait) {
    uint32_t bits = (uint32_t)item * 0x9e3779b1u + (uint32_t)trait * 0x7f4a7c15u + 1;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) / 0x1p23f - 1;
}

int tree_foliage(Mesh *mesh, const Crown *crown, vec3s position, float light) {
    const vec3s out = glms_vec3_normalize(glms_vec3_sub(position, crown->heart));
    const vec3s color =
        glms_vec3_lerpc(crown->leaf, light < 0.5f ? crown->shade : crown->tip, fabsf(2 * light - 1));
    return mesh_vertex(mesh, position, mesh_step(out, TREE_UP, 0.6f), color);
}

void tree_spike(Mesh *mesh, float radius, vec3s top, vec3s color) {
    mesh_tube(mesh, (MeshRing[]){{TREE_ROOT, radius, color}, {top, 0, color}}, 2, 3);
}

void tree_flat_trunk(Mesh *mesh, float radius, float height, vec3s color) {
    const int left = mesh_vertex(mesh, VEC3(-radius, TREE_ROOT.y, 0), VEC3(-1, 0, 1), color);
    const int right = mesh_vertex(mesh, VEC3(radius, TREE_ROOT.y, 0), VEC3(1, 0, 1), color);
    mesh_triangle(mesh, left, right, mesh_vertex(mesh, VEC3(0, height, 0), VEC3(0, 0, 1), color));
}

int tree_frond_point(Mesh *mesh, const Crown *crown, const Frond *frond, float t, float side) {
    const float width = frond->width * sinf(GLM_PIf * (0.12f + 0.76f * t));
    const float y = t * (frond->rise - t * frond->droop) - 0.65f * width * fabsf(side);
    const vec3s spine = glms_vec3_add(frond->base, mesh_around(frond->turns, t * frond->reach, y));
    return tree_foliage(mesh, crown, mesh_step(spine, mesh_around(frond->turns + 0.25f, width, 0), side),
                        frond->light * (0.2f + 0.6f * t * t + 0.3f * fabsf(side)));
}

// Each leaflet stands on two steps of the spine, so that neighbors overlap.
void tree_leaflets(Mesh *mesh, const Crown *crown, const Frond *frond, int pairs) {
    const int spine = mesh->vertex_count;
    for (int i = 0; i <= pairs + 1; i++)
        tree_frond_point(mesh, crown, frond, mesh_fraction(i, pairs + 1), 0);
    for (int i = 0; i < pairs; i++) {
        const float t = (float)(i + 2) / (float)(pairs + 1) + 0.04f;
        const int left = tree_frond_point(mesh, crown, frond, t, 1 + 0.18f * tree_jitter(spine + i, 0));
        const int right = tree_frond_point(mesh, crown, frond, t, -1 + 0.18f * tree_jitter(spine + i, 1));
        mesh_triangle(mesh, spine + i, spine + i + 2, left);
        mesh_triangle(mesh, spine + i + 2, spine + i, right);
    }
}

bool tree_mesh(Species species, Detail detail, Mesh *mesh, Error *error) {
    static void (*const add[SPECIES_COUNT])(Mesh *, Detail) = {
        [SPECIES_PALM] = tree_palm, [SPECIES_CAMPHOR] = tree_camphor, [SPECIES_PINE] = tree_pine};
    add[species](mesh, detail);
    return mesh_ok(mesh, error);
}

bool tree_card(Species species, Detail detail, Mesh *mesh, Error *error) {
    static void (*const add[SPECIES_COUNT])(Mesh *, Detail) = {[SPECIES_PALM] = tree_palm_card,
                                                               [SPECIES_CAMPHOR] = tree_camphor_card,
                                                               [SPECIES_PINE] = tree_pine_card};
    add[species](mesh, detail);
    return mesh_ok(mesh, error);
}
