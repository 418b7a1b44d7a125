// One open preset, with its clock, its unsaved edits and its file.
#pragma once

#include "engine/preset.h"
#include "player/edit/history.h"

// What every preset is given as it opens. Borrowed.
typedef struct {
    const char *const *assignments; // "KEY=VALUE"
    int assignment_count;
    double seconds;
    const char *const *overlays; // see overlay_add()
    int overlay_count;
    bool has_system_clock;
} OpenOptions;

// The overlays, and then the assignments.
bool open_options_apply(const OpenOptions *open_options, Params *params, Text *warnings, Error *error);

typedef struct {
    Preset preset;         // the last good reading of the file
    Text overlay_warnings; // from when it was opened
    bool has_system_clock; // which cannot start again, so saving stores no moment
    Params live;           // what is drawn
    double seconds;
    int layer; // the selected one, which `live` has

    // Steering a rate moves a phase in `live`, and that is not an edit. So edits are told by two tables
    // that the clock never touches: the values as they were set, and as they were opened or saved.
    Params chosen, saved;
    History history;

    // Which use of Surprise me the look, and the file, go back to, counted from 1. Zero for none.
    int surprise, saved_surprise, surprise_count;

    // While the picture refuses values that pass every check: those values, its reason, and the last that it
    // drew of this document, if any.
    Params refused, drawn;
    Error refusal;
    uint64_t drawn_forests[MOST_LAYERS]; // forest_risk() of each layer, as it was last drawn
    Text left_out;                       // comment lines for the end of the file; see document_salvage()

    char path[PATH_MAX];             // watched and saved to; for a built-in, its place in the user's folder
    uint64_t seen, read;             // stamps of that file and of its shaders' files, all in one
    Error problem;                   // what is wrong with the file on disk; empty when nothing is
    char overridden[PARAM_KEY_SIZE]; // a key whose unsaved edit the last reload has replaced, or empty
} Document;

// `source` is as for preset_open().
Document *document_open(const char *source, const OpenOptions *open_options, Error *error);

// Accepts NULL.
void document_close(Document *document);

// The selected layer of `live`, as params_layer() gives it.
static inline Params document_view(const Document *document) {
    return params_layer(&document->live, document->layer);
}

// Changes one value without a jump. Calls form one undo step until document_end_step(). Another
// shader or effect is a step of its own, and brings other rows.
bool document_set(Document *document, int index, const ParamValue *value, Error *error);
bool document_set_track(Document *document, Track track, Error *error);
void document_end_step(Document *document);

// As layers_reserve(). Layers that are off change nothing, so this is no edit.
bool document_reserve_layers(Document *document, int count, Error *error);

// Moves, adds or removes whole layers, as one undo step. Failure changes nothing.
bool document_change_layers(Document *document, const LayerChange *change, Error *error);

// For undo and redo: makes the change, and turns it round for the way back.
bool document_reverse_layers(Document *document, LayerChange *change, Error *error);

// Takes, as one undo step, every value of `after` that differs from `before`.
bool document_merge(Document *document, const Params *before, const Params *after, Error *error);

// For before a new frame: turns off the momentary switches that the last one has shown.
void document_release(Document *document, const Params *shown);

// The two halves of document_reload(). What is taken over from the file counts as saved.
bool document_reload_dynamic_rows(Document *document, Error *error);
bool document_take_over(Document *document, const Params *read, Error *error);

// With nothing to undo or redo, these succeed. Failure empties the history.
bool document_undo(Document *document, Error *error);
bool document_redo(Document *document, Error *error);
bool document_can_undo(const Document *document);
bool document_can_redo(const Document *document);

bool document_is_edited(const Document *document);
bool document_has_edit(const Document *document, int index);

// Whether Surprise me has made the look since it was saved; and whether that, or another scene in any layer,
// has.
bool document_is_surprise(const Document *document);
bool document_is_unrelated(const Document *document);

// Some faults show only in drawing, as a forest past the limit does. `drawn` is the last table of this
// document that was drawn, or NULL.
void document_note_refused(Document *document, const Params *drawn, const Error *refusal);
void document_note_drawn(Document *document);

// Fails if this look may have such a fault, and the picture has not yet tried it. `culprit` is then a key's
// index.
bool document_check_tried(const Document *document, const Params *look, int *culprit, Error *error);

// For a document that must be saved now, and is then closed: puts back the values that would keep it from
// opening. The causes and those values go to `left_out`.
bool document_salvage(Document *document, Error *error);

typedef enum { RELOAD_NOTHING, RELOAD_DONE, RELOAD_FAILED } Reload;

// Takes over the keys that have changed in the file, and reads its shaders again. Failure changes only
// `problem`.
Reload document_reload(Document *document);

// For calling a few times a second. Reloads a changed file once two calls have found it the same, since
// an editor may have emptied it and not yet filled it.
Reload document_watch(Document *document);

// Writes the present moment to the document's own file, after taking over any newer edit there. A file
// with mistakes in it is somebody's unfinished work, and is refused. So is one whose newer edit has replaced
// an unsaved one.
bool document_save(Document *document, Error *error);

// Writes the present moment over whatever is at `path`, which becomes the document's file. A look that would
// not open is refused.
bool document_save_as(Document *document, const char *path, Error *error);

// The keyframes' part in the history and in merging, for document.c.

// What setting the track would record. It borrows the keyframes.
Change document_track_change(const Document *document, Track track);

// Takes each track of `to` that differs from that of `from`. Both have the document's rows.
bool document_merge_tracks(Document *document, const Params *from, const Params *to, bool is_saved,
                           Error *error);

// Undoes or redoes the change, and turns it round for the way back.
bool document_reverse_track(Document *document, Change *change, Error *error);
