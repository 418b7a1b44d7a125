// The host's share of shaders/terrain/land.glsl: the land as a function of the map.
#pragma once

#include "scenes/resumable.h"
#include "scenes/terrain/land_maps.h"

enum { LAND_MAX_VERTICES = 4097 };

typedef enum { FORM_OPEN, FORM_CANYON, FORM_CAVE, FORM_ISLAND } LandForm;

extern const ParamGroup LAND_PARAMS, CANYON_PARAMS, CAVE_PARAMS, ISLAND_PARAMS, EROSION_PARAMS;

// Samples along x and z, centered on the origin.
typedef struct {
    int size[2];
    double spacing[2];
} Grid;

// The land of a preset, at one moment.
typedef struct {
    const Params *params;
    LandForm form;
    double depth; // on the noise's third axis
    Grid grid;
    double half[2];
    double bottom, top; // no ground and no ceiling lies outside these
    double shift[2];    // the point of the map that shaders count from
    double blur;        // if not 0, what is too fine for samples this far apart is left out
    Progress progress;  // hears of long work on this land, in stages
    uint64_t solution;  // the key of its erosion among the land maps; with zero, it is shown without any
} Land;

Land land_of(const Params *params, double time);

// terrain.offset, as seen from `shift`.
void land_offset(const Land *land, double offset[2]);

// The same extent with another number of samples.
Grid land_resampled(const Land *land, const int size[2]);

// Changes whenever any height may have.
uint64_t land_hash(const Land *land);

// As pass_use(), for a pass whose settings have a `land`, which it sets.
bool land_use(PassRunner *runner, const Land *land, const char *file, Error *error);
bool land_use_normals(PassRunner *runner, Error *error); // the same for land_draw_normals()

// Queues the heights of a piece of the grid, which may reach beyond its border, for a FORMAT_R32F target.
bool land_draw_heights(PassRunner *runner, const Land *land, const Grid *grid, Rectangle piece,
                       bool of_ceiling, const Texture *target, Error *error);

// The same, as parts of `work`.
bool land_resume_heights(Resumable *work, PassRunner *runner, const Land *land, const Grid *grid,
                         Rectangle piece, bool of_ceiling, const Texture *target, Error *error);

// Queues normals.glsl for the vertices within `heights`, which has one more sample on every side.
bool land_draw_normals(Resumable *work, PassRunner *runner, const Grid *grid, const Texture *heights,
                       const Texture *target, Error *error);

// Whether erosion is solved for it. Its programs then have HAS_DRAINAGE, from land_define_drainage().
bool land_is_eroded(const Params *params);
void land_define_drainage(const Params *params, Text *defines);

// Whether it drifts, or a wave, sound or keyframes move its shape or its water.
bool land_moves(const Params *params);

// Refuses to solve erosion on a land that moves or has no border. For a Scene's check().
bool land_check(const Params *params, int *culprit, Error *error);

// Gives a land without erosion a `solution` too, which changes no height, for the sake of its drainage.
void land_want_drainage(Land *land);

// Reads the heights before erosion back from the GPU. Failure leaves nothing to free.
bool land_pose_erosion(PassRunner *runner, const Land *land, ErosionProblem *problem, Error *error);

// Waits for the land's `solution`, with progress, unless the runner has it. land_use() does so itself.
// This may change the runner's program.
bool land_solve(PassRunner *runner, const Land *land, Error *error);

// Sets the uniforms of drainage.glsl in the runner's program. Without a solution, all is dry.
void land_bind_drainage(PassRunner *runner, const Land *land);

// Empty without a solution. Valid until another land is solved or loaded.
RiverNetwork land_rivers(PassRunner *runner, const Land *land);

// The middle of the canyon's floor, `along` its direction from the origin and `aside` to the right.
void canyon_place(const Params *params, double along, double aside, double place[2]);

// A cave and an island have rims, and are always blocks.
bool land_is_endless(const Params *params);

// gullies.c: the host's share of shaders/terrain/gullies.glsl.

extern const ParamGroup GULLIES_PARAMS;

// Zero when they are off, and in a cave.
int gullies_octaves(const Params *params);

void gullies_upload(const Program *program, const Land *land);

// Stirs in all that they depend on, if there are any.
uint64_t gullies_hash(const Params *params, uint64_t hash);
