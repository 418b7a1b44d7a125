#include "scenes/terrain/tree_set.h"

#include "base/basics.h"

#include <stdlib.h>

#define EVERYWHERE 1e20F

// As in shaders/terrain/cull/buffers.glsl.
typedef struct {
    float center[4], half_size[4];
    float offset[2];
    int first, count;
} Batch;

bool tree_set_begin(TreeSet *set, int room, Error *error) {
    set->count = 0;
    return !gpu_capabilities()->has_compute ||
           buffer_reserve(&set->stored, sizeof(Tree) * (size_t)max_int(room, 1), error);
}

bool tree_set_add(TreeSet *set, TreeRun run, bool is_stored, Error *error) {
    if (!run.list->count)
        return true;
    if (set->count == set->capacity) {
        TreeRun *runs = realloc(set->runs, (size_t)(2 * set->count + 4) * sizeof *runs);
        if (!runs)
            return FAIL_MEMORY(error);
        set->runs = runs;
        set->capacity = 2 * set->count + 4;
    }
    set->runs[set->count++] = run;
    if (gpu_capabilities()->has_compute && !is_stored)
        buffer_write(&set->stored, sizeof(Tree) * (size_t)run.first, run.list->trees,
                     sizeof(Tree) * (size_t)run.list->count);
    return true;
}

static void fit_box(Batch *batch, const Tree *trees) {
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (const Tree *tree = trees; tree < trees + batch->count; tree++) {
            low = fmin(low, tree->foot[axis] - CROWN_REACH * tree->size);
            high = fmax(high, tree->foot[axis] + 2 * CROWN_REACH * tree->size);
        }
        batch->center[axis] = (float)((low + high) / 2);
        batch->half_size[axis] = (float)((high - low) / 2);
    }
}

// Boxes take a look at every tree, and so are only for a set that lasts.
static bool store_batches(TreeSet *set, bool fits_boxes, Error *error) {
    if (!gpu_capabilities()->has_compute)
        return true;
    int total = 1;
    for (int i = 0; i < set->count; i++)
        total += divide_up(set->runs[i].list->count, BATCH_TREES);
    Batch *batches = calloc((size_t)total, sizeof *batches);
    if (!batches)
        return FAIL_MEMORY(error);
    int count = 0, i = 0;
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        for (; i < set->count && set->runs[i].species == species; i++) {
            const TreeRun *run = &set->runs[i];
            for (int done = 0; done < run->list->count; done += BATCH_TREES, count++) {
                batches[count] = (Batch){.half_size = {EVERYWHERE, EVERYWHERE, EVERYWHERE},
                                         .offset = {(float)run->offset[0], (float)run->offset[1]},
                                         .first = run->first + done,
                                         .count = min_int(run->list->count - done, BATCH_TREES)};
                if (fits_boxes)
                    fit_box(&batches[count], &run->list->trees[done]);
            }
        }
        set->batch_starts[species + 1] = count;
    }
    buffer_fill(&set->batches, batches, (size_t)total * sizeof *batches, true);
    free(batches);
    return gpu_check("storing the trees", error);
}

bool tree_set_end(TreeSet *set, Error *error) {
    return store_batches(set, false, error);
}

bool tree_set_of_forest(TreeSet *set, const Forest *forest, Error *error) {
    set->crowd = forest_count(forest);
    set->reach = EVERYWHERE;
    if (!tree_set_begin(set, forest_count(forest), error))
        return false;
    int first = 0;
    for (Species species = 0; species < SPECIES_COUNT; first += forest->lists[species++].count)
        if (!tree_set_add(set, (TreeRun){&forest->lists[species], species, .first = first}, false, error))
            return false;
    return store_batches(set, true, error);
}

void tree_set_free(TreeSet *set) {
    free(set->runs);
    buffer_free(&set->stored);
    buffer_free(&set->batches);
    *set = (TreeSet){0};
}
