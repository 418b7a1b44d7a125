// Culling on the GPU, against the host's choice of each tree in turn, and by what a frame asks of OpenGL.
#include "terrain_support.h"

#include "gpu/gl.h"
#include "scenes/terrain/endless/woods.h"
#include "scenes/terrain/tree_culler.h"

#include <stdlib.h>

typedef struct {
    unsigned index_count, instance_count, first_index, base_vertex, base_instance;
} Command;

static void *read_buffer(const Buffer *buffer) {
    void *bytes = malloc(buffer->bytes + 1);
    assert_non_null(bytes);
    glGetNamedBufferSubData(buffer->name, 0, (GLsizeiptr)buffer->bytes, bytes);
    return bytes;
}

static float random_share(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / (1 << 24);
}

// In rows, 400 units each way. A tree's tint is its number.
static TreeList random_trees(int count, uint32_t seed) {
    TreeList list = {calloc((size_t)count + 1, sizeof(Tree)), .count = count};
    assert_non_null(list.trees);
    for (int i = 0; i < count; i++) {
        const float x = 400 * random_share(&seed) - 200, y = 30 * random_share(&seed);
        list.trees[i] = (Tree){{x, y, 400 * (float)i / (float)count - 200},
                               0.3F + 5 * random_share(&seed),
                               {0.6F, 0.8F},
                               (float)i};
    }
    return list;
}

// Returns how many trees have that shape and species.
static unsigned compare_command(const TreeView *view, int shape, Species species, Command command,
                                const Tree *instances) {
    unsigned count = 0;
    for (const TreeRun *run = view->set->runs; run < view->set->runs + view->set->count; run++) {
        for (int i = 0; run->species == species && i < run->list->count; i++) {
            Tree wanted;
            if (tree_choose(view, run, i, &wanted) != shape)
                continue;
            assert_true(count < command.instance_count);
            const Tree *found = &instances[command.base_instance + count++];
            assert_true(found->tint == wanted.tint && found->size == wanted.size);
            assert_memory_equal(found->foot, wanted.foot, sizeof wanted.foot);
            assert_true(hypotf(found->turn[0] - wanted.turn[0], found->turn[1] - wanted.turn[1]) < 1e-5);
        }
    }
    assert_int_equal(command.instance_count, count);
    return count;
}

// Returns how many are drawn, and gives a bit for each shape that occurs.
static unsigned compare_view(PassRunner *runner, const TreeView *view, unsigned *shapes) {
    TreeCuller culler = {0};
    TreeMeshes meshes;
    Buffer buffer = {0};
    for (int i = 0; i < 2 * SHAPE_COUNT * SPECIES_COUNT; i++)
        meshes.ranges[i / 2 / SPECIES_COUNT][i / 2 % SPECIES_COUNT][i % 2] = i;
    MUST(tree_culler_run(&culler, runner, view, &meshes, &buffer, &error));
    Command *commands = read_buffer(&culler.commands);
    Tree *instances = read_buffer(&buffer);
    unsigned total = 0;
    *shapes = 0;
    for (int i = 0; i < SHAPE_COUNT * SPECIES_COUNT; i++) {
        assert_int_equal(commands[i].first_index, 2 * i);
        assert_int_equal(commands[i].index_count, 2 * i + 1);
        const unsigned count =
            compare_command(view, i / SPECIES_COUNT, (Species)(i % SPECIES_COUNT), commands[i], instances);
        *shapes |= count ? 1U << i / SPECIES_COUNT : 0;
        total += count;
    }
    free(commands);
    free(instances);
    buffer_free(&buffer);
    tree_culler_free(&culler);
    return total;
}

static void the_gpu_draws_what_the_host_would_in_the_same_order(void **state) {
    enum { PALMS = 3001, CAMPHORS = 9 * BATCH_TREES, PINES = 7000, ALL = PALMS + CAMPHORS + PINES };
    PassRunner *runner = renderer_runner(*state);
    Forest forest = {{random_trees(PALMS, 1), random_trees(CAMPHORS, 2), random_trees(PINES, 3)}};
    TreeSet set = {0};
    MUST(tree_set_of_forest(&set, &forest, &error));
    const View camera = {.eye = {10, 25, 120},
                         .axes = {.right = {0.8, 0, -0.6}, .up = {0, 1, 0}, .back = {0.6, 0, 0.8}},
                         .spread = 0.5,
                         .near = 0.1};
    Projection projection = projection_perspective(&camera, &(Crop){1920, 1080, 100, 0, 1700, 900});
    TreeView view = {&set, &projection, .card_pixels = 6};
    unsigned shapes = 0, more_shapes = 0;
    const unsigned seen = compare_view(runner, &view, &shapes);
    assert_in_range(seen, ALL / 10, ALL / 2);
    view.card_pixels = 40;
    compare_view(runner, &view, &more_shapes);
    assert_int_equal(shapes | more_shapes, (1 << SHAPE_COUNT) - 1);

    const Bounds land = {{-200, 0, -200}, {200, 40, 200}};
    if (gpu_capabilities()->is_llvmpipe) {
        static Horizon horizon;
        assert_true(horizon_begin(&horizon, &projection, 1600, &land, -INFINITY));
        horizon_add_edge(&horizon, HORIZON_FLOOR, horizon_point(&horizon, (double[]){-90, 35, 110}),
                         horizon_point(&horizon, (double[]){0, 10, 40}));
        horizon_end(&horizon);
        view.horizon = &horizon;
        assert_in_range(compare_view(runner, &view, &shapes), seen / 10, seen * 9 / 10);
    }

    projection = projection_orthographic(camera.axes, &land, 2048);
    view = (TreeView){&set, .projection = &projection};
    assert_int_equal(compare_view(runner, &view, &shapes), ALL);
    set.reach = 100;
    assert_in_range(compare_view(runner, &view, &shapes), ALL / 5, ALL / 3);

    forest_free(&forest);
    MUST(tree_set_of_forest(&set, &forest, &error));
    assert_int_equal(compare_view(runner, &view, &shapes), 0);
    tree_set_free(&set);
}

// A step replaces some plots. At the greater distance only the palms have more, which moves those of the
// pines.
static void the_stored_plots_follow_edits_and_the_eye(void **state) {
    Params params = TERRAIN_WITH("terrain.extent=endless", "terrain.tree_distance=205", "palm.density=0.01",
                                 "palm.heights=0 99", "pine.density=0.1", "pine.heights=0 99");
    static const Clipmap AT_ORIGIN;
    Woods woods = {0};
    const struct {
        const char *edit;
        double x;
    } steps[] = {{"palm.density=0.01", 0},
                 {"palm.density=0.01", 600},
                 {"palm.density=0.2", 600},
                 {"terrain.tree_distance=230", 600},
                 {"terrain.tree_distance=230", 0}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        MUST(params_assign(&params, steps[i].edit, &error));
        const Land land = land_of(&params, 0);
        const Bounds box = {{steps[i].x - 90, 0, -90}, {steps[i].x + 90, 0, 90}};
        MUST(woods_gather_within(&woods, renderer_runner(*state), &land, &AT_ORIGIN, &box, &error));
        const TreeSet *set = &woods.gathered;
        Tree *stored = read_buffer(&set->stored);
        assert_true(set->count > 4 && set->runs[0].species != set->runs[set->count - 1].species);
        for (const TreeRun *run = set->runs; run < set->runs + set->count; run++)
            assert_memory_equal(&stored[run->first], run->list->trees,
                                sizeof(Tree) * (size_t)run->list->count);
        free(stored);
    }
    woods_free(&woods);
    params_free(&params);
}

static PFNGLBUFFERDATAPROC real_allocate;
static int allocations_left;

// As when memory runs out, the buffer gets no room, and there is an error.
static void allocate_or_fail(GLenum target, GLsizeiptr bytes, const void *items, GLenum usage) {
    real_allocate(target, allocations_left-- == 0 ? -1 : bytes, items, usage);
}

static void a_buffer_that_could_not_be_made_is_made_the_next_time(void **state) {
    enum { BUFFERS = 8 };
    static const TreeMeshes MESHES;
    Forest forest = {{random_trees(700, 1)}};
    const Projection projection = projection_orthographic(
        (Axes){.right = {1, 0, 0}, .up = {0, 1, 0}, .back = {0, 0, 1}}, &(Bounds){{0}, {9, 9, 9}}, 64);
    for (int failing = 0; failing < BUFFERS; failing++) {
        TreeSet set = {0};
        TreeCuller culler = {0};
        Buffer instances = {0};
        const TreeView view = {&set, .projection = &projection};
        allocations_left = failing;
        real_allocate = glBufferData, glBufferData = allocate_or_fail;
        bool ok[2];
        for (int attempt = 0; attempt < 2; attempt++) {
            Error why;
            ok[attempt] = tree_set_of_forest(&set, &forest, &why) &&
                          tree_culler_run(&culler, renderer_runner(*state), &view, &MESHES, &instances, &why);
        }
        glBufferData = real_allocate;
        assert_true(!ok[0] && ok[1]);
        Command *commands = read_buffer(&culler.commands);
        Tree *trees = read_buffer(&instances);
        unsigned total = 0;
        for (int shape = 0; shape < SHAPE_COUNT; shape++)
            total += compare_command(&view, shape, SPECIES_PALM, commands[(ptrdiff_t)shape * SPECIES_COUNT],
                                     trees);
        assert_int_equal(total, forest_count(&forest));
        free(commands);
        free(trees);
        buffer_free(&instances);
        tree_culler_free(&culler);
        tree_set_free(&set);
    }
    forest_free(&forest);
}

typedef struct {
    int draws, waits;
    GLsizeiptr bytes;
} Traffic;

static Traffic traffic;

// clang-format off
#define COUNTED(name, type, parameters, arguments, count) \
    static type real_##name; \
    static void counted_##name parameters { count; real_##name arguments; }
COUNTED(data, PFNGLBUFFERDATAPROC, (GLenum a, GLsizeiptr b, const void *c, GLenum d), (a, b, c, d), traffic.bytes += b)
COUNTED(part, PFNGLBUFFERSUBDATAPROC, (GLenum a, GLintptr b, GLsizeiptr c, const void *d), (a, b, c, d), traffic.bytes += c)
COUNTED(bind, PFNGLBINDVERTEXARRAYPROC, (GLuint a), (a), traffic.draws++)
COUNTED(read, PFNGLREADPIXELSPROC, (GLint a, GLint b, GLsizei c, GLsizei d, GLenum e, GLenum f, void *g), (a, b, c, d, e, f, g), traffic.waits++)
#define SWAP_IN(name, function) (real_##name = (function), (function) = counted_##name)
// clang-format on

static Traffic traffic_of(Renderer *renderer, const char *density) {
    Params params = TERRAIN_WITH(density, "pine.threshold=0", "pine.heights=0 99", "pine.size=0.1");
    world_of(renderer, &params);
    traffic = (Traffic){0};
    SWAP_IN(data, glBufferData), SWAP_IN(part, glBufferSubData);
    SWAP_IN(bind, glBindVertexArray), SWAP_IN(read, glReadPixels);
    world_of(renderer, &params);
    glBufferData = real_data, glBufferSubData = real_part;
    glBindVertexArray = real_bind, glReadPixels = real_read;
    params_free(&params);
    return traffic;
}

static void more_trees_cost_the_host_nothing(void **state) {
    const Traffic few = traffic_of(*state, "pine.density=0.01"), many = traffic_of(*state, "pine.density=4");
    assert_true(few.draws > 0 && few.bytes > 0);
    assert_int_equal(many.draws, few.draws);
    assert_int_equal(many.bytes, few.bytes);
    assert_int_equal(many.waits, 0);
}

static void the_same_in_the_work_groups_of_a_gpu(void **state) {
    assert_false(gpu_capabilities()->is_llvmpipe);
    the_gpu_draws_what_the_host_would_in_the_same_order(state);
}

// With an argument, for a driver under another name.
int main(int argc, char **argv) {
    (void)argv;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_draws_what_the_host_would_in_the_same_order),
        cmocka_unit_test(the_stored_plots_follow_edits_and_the_eye),
        cmocka_unit_test(a_buffer_that_could_not_be_made_is_made_the_next_time),
        cmocka_unit_test(more_trees_cost_the_host_nothing)};
    const struct CMUnitTest renamed[] = {cmocka_unit_test(the_same_in_the_work_groups_of_a_gpu)};
    if (argc == 1)
        return run_with_renderer(tests, COUNT_OF(tests));
    setenv("force_gl_renderer", "Some GPU", 1);
    return run_with_renderer(renamed, COUNT_OF(renamed));
}
