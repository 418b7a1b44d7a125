#include "scenes/terrain/endless/woods.h"

#include "base/basics.h"
#include "scenes/terrain/endless/extent.h"

#include <stdlib.h>
#include <string.h>

enum { PLOT_CELLS = 32, PLOT_TREES = PLOT_CELLS * PLOT_CELLS, LARGEST_CACHE = 64 };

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

// A cache that grows moves the others' places among the stored trees.
static bool reserve_plots(const Planter *planter, Error *error) {
    Woods *woods = planter->woods;
    const int side = (int)fmin(2 * planter->distance / planter->size + 3, LARGEST_CACHE);
    if (side <= woods->sides[planter->species])
        return true;
    free_plots(woods, planter->species);
    if (!(woods->plots[planter->species] = calloc((size_t)side * (size_t)side, sizeof(Plot))))
        return FAIL_MEMORY(error);
    woods->sides[planter->species] = side;
    for (Species species = 0; species < SPECIES_COUNT; species++)
        for (int i = 0; i < woods->sides[species] * woods->sides[species]; i++)
            woods->plots[species][i].is_stored = false;
    return true;
}

// Among the stored trees, where each plot of each cache has room for a tree in every cell.
static int first_stored(const Woods *woods, Species species, int slot) {
    for (Species before = 0; before < species; before++)
        slot += woods->sides[before] * woods->sides[before];
    return slot * PLOT_TREES;
}

// Valid until another takes its place in the cache. NULL on failure, and if it `may_stop`, at a checkpoint.
static Plot *plot_at(const Planter *planter, TileIndex index, bool may_stop, Error *error) {
    Woods *woods = planter->woods;
    const Species species = planter->species;
    if (!reserve_plots(planter, error))
        return NULL;
    Plot *plot = &woods->plots[species][tile_slot(index, woods->sides[species])];
    if (tile_tag_is(&plot->tag, index, planter->hash))
        return plot;
    free(plot->list.trees);
    *plot = (Plot){0};
    if (!forest_scatter_plot(&plot->list, planter->runner, planter->land, species,
                             (double[]){index.x * PLOT_CELLS, index.z * PLOT_CELLS}, PLOT_CELLS,
                             &woods->target, error))
        return NULL;
    plot->tag = (TileTag){index, planter->hash};
    return !may_stop || pass_checkpoint(planter->runner, error) ? plot : NULL;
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
    Plot *plot = plot_at(planter, index, true, error);
    if (!plot)
        return false;
    Woods *woods = planter->woods;
    const int first = first_stored(woods, planter->species, (int)(plot - woods->plots[planter->species]));
    if (!tree_set_add(&woods->gathered, (TreeRun){&plot->list, planter->species, first, {x, z}},
                      plot->is_stored, error))
        return false;
    plot->is_stored = true;
    return true;
}

static bool begin_set(Woods *woods, PassRunner *runner, const Land *land, const Gathering *gathering,
                      Error *error) {
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        Planter planter;
        if (planter_of(woods, runner, land, species, &planter) && !reserve_plots(&planter, error))
            return false;
    }
    TreeSet *set = &woods->gathered;
    set->crowd = USUAL_COVER * extent_tree_cells(land->params);
    memcpy(set->middle, gathering->middle, sizeof set->middle);
    set->reach = gathering->half;
    set->clipmap = gathering->projection ? gathering->clipmap : NULL;
    set->land = land;
    return tree_set_begin(set, first_stored(woods, SPECIES_COUNT, 0), error);
}

static bool gather(Woods *woods, PassRunner *runner, const Land *land, const Gathering *gathering,
                   Error *error) {
    const Clipmap *clipmap = gathering->clipmap;
    bool ok = begin_set(woods, runner, land, gathering, error);
    for (Species species = 0; ok && species < SPECIES_COUNT; species++) {
        Planter planter;
        if (!planter_of(woods, runner, land, species, &planter))
            continue;
        const PlotRange range =
            plots_round(&planter, gathering->middle[0] + clipmap->origin[0] * clipmap->spacing[0],
                        gathering->middle[2] + clipmap->origin[1] * clipmap->spacing[1], gathering->half);
        for (int i = 0; ok && i < range.count; i++)
            ok = gather_plot(&planter, gathering, plot_index(range, i), error);
    }
    return ok && tree_set_end(&woods->gathered, error);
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
            const Plot *plot = plot_at(&planter, index, false, &unread);
            double within[3] = {point[0] - index.x * planter.size, point[1],
                                point[2] - index.z * planter.size};
            if (plot && forest_avoid(&(Forest){.lists = {plot->list}}, within, radius)) {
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
    tree_set_free(&woods->gathered);
}
