// A pass is a GLSL file that says what each pixel is. It runs, unchanged, in a fragment shader or in a
// compute shader: see shaders/pass/pass.comp.
#pragma once

#include "base/text.h"
#include "gpu/programs.h"
#include "gpu/target.h"
#include "scenes/frame.h"

// What passes need of a context.
typedef struct {
    Programs *programs;
    GLuint no_vertices; // a core context wants a vertex array even when it holds nothing
    RenderPath path;    // not PATH_AUTO
} PassRunner;

bool pass_runner_init(PassRunner *runner, RenderPath path, Error *error);

// Accepts a zeroed runner.
void pass_runner_free(PassRunner *runner);

// For passes that make geometry: they run as compute shaders, whatever draws the picture.
PassRunner compute_runner(const PassRunner *runner);

// Makes the pass's program current, ready for its settings. Takes `defines`, and frees them. With
// `ready` it does not wait for a compiler in the background, and says whether the program is current.
bool pass_use(PassRunner *runner, const char *file, Text *defines, bool *ready, Error *error);

// The same for a program of geometry: `file` goes before both stages.
bool pass_use_stages(PassRunner *runner, const char *file, const char *vertex, const char *fragment,
                     Text *defines, bool *ready, Error *error);

// The same for a vertex and a fragment shader that are put together already: see ProgramRecipe.
bool pass_use_sources(PassRunner *runner, const ShaderSource sources[2], Text *defines, bool *ready,
                      Error *error);

// "owner.member", or the member alone when the owner is NULL.
typedef struct {
    char name[128];
} MemberName;

MemberName pass_member(const char *owner, const char *member);

// Set a member of the current program's `u_settings`, or do nothing if the program does not use it.
// An array takes `count` elements; a matrix goes by columns.
void pass_set(const char *member, GLenum type, int count, const double *numbers);
void pass_set_floats(const char *member, GLenum type, int count, const GLfloat *floats);
void pass_set_words(const char *member, int vectors, const GLuint *words); // an array of uvec4

// Draws one triangle, for a vertex shader that stretches it over the viewport.
void pass_cover(const PassRunner *runner);

enum { PASS_MAX_SIDE = 8 };

// Draws the piece. On the compute path, blocks of `side` by `side` pixels share their work.
bool pass_run(const PassRunner *runner, Rectangle piece, int side, const Target *target, Error *error);
