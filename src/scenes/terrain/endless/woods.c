#include "scenes/terrain/endless/woods.h"

#include "base/basics.h"
#include "scenes/terrain/endless/extent.h"

#include <stdlib.h>

enum { PLOT_CELLS = 32, LARGEST_CACHE = 64 };

#define FIRST_TO_GO 0.5 // of terrain.tree_distance, where the first tree is gone
#define GROWTH 0.25     // the last share of its own distance, over which a tree shrinks
#define USUAL_COVER 0.3 // of the cells in reach, the share that has a tree to draw

// One species, for one call.
typedef struct {
    Woods *woods;
    PassRunner *runner;
    const Land *land;
    Species species;
    uint64_t hash;
    double size;     // of a plot, in world units
    double distance; // terrain.tree_distance
} Planter;

double woods_reach(const Land *land) {
    return fmin(params_number(land->params, KEY(terrain, tree_distance)),
                SINKING_START * clipmap_reach(land));
}

static void free_plots(Woods *woods, Species species) {
    for (int i = 0; i < woods->sides[species] * woods->sides[species]; i++)
        free(woods->plots[species][i].list.trees);
    free(woods->plots[species]);
    woods->plots[species] = NULL;
    woods->sides[species] = 0;
}

// False for a species that is off.
static bool planter_of(Woods *woods, PassRunner *runner, const Land *land, Species species,
                       Planter *planter) {
    const double density = *species_numbers(land->params, species, KEY(palm, density));
    if (density <= 0)
        return false;
    *planter = (Planter){woods,
                         runner,
                         land,
                         species,
                         forest_hash(land->params, land_hash(land)) | 1,
                         PLOT_CELLS / sqrt(density),
                         woods_reach(land)};
    return true;
}

// Valid until the next call. NULL on failure, and if it `may_stop`, at a checkpoint.
static const TreeList *plot_at(const Planter *planter, TileIndex index, bool may_stop, Error *error) {
    Woods *woods = planter->woods;
    const Species species = planter->species;
    const int side = (int)fmin(2 * planter->distance / planter->size + 3, LARGEST_CACHE);
    if (side > woods->sides[species]) {
        free_plots(woods, species);
        if (!(woods->plots[species] = calloc((size_t)side * (size_t)side, sizeof(Plot)))) {
            (void)FAIL_MEMORY(error);
            return NULL;
        }
        woods->sides[species] = side;
    }
    Plot *plot = &woods->plots[species][tile_slot(index, woods->sides[species])];
    if (tile_tag_is(&plot->tag, index, planter->hash))
        return &plot->list;
    free(plot->list.trees);
    *plot = (Plot){0};
    if (!forest_scatter_plot(&plot->list, planter->runner, planter->land, species,
                             (double[]){index.x * PLOT_CELLS, index.z * PLOT_CELLS}, PLOT_CELLS,
                             &woods->target, error))
        return NULL;
    plot->tag = (TileTag){index, planter->hash};
    return !may_stop || pass_checkpoint(planter->runner, error) ? &plot->list : NULL;
}

// The plots that touch a square of the world.
typedef struct {
    TileIndex first;
    int columns, count;
} PlotRange;

static PlotRange plots_round(const Planter *planter, double x, double z, double half) {
    const TileIndex first = {floor((x - half) / planter->size), floor((z - half) / planter->size)};
    const int columns = (int)clamp(floor((x + half) / planter->size) - first.x + 1, 1, LARGEST_CACHE);
    const int rows = (int)clamp(floor((z + half) / planter->size) - first.z + 1, 1, LARGEST_CACHE);
    return (PlotRange){first, columns, columns * rows};
}

static TileIndex plot_index(PlotRange range, int i) {
    const int row = i / range.columns;
    return (TileIndex){range.first.x + i % range.columns, range.first.z + row};
}

// What is gathered: all within `half` of `middle` along both axes, or only what `projection` sees of that.
typedef struct {
    const Clipmap *clipmap;
    const Projection *projection;
    double middle[3], half;
} Gathering;

static bool take_tree(const Planter *planter, const Gathering *gathering, Tree *tree) {
    const double x = tree->foot[0] - gathering->middle[0], y = tree->foot[1] - gathering->middle[1],
                 z = tree->foot[2] - gathering->middle[2];
    if (!gathering->projection)
        return fabs(x) < gathering->half && fabs(z) < gathering->half;
    const double luck = 0.5 + 0.5 * tree->turn[0],
                 own = blend(FIRST_TO_GO, 1, luck * luck) * planter->distance;
    const double grown = fmin((1 - sqrt(x * x + y * y + z * z) / own) / GROWTH, 1);
    if (grown <= 0)
        return false;
    const Land *land = planter->land;
    tree->size *= (float)(grown * (2 - grown));
    tree->foot[1] = (float)clipmap_ground(
        gathering->clipmap, (double[]){(tree->foot[0] + land->half[0]) / land->grid.spacing[0],
                                       (tree->foot[2] + land->half[1]) / land->grid.spacing[1]});
    return true;
}

static bool gather_plot(const Planter *planter, const Gathering *gathering, TileIndex index, Error *error) {
    const Clipmap *clipmap = gathering->clipmap;
    const double x = index.x * planter->size - clipmap->origin[0] * clipmap->spacing[0],
                 z = index.z * planter->size - clipmap->origin[1] * clipmap->spacing[1];
    const double crown = 2 * *species_numbers(planter->land->params, planter->species, KEY(palm, size));
    const Bounds box = {{x - crown, -crown, z - crown},
                        {x + planter->size + crown, planter->land->top + crown, z + planter->size + crown}};
    const double away =
        hypot(x + planter->size / 2 - gathering->middle[0], z + planter->size / 2 - gathering->middle[2]);
    if (gathering->projection && (away > planter->distance + planter->size * M_SQRT1_2 ||
                                  !frustum_intersects(gathering->projection, &box)))
        return true;
    const TreeList *plot = plot_at(planter, index, true, error);
    if (!plot)
        return false;
    TreeList *list = &planter->woods->gathered.lists[planter->species];
    int *capacity = &planter->woods->capacities[planter->species];
    if (list->count + plot->count > *capacity) {
        Tree *trees = realloc(list->trees, 2 * (size_t)(list->count + plot->count) * sizeof *trees);
        if (!trees)
            return FAIL_MEMORY(error);
        list->trees = trees;
        *capacity = 2 * (list->count + plot->count);
    }
    for (int i = 0; i < plot->count; i++) {
        Tree tree = plot->trees[i];
        tree.foot[0] = (float)(tree.foot[0] + x);
        tree.foot[2] = (float)(tree.foot[2] + z);
        if (take_tree(planter, gathering, &tree))
            list->trees[list->count++] = tree;
    }
    return true;
}

static bool gather(Woods *woods, PassRunner *runner, const Land *land, const Gathering *gathering,
                   Error *error) {
    const Clipmap *clipmap = gathering->clipmap;
    woods->gathered.crowd = fmax(USUAL_COVER * extent_tree_cells(land->params), 1);
    bool ok = true;
    for (Species species = 0; ok && species < SPECIES_COUNT; species++) {
        woods->gathered.lists[species].count = 0;
        Planter planter;
        if (!planter_of(woods, runner, land, species, &planter))
            continue;
        const PlotRange range =
            plots_round(&planter, gathering->middle[0] + clipmap->origin[0] * clipmap->spacing[0],
                        gathering->middle[2] + clipmap->origin[1] * clipmap->spacing[1], gathering->half);
        for (int i = 0; ok && i < range.count; i++)
            ok = gather_plot(&planter, gathering, plot_index(range, i), error);
    }
    return ok;
}

bool woods_gather_seen(Woods *woods, PassRunner *runner, const Land *land, const Clipmap *clipmap,
                       const Projection *projection, Error *error) {
    const Gathering gathering = {clipmap,
                                 projection,
                                 {projection->eye[0], clipmap->eye_height, projection->eye[2]},
                                 woods_reach(land)};
    return gather(woods, runner, land, &gathering, error);
}

bool woods_gather_within(Woods *woods, PassRunner *runner, const Land *land, const Clipmap *clipmap,
                         const Bounds *box, Error *error) {
    const Gathering gathering = {clipmap,
                                 NULL,
                                 {(box->low[0] + box->high[0]) / 2, 0, (box->low[2] + box->high[2]) / 2},
                                 (box->high[0] - box->low[0]) / 2};
    return gather(woods, runner, land, &gathering, error);
}

bool woods_avoid(Woods *woods, PassRunner *runner, const Land *land, double point[3], double radius) {
    bool touched = false;
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        Planter planter;
        if (!planter_of(woods, runner, land, species, &planter))
            continue;
        const double trunk = 2 * TREE_TRUNK_RADIUS * *species_numbers(land->params, species, KEY(palm, size));
        const PlotRange range = plots_round(&planter, point[0], point[2], radius + trunk);
        for (int i = 0; i < range.count; i++) {
            const TileIndex index = plot_index(range, i);
            Error unread;
            const TreeList *plot = plot_at(&planter, index, false, &unread);
            double within[3] = {point[0] - index.x * planter.size, point[1],
                                point[2] - index.z * planter.size};
            if (plot && forest_avoid(&(Forest){.lists = {*plot}}, within, radius)) {
                point[0] = within[0] + index.x * planter.size;
                point[2] = within[2] + index.z * planter.size;
                touched = true;
            }
        }
    }
    return touched;
}

void woods_free(Woods *woods) {
    for (Species species = 0; species < SPECIES_COUNT; species++)
        free_plots(woods, species);
    texture_free(&woods->target);
    forest_free(&woods->gathered);
}
