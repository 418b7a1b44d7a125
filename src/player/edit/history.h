// The changes that undo and redo walk through, grouped into steps.
#pragma once

#include "params/tracks.h"
#include "player/edit/layer_change.h"

#include <stdint.h>

// A change of whole layers may keep a megabyte of them.
enum { HISTORY_MOST_CHANGES = 1000, HISTORY_MOST_LAYER_CHANGES = 64 };

// For a change of keyframes, what its three values are for any other.
typedef struct {
    int index, part;
    Keyframes *from, *to, *chosen; // a history is a user of those that it records
} TrackValues;

typedef struct {
    int index; // of the parameter
    bool starts_step;
    bool is_wave;  // then the values are those of the waves on one number
    bool is_track; // then they are in `track`
    TrackValues track;
    ParamValue from, to; // the live value on either side
    ParamValue chosen;   // the chosen value on the side that is not showing; see Document
    uint64_t layout;     // of the table that `index` counts in; see dynamic_rows_layout()
    int surprise;        // the document's, on the side that is not showing
    LayerChange *layers; // owned; with it, the change is a step of its own, and holds nothing else
} Change;

// Zero is the empty history.
typedef struct {
    Change *changes;
    int count;
    int done;     // the changes from here on have been undone
    long steps;   // that have ever been started
    bool is_open; // further changes join the last step
} History;

// Forgets what was undone, and the oldest step when full. Within a step, changes of one parameter merge.
bool history_record(History *history, const Change *change, Error *error);
void history_end_step(History *history);

// Lets further changes join the last step, if `steps` still has this value and nothing has been undone.
void history_reopen_step(History *history, long steps);

// Makes one step of all that have been started since `steps` had this value.
void history_join(History *history, long steps);

// Takes over what `layers` keeps, also when it fails.
bool history_record_layers(History *history, LayerChange *layers, Error *error);

// Each passes over one step and returns the number of its changes, which start at `first`.
int history_step_back(History *history, Change **first);
int history_step_forward(History *history, Change **first);

// For a table that has got `added` rows before the one at `first`.
void history_shift(History *history, int first, int added);

void history_free(History *history);
