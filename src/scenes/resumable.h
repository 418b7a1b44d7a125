// Work in parts, which a checkpoint may end after any of them. Each drawing goes through the same parts in
// the same order, and skips those that are done.
#pragma once

#include "scenes/pass.h"

// Zero is "not begun". Zero it when the work's results are freed or overwritten.
typedef struct {
    uint64_t hash; // of all that the work depends on
    int done, reached;
    bool is_in_parts; // otherwise nothing will interrupt it, and it may as well be one part
} Resumable;

// Goes back to the first part. What was done for another hash is forgotten.
void resumable_begin(Resumable *work, const PassRunner *runner, uint64_t hash);

// Moves to the next part. False if that is done already; otherwise do it, and end with resumable_keep().
bool resumable_next(Resumable *work);

// As pass_checkpoint().
bool resumable_keep(Resumable *work, PassRunner *runner, Error *error);

// As pass_run() with no shared blocks, and with a part for each strip of the piece. `work` may be NULL.
bool resumable_run(Resumable *work, PassRunner *runner, Rectangle piece, const Texture *target, Error *error);
