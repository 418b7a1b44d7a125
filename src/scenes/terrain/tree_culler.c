#include "scenes/terrain/tree_culler.h"

#include "base/basics.h"

_Static_assert(SHAPE_COUNT <= 8, "a tally of choose.comp counts eight shapes");

static const char CHOOSE[] = "shaders/terrain/cull/choose.comp", SCAN[] = "shaders/terrain/cull/scan.comp",
                  GATHER[] = "shaders/terrain/cull/gather.comp";

// `endless` has the keys of the land whose clipmap the program reads, or is NULL.
static bool use_step(PassRunner *runner, const char *file, const Params *endless, Error *error) {
    Text defines = {0};
    text_format(&defines, "#define BATCH_TREES %d\n#define SPECIES_COUNT %d\n#define SPECIES_CAMPHOR %d\n",
                BATCH_TREES, SPECIES_COUNT, SPECIES_CAMPHOR);
    text_format(&defines, "#define HORIZON_COLUMNS %d\n#define HORIZON_LAYERS %d\n", HORIZON_COLUMNS,
                HORIZON_LAYERS);
    tree_choice_define(&defines);
    if (endless) {
        text_add(&defines, "#define IS_ENDLESS\n");
        clipmap_define(endless, &defines);
    }
    const ProgramDesc desc = {
        .common = "shaders/terrain/cull/buffers.glsl", .compute = file, .resolver = {NULL, uniforms_resolve}};
    return pass_use_program(runner, desc, &defines, error);
}

bool tree_culler_prepare(PassRunner *runner, const Params *params, Error *error) {
    return use_step(runner, CHOOSE, NULL, error) &&
           (!land_is_endless(params) || use_step(runner, CHOOSE, params, error)) &&
           use_step(runner, SCAN, NULL, error) && use_step(runner, GATHER, NULL, error);
}

static bool reserve(TreeCuller *culler, size_t batches, const Horizon *horizon, Buffer *instances,
                    Error *error) {
    const size_t slots = batches * BATCH_TREES;
    return buffer_reserve(&culler->horizon, horizon ? sizeof horizon->slopes : sizeof(float), error) &&
           buffer_reserve(&culler->placed, slots * sizeof(Tree), error) &&
           buffer_reserve(&culler->ranks, slots * sizeof(uint32_t), error) &&
           buffer_reserve(&culler->counts, batches * SHAPE_COUNT * sizeof(uint32_t), error) &&
           buffer_reserve(instances, slots * sizeof(Tree), error) &&
           buffer_reserve(&culler->commands, (size_t)SHAPE_COUNT * SPECIES_COUNT * DRAW_COMMAND_BYTES, error);
}

static void upload_horizon(const TreeCuller *culler, const Program *program, const Horizon *horizon) {
    program_set(program, UNIFORM(u_has_horizon), NUMBERS(horizon != NULL));
    if (!horizon)
        return;
    buffer_write(&culler->horizon, 0, horizon->slopes, sizeof horizon->slopes);
    program_set(program, MEMBER(u_horizon, ahead), 2, horizon->ahead);
    program_set(program, MEMBER(u_horizon, left), 1, &horizon->left);
    program_set(program, MEMBER(u_horizon, per_column), 1, &horizon->per_column);
    program_set(program, MEMBER(u_horizon, nearest), 1, &horizon->nearest);
    program_set(program, MEMBER(u_horizon, per_depth), 1, &horizon->per_depth);
    program_set(program, MEMBER(u_horizon, margin), 1, &horizon->margin);
    program_set(program, MEMBER(u_horizon, rim), NUMBERS(horizon->rim - horizon->eye[1]));
}

static void upload_view(Program *program, const TreeView *view) {
    const TreeSet *set = view->set;
    const Projection *projection = view->projection;
    program_set(program, UNIFORM(eye), 3, projection->eye);
    program_set(program, UNIFORM(to_clip), 16, projection->to_clip[0]);
    program_set(program, UNIFORM(is_perspective), NUMBERS(projection->near > 0));
    program_set(program, UNIFORM(unit_pixels), 1, &projection->pixels);
    program_set(program, UNIFORM(least_pixels),
                NUMBERS(tree_least_pixels(set, DETAIL_NEAR), tree_least_pixels(set, DETAIL_MIDDLE)));
    program_set(program, UNIFORM(card_pixels), 1, &view->card_pixels);
    program_set(program, UNIFORM(middle), 3, set->middle);
    program_set(program, UNIFORM(reach), 1, &set->reach);
    if (!set->clipmap)
        return;
    const Grid *grid = &set->land->grid;
    program_set(program, UNIFORM(last), NUMBERS(grid->size[0] - 1, grid->size[1] - 1));
    program_set(program, UNIFORM(spacing), 2, grid->spacing);
    clipmap_upload(program, set->clipmap);
}

static void dispatch(const TreeCuller *culler, const Program *program, const TreeSet *set,
                     const Buffer *instances, int groups) {
    // At the bindings of buffers.glsl.
    const Buffer buffers[] = {set->stored,   set->batches,   culler->horizon, culler->placed,
                              culler->ranks, culler->counts, *instances,      culler->commands};
    double starts[SPECIES_COUNT + 1];
    for (int i = 0; i <= SPECIES_COUNT; i++)
        starts[i] = set->batch_starts[i];
    program_set(program, UNIFORM(u_batch_starts), COUNT_OF(starts), starts);
    gpu_dispatch_buffers(program, buffers, COUNT_OF(buffers), groups);
}

bool tree_culler_run(TreeCuller *culler, PassRunner *runner, const TreeView *view, const TreeMeshes *meshes,
                     Buffer *instances, Error *error) {
    const TreeSet *set = view->set;
    const int batches = set->batch_starts[SPECIES_COUNT] + 1;
    if (!reserve(culler, (size_t)batches, view->horizon, instances, error) ||
        !use_step(runner, CHOOSE, set->clipmap ? set->land->params : NULL, error))
        return false;
    upload_view(runner->program, view);
    upload_horizon(culler, runner->program, view->horizon);
    if (!gpu_check("culling the trees", error))
        return false;
    dispatch(culler, runner->program, set, instances, batches);
    if (!use_step(runner, SCAN, NULL, error))
        return false;
    dispatch(culler, runner->program, set, instances, 1);
    if (!use_step(runner, GATHER, NULL, error))
        return false;
    program_set(runner->program, UNIFORM(u_meshes), 2 * SHAPE_COUNT * SPECIES_COUNT, meshes->ranges[0][0]);
    dispatch(culler, runner->program, set, instances, batches);
    return true;
}

void tree_culler_free(TreeCuller *culler) {
    Buffer *buffers[] = {&culler->commands, &culler->placed, &culler->ranks, &culler->counts,
                         &culler->horizon};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
}
