#include "view/mesh.h"

#include "base/basics.h"

#include <stdlib.h>

// Returns the array, with room for one more item unless the mesh has failed.
static void *reserve(Mesh *mesh, void *items, size_t item_size, int count, int *capacity) {
    if (mesh->failed || count < *capacity)
        return items;
    const int wanted = max_int(64, 2 * count);
    void *grown = realloc(items, (size_t)wanted * item_size);
    if (!grown) {
        mesh->failed = true;
        return items;
    }
    *capacity = wanted;
    return grown;
}

int mesh_vertex(Mesh *mesh, vec3s position, vec3s normal, vec3s color) {
    mesh->vertices =
        reserve(mesh, mesh->vertices, sizeof(MeshVertex), mesh->vertex_count, &mesh->vertex_capacity);
    if (mesh->failed)
        return 0;
    MeshVertex *vertex = &mesh->vertices[mesh->vertex_count];
    glm_vec3_copy(position.raw, vertex->position);
    glm_vec3_normalize_to(normal.raw, vertex->normal);
    glm_vec3_copy(color.raw, vertex->color);
    return mesh->vertex_count++;
}

static void add_index(Mesh *mesh, int index) {
    mesh->indices = reserve(mesh, mesh->indices, sizeof(uint32_t), mesh->index_count, &mesh->index_capacity);
    if (!mesh->failed)
        mesh->indices[mesh->index_count++] = (uint32_t)index;
}

void mesh_triangle(Mesh *mesh, int a, int b, int c) {
    add_index(mesh, a);
    add_index(mesh, b);
    add_index(mesh, c);
}

void mesh_join(Mesh *mesh, int previous, int count) {
    if (previous == 0 || count == 0)
        return;
    const int upper = mesh->vertex_count - count, lower = upper - previous;
    // The ring whose next edge has the earlier middle advances. A pole has no edges.
    for (int i = previous == 1, j = count == 1; i < previous || j < count;) {
        const int a = lower + i % previous, b = upper + j % count;
        if (j == count || (i < previous && (2 * i + 1) * count <= (2 * j + 1) * previous))
            mesh_triangle(mesh, a, lower + ++i % previous, b);
        else
            mesh_triangle(mesh, a, upper + ++j % count, b);
    }
}

void mesh_tube(Mesh *mesh, const MeshRing *rings, int count, int sides) {
    const vec3s axis = glms_vec3_normalize(glms_vec3_sub(rings[count - 1].center, rings[0].center));
    const vec3s reference = fabsf(axis.x) < 0.8f ? VEC3(1, 0, 0) : VEC3(0, 1, 0);
    for (int i = 0, previous = 0; i < count; i++) {
        const MeshRing *ring = &rings[i], *before = &rings[max_int(i - 1, 0)],
                       *after = &rings[min_int(i + 1, count - 1)];
        const vec3s run = glms_vec3_sub(after->center, before->center), along = glms_vec3_normalize(run);
        const vec3s v = glms_vec3_normalize(glms_vec3_cross(along, reference)), u = glms_vec3_cross(v, along);
        const vec3s taper = glms_vec3_scale(along, before->radius - after->radius);
        const int points = ring->radius > 0 ? sides : 1;
        for (int j = 0; j < points; j++) {
            const float angle = 2 * GLM_PIf * mesh_fraction(j, points);
            const vec3s out = mesh_step(glms_vec3_scale(u, cosf(angle)), v, sinf(angle));
            const vec3s normal = points == 1 ? taper : mesh_step(taper, out, glms_vec3_norm(run));
            mesh_vertex(mesh, mesh_step(ring->center, out, ring->radius), normal, ring->color);
        }
        mesh_join(mesh, previous, points);
        previous = points;
    }
}

void mesh_ball(Mesh *mesh, vec3s center, float radius, vec3s color, int sides) {
    const vec3s up = VEC3(0, radius, 0);
    const MeshRing rings[] = {{mesh_step(center, up, -1), 0, color},
                              {mesh_step(center, up, -0.45f), 0.9f * radius, color},
                              {mesh_step(center, up, 0.45f), 0.9f * radius, color},
                              {mesh_step(center, up, 1), 0, color}};
    mesh_tube(mesh, rings, COUNT_OF(rings), sides);
}

void mesh_transform(Mesh *mesh, int first, mat4s matrix) {
    mat4s for_normals = glms_mat4_transpose(glms_mat4_inv(matrix));
    for (int i = first; i < mesh->vertex_count; i++) {
        MeshVertex *vertex = &mesh->vertices[i];
        glm_mat4_mulv3(matrix.raw, vertex->position, 1, vertex->position);
        glm_mat4_mulv3(for_normals.raw, vertex->normal, 0, vertex->normal);
        glm_vec3_normalize(vertex->normal);
    }
}

bool mesh_ok(const Mesh *mesh, Error *error) {
    return !mesh->failed || FAIL_MEMORY(error);
}

void mesh_free(Mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (Mesh){0};
}
