#include "params/layer_rows.h"

#include "params/track_text.h"
#include "params/typed_key.h"
#include "params/waves.h"

#include <stdlib.h>
#include <string.h>

static void move_condition(const Params *params, Condition *condition, int layer) {
    for (Term *term = condition->terms; term < condition->terms + condition->count; term++) {
        term->differs ^= term->index == TERM_LAYER;
        term->index = (short)params_twin(params, term->index, layer);
    }
}

static Param twin_of(const Params *params, int index, int layer) {
    Param twin = params->items[index];
    twin.layer = layer;
    twin.phase = params_twin(params, twin.phase, layer);
    twin.dynamic_rows = NULL;
    memset(twin.keyframes, 0, sizeof twin.keyframes);
    twin.value = param_default(&twin);
    param_name(&twin);
    move_condition(params, &twin.group_when, layer);
    move_condition(params, &twin.when, layer);
    move_condition(params, &twin.fade_when, layer);
    return twin;
}

bool layers_reserve(Params *params, int count, Error *error) {
    const int own = params_own_count(params),
              added = (count - params_layer_count(params)) * params->layer_rows;
    if (added <= 0)
        return true;
    if (!params_set_capacity(params, params->count + added, error))
        return false;
    Param *items = params->items;
    memmove(items + own + added, items + own, (size_t)(params->count - own) * sizeof *items);
    for (int i = 0; i < added; i++)
        items[own + i] =
            twin_of(params, i % params->layer_rows, params_layer_count(params) + i / params->layer_rows);
    for (Wave *wave = params->waves; wave < params->waves + params->wave_count; wave++)
        wave->index += wave->index >= own ? added : 0;
    params->count += added;
    params->upper_layers = count - 1;
    return true;
}

int layers_needed(Span key) {
    key = span_trim(key);
    key.start += is_wave_key(key) ? strlen("modulate.") : is_track_key(key) ? strlen("keyframes.") : 0;
    const int number = key_layer_number(key, &key);
    return number > 1 && number <= MOST_LAYERS ? number : 1;
}
