#include "scenes/terrain/props.h"

#include "base/basics.h"
#include "view/mesh.h"

#include <stddef.h>
#include <stdlib.h>

enum { VERTICES, INSTANCES };

// A tree that is this many pixels tall gets the finer mesh. In a forest of more than USUAL_TREES, it must be
// taller, so that the triangles grow more slowly than the trees.
#define NEAR_PIXELS 60.0
#define MIDDLE_PIXELS 9.0
#define USUAL_TREES 8000.0

#define CARD_SLOPE 0.7 // of the steepest line of sight in which a card passes for a tree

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

// A species' shapes are its meshes, and then its cards.
enum { TREE_SHAPES = DETAIL_COUNT + CARD_DETAILS };

static int card_shape(Detail detail) {
    return DETAIL_COUNT + (detail == DETAIL_FAR);
}

static int prop_of(Species species, int shape) {
    return shape < DETAIL_COUNT ? (int)species * DETAIL_COUNT + shape
                                : PROP_CARDS + (int)species * CARD_DETAILS + shape - DETAIL_COUNT;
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

static void upload(Props *props, const Mesh *mesh) {
    static const VertexLayout LAYOUT = {
        {{3, offsetof(MeshVertex, position), .buffer = VERTICES},
         {3, offsetof(MeshVertex, normal), .buffer = VERTICES},
         {3, offsetof(MeshVertex, color), .buffer = VERTICES},
         {4, offsetof(Tree, foot), .buffer = INSTANCES},
         {3, offsetof(Tree, turn), .buffer = INSTANCES}},
        {[VERTICES] = {.stride = sizeof(MeshVertex)}, [INSTANCES] = {sizeof(Tree), .is_instanced = true}}};
    props->vertices = vertex_array_make(&LAYOUT);
    vertex_array_fill(&props->vertices, VERTICES, mesh->vertices,
                      sizeof(MeshVertex) * (size_t)mesh->vertex_count, false);
    vertex_array_index(&props->vertices, mesh->indices, mesh->index_count);
}

static bool make(Props *props, Error *error) {
    Mesh mesh = {0};
    bool ok = true;
    for (int i = 0; ok && i < PROP_COUNT; i++) {
        ok = add_prop(i, &mesh, error);
        props->starts[i + 1] = mesh.index_count;
    }
    if (ok)
        upload(props, &mesh);
    mesh_free(&mesh);
    return ok;
}

static void draw_prop(const Props *props, int prop, const Tree *instances, int count, const Program *program,
                      Draw draw) {
    vertex_array_fill(&props->vertices, INSTANCES, instances, sizeof(Tree) * (size_t)count, true);
    draw.vertices = &props->vertices;
    draw.first = props->starts[prop];
    draw.count = props->starts[prop + 1] - draw.first;
    draw.instances = count;
    gpu_draw(program, &draw);
}

typedef struct {
    const Projection *projection;
    const Horizon *horizon; // optional
    double crowding, card_pixels;
} Chooser;

// False if the line of sight is too steep for a card.
static bool turn_to_eye(Tree *tree, const double eye[3]) {
    const double x = eye[0] - tree->foot[0], z = eye[2] - tree->foot[2], level = sqrt(x * x + z * z);
    if (fabs(eye[1] - tree->foot[1] - tree->size / 2) >= CARD_SLOPE * level)
        return false;
    tree->turn[0] = (float)(z / level);
    tree->turn[1] = (float)(x / level);
    return true;
}

// TREE_SHAPES for one that is not seen. A card is turned.
static int choose_shape(const Chooser *chooser, Tree *tree) {
    const Projection *projection = chooser->projection;
    const double reach = 0.6 * tree->size;
    const Bounds box = {{tree->foot[0] - reach, tree->foot[1] - reach, tree->foot[2] - reach},
                        {tree->foot[0] + reach, tree->foot[1] + 2 * reach, tree->foot[2] + reach}};
    if (!frustum_intersects(projection, &box) ||
        (chooser->horizon && horizon_hides_box(chooser->horizon, &box)))
        return TREE_SHAPES;
    const double pixels = tree->size * projection_scale(projection, &box), share = pixels / chooser->crowding;
    const Detail detail = share > NEAR_PIXELS     ? DETAIL_NEAR
                          : share > MIDDLE_PIXELS ? DETAIL_MIDDLE
                                                  : DETAIL_FAR;
    return pixels < chooser->card_pixels && turn_to_eye(tree, projection->eye) ? card_shape(detail)
                                                                               : (int)detail;
}

// Below the nearest detail, a camphor's lumps and trunk are open only underneath. From above, no back face
// shows.
static bool hides_back_faces(const Tree *tree, Species species, int shape, const Projection *projection) {
    return species == SPECIES_CAMPHOR && (shape == DETAIL_MIDDLE || shape == DETAIL_FAR) &&
           projection->near > 0 && projection->eye[1] > tree->foot[1] + tree->size;
}

static bool draw_species(const Props *props, const TreeList *list, Species species, const Chooser *chooser,
                         const Program *program, Draw draw, Error *error) {
    enum { BATCH = 8192, KINDS = 2 * TREE_SHAPES }; // each shape with its back faces, and without
    Tree(*batches)[BATCH] = malloc(KINDS * sizeof *batches);
    if (!batches)
        return FAIL_MEMORY(error);
    int counts[KINDS] = {0};
    for (int i = 0; i < list->count; i++) {
        Tree tree = list->trees[i];
        const int shape = choose_shape(chooser, &tree);
        if (shape < TREE_SHAPES) {
            const int kind = 2 * shape + hides_back_faces(&tree, species, shape, chooser->projection);
            batches[kind][counts[kind]++] = tree;
        }
        for (int d = 0; d < KINDS; d++) {
            if (counts[d] == BATCH || (counts[d] && i == list->count - 1)) {
                draw.culling = d % 2 ? CULL_BACK : CULL_NONE;
                draw_prop(props, prop_of(species, d / 2), batches[d], counts[d], program, draw);
                counts[d] = 0;
            }
        }
    }
    free(batches);
    return true;
}

bool props_draw_trees(Props *props, const Params *params, const Forest *forest, const Projection *projection,
                      const Horizon *horizon, const Program *program, Draw draw, Error *error) {
    const double crowding =
        sqrt(fmax(1, (forest->crowd > 0 ? forest->crowd : forest_count(forest)) / USUAL_TREES));
    // Shadows are cast by meshes, so that they stay as they are while the eye moves.
    const Chooser chooser = {projection, horizon, crowding,
                             projection->near > 0 ? params_number(params, KEY(terrain, tree_cards)) : 0};
    bool ok = props->vertices.name || make(props, error);
    program_set(program, UNIFORM(pose), NUMBERS(1, 0, 0, 0, 1, 0, 0, 0, 1));
    for (Species species = 0; ok && species < SPECIES_COUNT; species++)
        ok = draw_species(props, &forest->lists[species], species, &chooser, program, draw, error);
    return ok;
}

bool props_draw_drone(Props *props, const View *view, const Program *program, Draw draw, Error *error) {
    if (!props->vertices.name && !make(props, error))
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
