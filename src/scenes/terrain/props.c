#include "scenes/terrain/props.h"

#include "base/basics.h"
#include "view/mesh.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { VERTICES, INSTANCES };

static const ParamRow ROWS[] = {
    {.name = "tree_cards",
     .initial = "0",
     .hard = {0, 10000},
     .slider = {0, 100},
     .when = "palm.density or camphor.density or pine.density",
     .help =
         "Trees under this many pixels tall are drawn as cards that face the eye, which is faster. A picture "
         "smaller than 1080p counts as that. 0 is off."},
};

const ParamGroup PROP_PARAMS = {PARAM_GROUP("terrain", ROWS)};

static int prop_of(Species species, int shape) {
    if (shape >= SHAPE_CARD && shape < SHAPE_CLOSED)
        return PROP_CARDS + (int)species * CARD_DETAILS + shape - SHAPE_CARD;
    return (int)species * DETAIL_COUNT + (shape < SHAPE_CARD ? shape : DETAIL_MIDDLE + shape - SHAPE_CLOSED);
}

static bool add_prop(int prop, Mesh *mesh, Error *error) {
    const int card = prop - PROP_CARDS;
    if (card >= 0)
        return tree_card((Species)(card / CARD_DETAILS), (Detail)(DETAIL_MIDDLE + card % CARD_DETAILS), mesh,
                         error);
    return prop == PROP_DRONE
               ? drone_mesh(mesh, error)
               : tree_mesh((Species)(prop / DETAIL_COUNT), (Detail)(prop % DETAIL_COUNT), mesh, error);
}

static VertexArray upload(const Mesh *mesh) {
    static const VertexLayout LAYOUT = {
        {{3, offsetof(MeshVertex, position), .buffer = VERTICES},
         {3, offsetof(MeshVertex, normal), .buffer = VERTICES},
         {3, offsetof(MeshVertex, color), .buffer = VERTICES},
         {4, offsetof(Tree, foot), .buffer = INSTANCES},
         {3, offsetof(Tree, turn), .buffer = INSTANCES}},
        {[VERTICES] = {.stride = sizeof(MeshVertex)}, [INSTANCES] = {sizeof(Tree), .is_instanced = true}}};
    VertexArray array = vertex_array_make(&LAYOUT);
    buffer_fill(&array.buffers[VERTICES], mesh->vertices, sizeof(MeshVertex) * (size_t)mesh->vertex_count,
                false);
    vertex_array_index(&array, mesh->indices, mesh->index_count);
    return array;
}

static bool make(Props *props, Error *error) {
    if (props->trees.name)
        return true;
    Mesh mesh = {0};
    bool ok = true;
    for (int i = 0; ok && i < PROP_COUNT; i++) {
        ok = add_prop(i, &mesh, error);
        props->starts[i + 1] = mesh.index_count;
    }
    if (ok) {
        props->trees = upload(&mesh);
        props->drone = upload(&mesh);
    }
    mesh_free(&mesh);
    return ok;
}

static void draw_prop(Props *props, int prop, const Tree *instances, int count, const Program *program,
                      Draw draw) {
    VertexArray *array = prop == PROP_DRONE ? &props->drone : &props->trees;
    buffer_fill(&array->buffers[INSTANCES], instances, sizeof(Tree) * (size_t)count, true);
    draw.vertices = array;
    draw.first = props->starts[prop];
    draw.count = props->starts[prop + 1] - draw.first;
    draw.instances = count;
    gpu_draw(program, &draw);
}

bool props_cull_trees(Props *props, PassRunner *runner, const TreeView *view, Error *error) {
    if (!make(props, error))
        return false;
    if (!gpu_capabilities()->has_compute)
        return true;
    TreeMeshes meshes;
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        for (Species species = 0; species < SPECIES_COUNT; species++) {
            const int *start = &props->starts[prop_of(species, shape)];
            meshes.ranges[shape][species][0] = start[0];
            meshes.ranges[shape][species][1] = start[1] - start[0];
        }
    }
    return tree_culler_run(&props->culler, runner, view, &meshes, &props->trees.buffers[INSTANCES], error);
}

static void draw_culled(const Props *props, const Program *program, Draw draw) {
    draw.vertices = &props->trees;
    draw.commands = &props->culler.commands;
    draw.count = SHAPE_CLOSED * SPECIES_COUNT;
    gpu_draw(program, &draw);
    draw.first = draw.count;
    draw.count = SHAPE_COUNT * SPECIES_COUNT - draw.first;
    draw.culling = CULL_BACK;
    gpu_draw(program, &draw);
}

// What the host has chosen of one species, and not yet drawn.
typedef struct {
    Tree trees[SHAPE_COUNT][8192];
    int counts[SHAPE_COUNT];
} Queues;

static void draw_queue(Props *props, Queues *queues, Species species, int shape, const Program *program,
                       Draw draw) {
    draw.culling = shape >= SHAPE_CLOSED ? CULL_BACK : CULL_NONE;
    if (queues->counts[shape])
        draw_prop(props, prop_of(species, shape), queues->trees[shape], queues->counts[shape], program, draw);
    queues->counts[shape] = 0;
}

static bool choose_and_draw(Props *props, const TreeView *view, const Program *program, Draw draw,
                            Error *error) {
    Queues *queues = malloc(sizeof *queues);
    if (!queues)
        return FAIL_MEMORY(error);
    memset(queues->counts, 0, sizeof queues->counts);
    for (int r = 0; r < view->set->count; r++) {
        const TreeRun *run = &view->set->runs[r];
        for (int i = 0; i < run->list->count; i++) {
            Tree tree;
            const int shape = tree_choose(view, run, i, &tree);
            if (shape == SHAPE_UNSEEN)
                continue;
            queues->trees[shape][queues->counts[shape]++] = tree;
            if (queues->counts[shape] == COUNT_OF(queues->trees[shape]))
                draw_queue(props, queues, run->species, shape, program, draw);
        }
        const bool ends_species = r + 1 == view->set->count || run[1].species != run->species;
        for (int shape = 0; ends_species && shape < SHAPE_COUNT; shape++)
            draw_queue(props, queues, run->species, shape, program, draw);
    }
    free(queues);
    return true;
}

bool props_draw_trees(Props *props, const TreeView *view, const Program *program, Draw draw, Error *error) {
    program_set(program, UNIFORM(pose), NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
    if (!gpu_capabilities()->has_compute)
        return choose_and_draw(props, view, program, draw, error);
    draw_culled(props, program, draw);
    return true;
}

bool props_draw_drone(Props *props, const View *view, const Program *program, Draw draw, Error *error) {
    if (!make(props, error))
        return false;
    double pose[3][3];
    Tree place = {.size = 1, .turn = {1, 0}};
    for (int i = 0; i < 3; i++) {
        pose[0][i] = view->drone_axes.right[i];
        pose[1][i] = view->drone_axes.up[i];
        pose[2][i] = view->drone_axes.back[i];
        place.foot[i] = (float)view->drone[i];
    }
    program_set(program, UNIFORM(pose), 9, pose[0]);
    draw_prop(props, PROP_DRONE, &place, 1, program, draw);
    return true;
}

void props_free(Props *props) {
    vertex_array_free(&props->trees);
    vertex_array_free(&props->drone);
    tree_culler_free(&props->culler);
}
