#include "player/edit/whole_zoom.h"

#include "base/basics.h"
#include "params/layers.h"

#define SAME_RATIO 1e-9 // what rounding leaves of a way there and back

static ZoomRow zoom_row_of(const Params *params, int layer) {
    static const struct {
        ParamKey key;
        ZoomKind kind;
    } KEYS[] = {{KEY(pattern, zoom), ZOOM_BY_SIZE},
                {KEY(image, scale), ZOOM_BY_SIZE},
                {KEY(camera, fov), ZOOM_BY_ANGLE},
                {KEY(flow, scale), ZOOM_BY_FREQUENCY}};
    for (int i = 0; i < COUNT_OF(KEYS) && layer_is_used(params, layer); i++) {
        const int index = params_index_at(params, KEYS[i].key, layer);
        if (params_belongs(params, index))
            return (ZoomRow){index, KEYS[i].kind};
    }
    return (ZoomRow){.index = -1};
}

ZoomRow whole_zoom_leader(const Params *params) {
    ZoomRow leader = {.index = -1};
    int best_rank = INT_MAX;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const ZoomRow row = zoom_row_of(params, layer);
        const int rank = (int)row.kind + (layer_is_shown(params, layer) ? 0 : ZOOM_KIND_COUNT);
        if (row.index >= 0 && rank < best_rank) {
            leader = row;
            best_rank = rank;
        }
    }
    return leader;
}

static double size_of(ZoomKind kind, double number) {
    return kind == ZOOM_BY_SIZE ? number : 1 / (kind == ZOOM_BY_ANGLE ? tan(radians(number) / 2) : number);
}

static double number_of(ZoomKind kind, double size) {
    return kind == ZOOM_BY_SIZE ? size : kind == ZOOM_BY_ANGLE ? 2 * atan(1 / size) / radians(1) : 1 / size;
}

bool whole_zoom_follow(Document *document, ZoomRow leader, double before, Error *error) {
    const Params *live = &document->live;
    const double ratio =
        size_of(leader.kind, live->items[leader.index].value.numbers[0]) / size_of(leader.kind, before);
    if (ratio == 1 || !isnormal(ratio))
        return true;
    for (int layer = 0; layer < params_layer_count(live); layer++) {
        const ZoomRow row = zoom_row_of(live, layer);
        if (row.index < 0 || row.index == leader.index)
            continue;
        ParamValue value = live->items[row.index].value;
        const ParamRange limits = row_limits(live->items[row.index].row);
        const double number = number_of(row.kind, ratio * size_of(row.kind, value.numbers[0]));
        const double saved = document->saved.items[row.index].value.numbers[0];
        value.numbers[0] =
            fabs(number - saved) <= SAME_RATIO * saved ? saved : clamp(number, limits.low, limits.high);
        if (!document_set(document, row.index, &value, error))
            return false;
    }
    return true;
}
