#include "player/edit/preset_trail.h"

#include <string.h>

static TrailEnd end_at(const Document *document) {
    return (TrailEnd){document, document->history.done, document->history.steps};
}

void preset_trail_record(PresetTrail *trail, const Document *from, const Document *to) {
    if (from == to)
        return;
    if (trail->done == MOST_PICKS)
        memmove(trail->picks, trail->picks + 1, (size_t)--trail->done * sizeof *trail->picks);
    trail->picks[trail->done].from = end_at(from);
    trail->picks[trail->done].to = end_at(to);
    trail->count = ++trail->done;
}

static int place_of(const OpenPresets *presets, const Document *document) {
    int place = presets->count - 1;
    while (place >= 0 && presets->documents[place] != document)
        place--;
    return place;
}

int preset_trail_back(const PresetTrail *trail, const OpenPresets *presets) {
    if (trail->done == 0)
        return -1;
    const TrailEnd here = end_at(open_presets_current(presets)), to = trail->picks[trail->done - 1].to;
    const bool is_next = here.document == to.document && here.done <= to.done;
    return is_next ? place_of(presets, trail->picks[trail->done - 1].from.document) : -1;
}

int preset_trail_forward(const PresetTrail *trail, const OpenPresets *presets) {
    if (trail->done == trail->count)
        return -1;
    const TrailEnd here = end_at(open_presets_current(presets)), from = trail->picks[trail->done].from;
    const bool is_next = here.document == from.document && here.done == from.done && here.steps == from.steps;
    return is_next ? place_of(presets, trail->picks[trail->done].to.document) : -1;
}

void preset_trail_undo(PresetTrail *trail, const Document *from) {
    trail->picks[--trail->done].from = end_at(from);
}
