#include "support.h"

#include "scenes/terrain/tree_mesh.h"
#include "view/mesh.h"

typedef struct {
    vec3s low, high;
    vec3s color; // the mean, by area
} Summary;

static vec3s vector(const float *values) {
    return VEC3(values[0], values[1], values[2]);
}

// Twice the triangle's area, along its front.
static vec3s facing(const Mesh *mesh, int first) {
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        assert_in_range(mesh->indices[first + i], 0, mesh->vertex_count - 1);
        corners[i] = vector(mesh->vertices[mesh->indices[first + i]].position);
    }
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
}

// Checks what every mesh promises, and frees it.
static Summary inspect(Mesh *mesh, int budget) {
    assert_int_equal(mesh->index_count % 3, 0);
    assert_in_range(mesh->index_count / 3, 1, budget);
    Summary summary = {0};
    float total = 0;
    for (int i = 0; i < mesh->index_count; i++) {
        const float area = glms_vec3_norm(facing(mesh, i - i % 3));
        const MeshVertex *vertex = &mesh->vertices[mesh->indices[i]];
        const vec3s color = vector(vertex->color);
        assert_true(area > 1e-6f);
        assert_true(fabsf(glms_vec3_norm(vector(vertex->normal)) - 1) < 1e-5f);
        assert_true(glms_vec3_min(color) >= 0 && glms_vec3_max(color) <= 1);
        summary.low = glms_vec3_minv(summary.low, vector(vertex->position));
        summary.high = glms_vec3_maxv(summary.high, vector(vertex->position));
        summary.color = mesh_step(summary.color, color, area);
        total += area;
    }
    summary.color = glms_vec3_divs(summary.color, total);
    mesh_free(mesh);
    return summary;
}

static Summary inspect_tree(Species species, Detail detail) {
    static const int budgets[DETAIL_COUNT] = {900, 100, 16};
    Mesh mesh = {0};
    MUST(tree_mesh(species, detail, &mesh, &error));
    return inspect(&mesh, budgets[detail]);
}

static bool within(vec3s a, vec3s b, float tolerance) {
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b))) <= tolerance;
}

static void details_agree(void **state) {
    (void)state;
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const Summary near = inspect_tree(species, DETAIL_NEAR);
        for (Detail detail = 0; detail < DETAIL_COUNT; detail++) {
            const Summary tree = inspect_tree(species, detail);
            const float tolerance = detail == DETAIL_FAR ? 0.1f : 0.07f;
            assert_true(fabsf(tree.high.y - 1) < 0.04f && fabsf(tree.low.y + 0.12f) < 0.01f);
            assert_true(within(tree.low, near.low, tolerance) && within(tree.high, near.high, tolerance));
            assert_true(within(tree.color, near.color, 0.04f));
        }
    }
}

static void cards_have_the_outline_and_color_of_their_trees(void **state) {
    (void)state;
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const Summary near = inspect_tree(species, DETAIL_NEAR);
        for (Detail detail = DETAIL_MIDDLE; detail < DETAIL_COUNT; detail++) {
            Mesh mesh = {0};
            MUST(tree_card(species, detail, &mesh, &error));
            const Summary card = inspect(&mesh, detail == DETAIL_FAR ? 7 : 18);
            assert_float_equal(card.high.y, near.high.y, 0.06);
            assert_float_equal(card.high.x - card.low.x, near.high.x - near.low.x, 0.15);
            assert_true(within(card.color, near.color, 0.06f));
        }
    }
}

static void species_differ(void **state) {
    (void)state;
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const Summary a = inspect_tree(species, DETAIL_NEAR);
        const Summary b = inspect_tree((species + 1) % SPECIES_COUNT, DETAIL_NEAR);
        assert_false(within(a.low, b.low, 0.05f) && within(a.high, b.high, 0.05f));
    }
}

static void drone_is_centered_and_one_across(void **state) {
    (void)state;
    Mesh mesh = {0};
    MUST(drone_mesh(&mesh, &error));
    const Summary drone = inspect(&mesh, 1199);
    assert_true(within(drone.high, VEC3(0.5f, 0.1f, 0.5f), 0.05f));
    assert_true(within(drone.low, glms_vec3_negate(drone.high), 0.05f));
}

static void tubes_face_outwards(void **state) {
    (void)state;
    Mesh mesh = {0};
    mesh_ball(&mesh, VEC3(0, 0, 0), 1, VEC3(1, 1, 1), 5);
    assert_int_equal(mesh.index_count, 3 * 20);
    for (int i = 0; i < mesh.index_count; i++) {
        const MeshVertex *vertex = &mesh.vertices[mesh.indices[i]];
        assert_true(glms_vec3_dot(facing(&mesh, i - i % 3), vector(vertex->position)) > 0);
        assert_true(glms_vec3_dot(vector(vertex->normal), vector(vertex->position)) > 0.9f);
    }
    mesh_free(&mesh);
}

static void failure_stays(void **state) {
    (void)state;
    Mesh mesh = {.failed = true};
    Error error;
    assert_false(tree_mesh(SPECIES_PALM, DETAIL_NEAR, &mesh, &error));
    assert_false(drone_mesh(&mesh, &error));
    assert_string_equal(error.message, "out of memory");
    assert_int_equal(mesh.vertex_count + mesh.index_count, 0);
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(details_agree),
        cmocka_unit_test(cards_have_the_outline_and_color_of_their_trees),
        cmocka_unit_test(species_differ),
        cmocka_unit_test(drone_is_centered_and_one_across),
        cmocka_unit_test(tubes_face_outwards),
        cmocka_unit_test(failure_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
