#include "player/edit/pattern_input.h"

#include "base/basics.h"
#include "params/layers.h"
#include "scenes/pattern/pattern_space.h"
#include "view/camera.h"

#include <string.h>

#define ZOOM_A_STEP 1.12 // of the wheel
#define WHEEL_PAUSE 0.6  // seconds, after which the wheel begins another undo step
#define CLICK_SLIP 0.006 // of the window's shorter side

static const ParamRange ZOOMS = {0.05, 100};

// Scales the picture about a point, and then shifts it. In pixels from the window's middle, with y up.
typedef struct {
    double scale, about[2], shift[2];
} Motion;

static bool has_key(const Params *view, ParamKey key) {
    return params_belongs(view, params_index(view, key));
}

static bool is_movable(const Params *view) {
    return layer_is_shown(view, view->layer) && has_key(view, KEY(pattern, center)) && !camera_applies(view);
}

bool pattern_input_applies(const Params *view) {
    bool has_pattern = false;
    for (int layer = 0; layer < params_layer_count(view); layer++) {
        const Params other = params_layer(view, layer);
        has_pattern |= is_movable(&other);
    }
    return has_pattern && !camera_applies(view) && !has_key(view, KEY(shader, drag));
}

// A key with keyframes is left to them.
static bool set(Document *document, int index, ParamValue value, Error *error) {
    const ParamRange limits = document->live.items[index].row->hard;
    for (int i = 0; i < value.count; i++)
        value.numbers[i] = clamp(round(1e5 * value.numbers[i]) / 1e5, limits.low, limits.high);
    return tracks_move(&document->live, index) || document_set(document, index, &value, error);
}

// A tile has no center. It zooms by its spans, and pans through the noise.
static ParamValue moved_offset(const Params *view, const Motion *motion, const double size[2]) {
    ParamValue offset = *params_value(view, KEY(pattern, offset));
    for (int axis = 0; axis < 2; axis++) {
        const double span = params_numbers(view, KEY(pattern, red))[axis] / pattern_zoom(view);
        offset.numbers[axis] += motion->shift[axis] / size[axis] * span;
    }
    return offset;
}

static ParamValue moved_center(const Params *view, const Motion *motion, double scale, const double size[2]) {
    ParamValue center = *params_value(view, KEY(pattern, center));
    for (int axis = 0; axis < 2; axis++) {
        const double unit = pattern_stretches(view) ? size[axis] : fmin(size[0], size[1]);
        center.numbers[axis] =
            blend(motion->about[axis] / unit, center.numbers[axis], scale) + motion->shift[axis] / unit;
    }
    return center;
}

static bool move_layer(Document *document, const Params *view, const Motion *motion, const double size[2],
                       Error *error) {
    const int zoom_index = params_index(view, KEY(pattern, zoom));
    const double before = pattern_zoom(view);
    const double zoom = tracks_move(view, zoom_index) ? before
                                                      : clamp(before * motion->scale, fmin(ZOOMS.low, before),
                                                              fmax(ZOOMS.high, before));
    const bool tiles = pattern_tiles(view);
    return set(document, params_index(view, tiles ? KEY(pattern, offset) : KEY(pattern, center)),
               tiles ? moved_offset(view, motion, size) : moved_center(view, motion, zoom / before, size),
               error) &&
           (zoom == before || set(document, zoom_index, (ParamValue){1, .numbers = {zoom}}, error));
}

static bool move(PatternInput *pattern_input, Document *document, const Motion *motion, bool goes_on,
                 const PatternInputFacts *facts, Error *error) {
    document_end_step(document);
    if (goes_on && pattern_input->document == document)
        history_reopen_step(&document->history, pattern_input->step);
    const double size[] = {max_int(facts->width, 1), max_int(facts->height, 1)};
    bool ok = true;
    for (int layer = 0; ok && layer < params_layer_count(&document->live); layer++) {
        const Params view = params_layer(&document->live, layer);
        ok = !is_movable(&view) || move_layer(document, &view, motion, size, error);
    }
    pattern_input->document = document->history.is_open ? document : NULL;
    pattern_input->step = document->history.steps;
    document_end_step(document);
    return ok;
}

// A click that slips, as one that only gives the window the focus, is no edit.
static bool drag(PatternInput *pattern_input, Document *document, const PatternInputFacts *facts,
                 Error *error) {
    const float *pointer = pattern_input->pointer;
    const Motion motion = {
        1, .shift = {pointer[0] - pattern_input->anchor[0], pattern_input->anchor[1] - pointer[1]}};
    const bool goes_on = pattern_input->is_dragging;
    if (!goes_on &&
        hypot(motion.shift[0], motion.shift[1]) < CLICK_SLIP * min_int(facts->width, facts->height))
        return true;
    pattern_input->is_dragging = true;
    memcpy(pattern_input->anchor, pointer, sizeof pattern_input->anchor);
    return move(pattern_input, document, &motion, goes_on, facts, error);
}

static bool zoom(PatternInput *pattern_input, Document *document, double steps,
                 const PatternInputFacts *facts, Error *error) {
    const Motion motion = {pow(ZOOM_A_STEP, steps),
                           .about = {pattern_input->pointer[0] - facts->width / 2.0,
                                     facts->height / 2.0 - pattern_input->pointer[1]}};
    const bool goes_on = facts->now < pattern_input->last_zoom + WHEEL_PAUSE;
    pattern_input->last_zoom = facts->now;
    return move(pattern_input, document, &motion, goes_on, facts, error);
}

bool pattern_input_take(PatternInput *pattern_input, Document *document, const Input *input,
                        const PatternInputFacts *facts, Error *error) {
    if (input->kind == INPUT_MOVE && input->x > -1e30F) { // one that has left the window is far away
        pattern_input->pointer[0] = input->x;
        pattern_input->pointer[1] = input->y;
    }
    if (input->kind == INPUT_BUTTON) {
        pattern_input->is_held = input->is_down && !facts->is_taken;
        pattern_input->is_dragging = false;
        pattern_input->last_zoom = -INFINITY;
        memcpy(pattern_input->anchor, pattern_input->pointer, sizeof pattern_input->anchor);
    }
    const Params view = document_view(document);
    if (!pattern_input_applies(&view))
        return true;
    if (input->kind == INPUT_MOVE && pattern_input->is_held)
        return drag(pattern_input, document, facts, error);
    return input->kind != INPUT_SCROLL || facts->is_taken ||
           zoom(pattern_input, document, input->y, facts, error);
}
