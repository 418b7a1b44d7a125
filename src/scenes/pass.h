// A pass is a GLSL file that says what each pixel is. It runs, unchanged, in a fragment shader or in a
// compute shader: see shaders/pass/pass.comp.
#pragma once

#include "base/table_cache.h"
#include "gpu/draw.h"
#include "gpu/program_cache.h"
#include "gpu/texture_pool.h"
#include "scenes/frame.h"
#include "scenes/keyboard.h"
#include "scenes/uniforms.h"

// What passes need of a context.
typedef struct {
    ProgramCache *programs;
    VertexArray no_vertices; // a core context wants one even when it holds nothing
    RenderPath path;         // not PATH_AUTO
    Program *program;        // of the last pass_use()
    TexturePool pool;
    void *land_maps; // see scenes/terrain/land_maps.h
    void (*release_land_maps)(void *land_maps);
    TableCache *tables; // optional, and borrowed

    // The player sets the first. A scene may then show what it had while a thread works, and sets the second.
    bool never_waits, is_behind;
    int revision; // goes up when what was drawn is stale though no key has changed

    // Set only while a look is made ready in steps, by stopwatch_now(): see pass_checkpoint().
    double deadline;
    bool is_past_deadline;

    bool is_dry_run; // only geometry is drawn in full, as it decides what else is drawn

    Text warnings; // what only drawing could find out, for a command to tell at its end

    Keyboard keyboard; // the player keeps it up to date

    // Set only while programs are being prepared. Then nothing waits for a compiler in the background, and
    // this is cleared if one is still busy. `program` then has no uniforms, and pass_run() draws nothing.
    bool *ready;
    Program no_program;
} PassRunner;

bool pass_runner_init(PassRunner *runner, RenderPath path, Error *error);

// Accepts a zeroed runner.
void pass_runner_free(PassRunner *runner);

// For after slow work that the scene has kept, and will not do again. Past the runner's deadline it fails,
// and the next drawing carries on from there.
bool pass_checkpoint(PassRunner *runner, Error *error);

// GLSL that takes each pixel of a pass further within the same program: see shaders/compose/steps.glsl.
typedef struct Epilogue {
    const char *file;
    void (*define)(const struct Epilogue *epilogue, Text *defines);
    void (*upload)(const struct Epilogue *epilogue, Program *program);
} Epilogue;

// What is wanted of a pass that draws the picture, whose colors are premultiplied. Zero is the plainest.
typedef struct {
    bool dithers;
    bool has_alpha;    // otherwise alpha is 1, so that what is transparent lies over black
    bool keeps_excess; // the light above white: see shaders/pass/pixel.glsl
    bool is_rgba8;     // the target is FORMAT_RGBA8
    bool
        is_final_8_bit; // nothing follows but rounding to 8 bits, so the pass may be off by less than a level
    const Epilogue *epilogue;
} PassOutput;

void pass_output_define(const PassOutput *output, Text *defines);

typedef struct {
    const char *file;
    const Params *params; // for the settings that are named after keys
    bool is_geometry;     // then it runs as a compute shader where there are any, whatever draws the picture
    const char *vertex, *fragment; // optional: stages of its own, before both of which any `file` goes
    const PassOutput *output;      // optional
} Pass;

// Makes `runner->program` the pass's. Frees `defines`, which may be NULL.
bool pass_use(PassRunner *runner, Pass pass, Text *defines, Error *error);

// The same for any program. It fills in the description's `defines` and `waits`.
bool pass_use_program(PassRunner *runner, ProgramDesc desc, Text *defines, Error *error);

// Draws one triangle, for a vertex shader that stretches it over the viewport.
void pass_cover(const PassRunner *runner, Draw draw);

enum { PASS_MAX_SIDE = 8 };

// Draws the piece. On the compute path, blocks of `side` by `side` pixels share their work.
bool pass_run(const PassRunner *runner, Rectangle piece, int side, const Texture *target, Error *error);
