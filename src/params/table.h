// A table of parameters with their values: one look, complete.
#pragma once

#include "base/hash.h"
#include "params/keyframes.h"
#include "params/sound_file.h"
#include "params/value.h"

#include <keys.h>
#include <stdatomic.h>
#include <stdint.h>

enum { PARAM_KEY_SIZE = 96, MOST_LAYERS = 8, MOST_WAVES = 256, MOST_TERMS = 8, MOST_PARTS = 10 };
enum { TERM_EXPORT = -1, TERM_LAYER = -2 };

// How code names a row: KEY(color, hue), or KEY(, scene) above the sections. cmake/Names.cmake collects
// these, and a table resolves each once, when it is made.
#define KEY(section, name) ROW_##section##_##name
#define KEY_NUMBER(section, name) ROW_##section##_##name,
typedef enum { EACH_KEY(KEY_NUMBER) PARAM_KEY_COUNT } ParamKey;

// A condition of row.h, resolved.
typedef struct {
    short index;         // of the key, or TERM_EXPORT or TERM_LAYER
    int value;           // a number, or a bit for each choice; for TERM_LAYER, 1 if it asks for an upper one
    bool differs;        // TERM_LAYER is then false
    bool is_alternative; // to the term before; otherwise it starts a clause
} Term;

typedef struct {
    int count;
    Term terms[MOST_TERMS];
} Condition;

typedef struct {
    char key[PARAM_KEY_SIZE]; // "color.hue", or "layer2.color.hue"
    const char *section;      // "color" for both
    int layer;                // counted from 0, which the shared rows have too
    const ParamRow *row;
    const ParamGroup *group;
    Condition group_when, when, fade_when;
    int phase;                            // the index of the row that `row->rate` names
    unsigned scenes;                      // a bit for each choice of the key `scene` that uses it
    DynamicRows *dynamic_rows;            // what the row has loaded, or NULL
    ParamValue value;                     // always valid: outside this folder, only params_set() writes it
    Keyframes *keyframes[1 + MOST_PARTS]; // of all its numbers, and then of each: see tracks.h
} Param;

typedef enum {
    WAVE_SINE,
    WAVE_TRIANGLE,
    WAVE_SAW,
    WAVE_SQUARE,
    WAVE_NOISE,
    WAVE_LEVEL, // from here on, in the order of SoundFeature
    WAVE_BASS,
    WAVE_MID,
    WAVE_TREBLE,
    WAVE_ONSET,
    WAVE_OFF
} WaveShape;

// See waves.h.
typedef struct {
    int index; // of the row that it moves
    int part;  // or -1 for all its numbers
    WaveShape shape;
    double period, depth, phase; // seconds, the row's own unit, and periods
    bool in_beats;               // the period is
    Envelope envelope;           // of a sound, which has no period and no phase
} Wave;

typedef struct Live Live; // see sound_rows.h

// Zero is the empty table. Its rows are those of the first layer, those that all layers share, those of each
// upper layer that it has been given, and last the dynamic rows. But for those, an index into one table
// serves for all that have its layer.
typedef struct {
    Param *items;
    Wave waves[MOST_WAVES]; // in the order of what they move; none is off
    SoundFile *sound_file;  // of audio.file, or NULL
    const Live *live;       // borrowed, or NULL
    int count, capacity, wave_count;
    int layer_rows, shared_rows, upper_layers;
    int layer; // the one that KEY() reads: see params_layer()
    short indices[PARAM_KEY_COUNT];
    bool follows_sound, follows_clock; // what of it live_follow() has last moved the phases by
} Params;

#define EVERY_SCENE (~0U)

// The first member of whatever a row's `load` makes of the file. It never changes, and tables share it.
struct DynamicRows {
    atomic_int users; // zero at first
    bool hears;       // it uses the look's sound, whatever its rows say
    void (*destroy)(DynamicRows *dynamic_rows);
    // Whether the first release made a row of this name, which had no effect and which stored presets hold.
    bool (*had_row)(const DynamicRows *dynamic_rows, Span name); // or NULL
    ParamGroup group;
    Text files;    // all that it was made from, each path ended by a zero byte
    uint64_t hash; // differs whenever those do
};

// Both accept NULL.
void dynamic_rows_retain(DynamicRows *dynamic_rows);
void dynamic_rows_release(DynamicRows *dynamic_rows);

bool dynamic_rows_exist(const Params *params);

// Makes room for exactly so many rows, which is no fewer than it has. That moves its items.
bool params_set_capacity(Params *params, int capacity, Error *error);

// Adds a group's rows, at their defaults. If they are there already, it only adds the scenes.
bool params_add(Params *params, const ParamGroup *group, unsigned scenes, Error *error);

// Adds them in any case, as rows of this layer.
bool params_append(Params *params, const ParamGroup *group, unsigned scenes, int layer, Error *error);

// Writes the key that the row has in its layer.
void param_name(Param *param);

// Whether the key belongs to its layer's scene. See also params_matters().
bool params_belongs(const Params *params, int index);

// Stirs a group's values into `hash`. A buffer is stale when the hash of all that it is
// made from has changed.
uint64_t params_hash(const Params *params, const ParamGroup *group, uint64_t hash);

// Makes `to`, which is empty or holds an earlier table, a copy of `from`. Failure leaves it as it was.
bool params_copy(Params *to, const Params *from, Error *error);
void params_free(Params *params);

// The index of a key, or -1.
int params_find(const Params *params, const char *key);

// Keeps a feature compiled in while its row is zero, by a number that is still zero to a shader.
void params_keep_compiled(Params *params, int index);

// The row with the ranges that hold at present, for what steers a value: a slider, or a controller.
ParamRow params_row(const Params *params, int index);

const char *params_word(const Params *params, int index); // of a choice

const char *param_initial(const Param *param);
ParamValue param_default(const Param *param);

// Fills `order` with every index, so that the rows of a section stand together, layer by layer.
void params_order(const Params *params, int *order);

// "layer2.color" of "layer2.color.hue".
Span param_section(const Param *param);

static inline int params_layer_count(const Params *params) {
    return 1 + params->upper_layers;
}

// How many rows come before the dynamic ones.
static inline int params_own_count(const Params *params) {
    return params->shared_rows + params_layer_count(params) * params->layer_rows;
}

// From the index of a row of the first layer to its twin's. Any other index stays.
static inline int params_twin(const Params *params, int index, int layer) {
    const bool moves = layer && index >= 0 && index < params->layer_rows;
    return moves ? index + params->shared_rows + layer * params->layer_rows : index;
}

// The same rows, seen as the look of one layer, so that a scene needs to know nothing of layers. The view
// borrows them: it may set numbers, but no file and no wave, and is not freed.
static inline Params params_layer(const Params *params, int layer) {
    Params view = *params;
    view.layer = layer;
    return view;
}

static inline int params_index_at(const Params *params, ParamKey key, int layer) {
    return params_twin(params, params->indices[key], layer);
}

static inline int params_index(const Params *params, ParamKey key) {
    return params_index_at(params, key, params->layer);
}

// The row that stands where the key's does, in a group with the same layout: pine.size for palm.size.
int params_index_in(const Params *params, const ParamGroup *group, ParamKey key);

// The index of a group's first row. The group must be in the table.
int params_first(const Params *params, const ParamGroup *group);

static inline const ParamValue *params_value(const Params *params, ParamKey key) {
    return &params->items[params_index(params, key)].value;
}

static inline const double *params_numbers(const Params *params, ParamKey key) {
    return params_value(params, key)->numbers;
}

static inline double params_number(const Params *params, ParamKey key) {
    return params_numbers(params, key)[0];
}

// Also for switches and counts.
static inline int params_choice(const Params *params, ParamKey key) {
    return (int)params_number(params, key);
}
