// Draws looks on a thread and in a context of its own, and throws the pictures away. That leaves their
// programs in the driver's shader cache, and their eroded lands in ours, where the player finds them quickly.
// Sharing the programs would not do: llvmpipe makes machine code for each context, when it first draws.
#pragma once

#include "engine/fade.h"

typedef struct Precompiler Precompiler;

// On the same GPU and at the same level as the player's, and current on no thread.
typedef struct {
    void *handle;
    bool (*use)(void *handle, bool is_current); // called on the precompiler's thread
} SpareContext;

// NULL if there is no thread to be had.
Precompiler *precompiler_create(SpareContext context);

// Accepts NULL. Waits for the program that is being compiled, but not for the rest of its look.
void precompiler_destroy(Precompiler *precompiler);

typedef struct {
    uint64_t program; // the hash of one that the look needs, which tells this job from others
    const Params *params;
    double seconds;
    int width, height;
    RenderPath path;
    bool solves; // erosion and physics too, however long they take
} PrecompileJob;

// Returns at once, and is called until precompiler_has() the program. Another job is abandoned for it.
void precompiler_ask(Precompiler *precompiler, const PrecompileJob *job);

// Has its thread call memory_trim(), which takes milliseconds, when it has no job.
void precompiler_trim_memory(Precompiler *precompiler);

// What its drawings have worked out on the host, for the player's runner to borrow.
TableCache *precompiler_tables(const Precompiler *precompiler);

// Whether a job has been through this program, whatever came of it.
bool precompiler_has(Precompiler *precompiler, uint64_t program);
