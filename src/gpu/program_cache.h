// Builds programs on demand, and keeps them for reuse.
#pragma once

#include "gpu/program.h"
#include "gpu/shader_source.h"

#include <stdint.h>

typedef struct ProgramCache ProgramCache;

// Paths are those of embedded files. Each stage starts with the level's #version, and macros for its
// capabilities.
typedef struct {
    const char *defines;           // lines that go before every stage
    const char *common;            // optional: a file that goes before every stage
    const char *epilogue;          // optional: one that follows it
    const char *vertex, *fragment; // either these two
    const char *compute;           // or this one
    const ShaderSource *sources;   // or, for the vertex and fragment stages, two whole texts, which `defines`
                                   // must tell from any others
    UniformResolver resolver;
    bool waits; // for a driver that compiles in the background
} ProgramDesc;

ProgramCache *program_cache_create(Error *error);

// Accepts NULL.
void program_cache_destroy(ProgramCache *cache);

// The program has no textures, and stays valid until many others have been asked for. It is NULL while the
// driver is still busy with it. One that failed is not built again.
bool program_cache_get(ProgramCache *cache, const ProgramDesc *desc, Program **program, Error *error);

// Asked whenever a program is, with a hash that means the same in every cache. One that it does not admit
// counts as one that the driver is still busy with, and for a description that `waits`, as a failure.
typedef struct {
    void *context;
    bool (*admits)(void *context, uint64_t hash, bool is_built); // NULL admits all
} ProgramGate;

void program_cache_set_gate(ProgramCache *cache, ProgramGate gate);

// Deletes all but the `kept` latest programs, at least one. Those asked for since the last call stay, so a
// caller that trims after each frame never loses one that its frames need.
void program_cache_trim(ProgramCache *cache, int kept);

// How many programs have been compiled so far.
int program_cache_built(const ProgramCache *cache);
