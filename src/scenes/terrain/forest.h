// Where the trees stand. The GPU decides for each cell of a lattice, and the host only gathers them in order.
#pragma once

#include "scenes/terrain/land.h"
#include "scenes/terrain/tree_mesh.h"

enum { FOREST_MAX_TREES = 1000000 };

// The section of each is the species' name.
extern const ParamGroup SPECIES_PARAMS[SPECIES_COUNT];

// The species' own value of one of the palm's keys.
const double *species_numbers(const Params *params, Species species, ParamKey palms);

typedef struct {
    float foot[3];
    float size;    // its height
    float turn[2]; // the cosine and sine, counterclockwise as seen from above
    float tint;    // -1 to 1
} Tree;

// Row by row of the lattice, from the least z.
typedef struct {
    Tree *trees;
    int count;
    double cell_size, tallest;
} TreeList;

// Zero is empty.
typedef struct {
    TreeList lists[SPECIES_COUNT];
} Forest;

// Feet are on the triangles of `grid`; nothing else depends on it. Waits for the GPU. Failure leaves it bare.
bool forest_scatter(Forest *forest, PassRunner *runner, const Land *land, const Grid *grid, Error *error);
void forest_free(Forest *forest);

// A square of the species' lattice, anywhere. The trees are counted from its corner, and stand on the land's
// formula. `target` is the caller's scratch. The caller frees the list's trees; failure leaves none.
bool forest_scatter_plot(TreeList *list, PassRunner *runner, const Land *land, Species species,
                         const double first_cell[2], int side, Texture *target, Error *error);

bool forest_is_wanted(const Params *params);
int forest_count(const Forest *forest);

// With the land's, changes whenever any tree may have.
uint64_t forest_hash(const Params *params, uint64_t hash);

// Only planting tells whether the forests are within the limit. Zero if the land has no room for more anyway.
// Otherwise a hash of all that decides it, and `culprit` is the index of the highest density.
uint64_t forest_risk(const Params *params, int *culprit);

// Sets a Habitat of habitat_bands.glsl.
void forest_upload_habitat(const Program *program, Uniform habitat, const Land *land, Species species);

// Queues, for a FORMAT_R32F target, 1 where the species may grow whatever its density, and 0 elsewhere.
bool forest_draw_mask(PassRunner *runner, const Land *land, const Grid *grid, Species species,
                      Rectangle piece, const Texture *target, Error *error);

// Moves a ball sideways, out of each trunk that it touches in turn. Returns whether there was one.
bool forest_avoid(const Forest *forest, double point[3], double radius);
