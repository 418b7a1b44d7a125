#include "params/annex.h"

#include "base/basics.h"
#include "params/waves.h"

#include <string.h>

void annex_hold(Annex *annex) {
    if (annex)
        annex->users++;
}

void annex_drop(Annex *annex) {
    if (annex && --annex->users == 0)
        annex->destroy(annex);
}

static int own_count(const Params *params) {
    int count = params->count;
    for (int i = 0; i < params->count; i++)
        count -= params->items[i].annex ? params->items[i].annex->group.count : 0;
    return count;
}

static bool is_same_kind(const Param *a, const Param *b) {
    return strcmp(a->key, b->key) == 0 && a->row->type == b->row->type && a->value.count == b->value.count;
}

// The index of the row that stands for `param`, or -1.
static int find_twin(const Params *params, const Param *param) {
    const int index = params_find(params, param->key);
    return index >= 0 && is_same_kind(&params->items[index], param) ? index : -1;
}

static void carry_value(const Param *from, Params *to) {
    const int index = find_twin(to, from);
    const ParamValue initial = param_default(from);
    if (index < 0 || value_equal(&from->value, &initial))
        return;
    const ParamRow *row = to->items[index].row;
    ParamValue value = from->value;
    for (int i = 0; (row->type == PARAM_NUMBER || row->type == PARAM_INTEGER) && i < value.count; i++)
        value.numbers[i] = clamp(value.numbers[i], row->hard.low, row->hard.high);
    Error gone; // a choice that is no longer offered gives way to the default
    if (row->type == PARAM_CHOICE)
        params_set_text(to, index, span_of(from->row->choices[(int)value.numbers[0]]), &gone);
    else
        params_set(to, index, &value, &gone);
}

static bool carry_waves(const Params *from, Params *to, Error *error) {
    const ParamValue *waves = &from->items[waves_index(from)].value;
    ParamValue carried = {0};
    bool ok = true;
    for (int i = 0; ok && i < waves_count(waves); i++) {
        Wave wave = waves_at(waves, i);
        wave.index = find_twin(to, &from->items[wave.index]);
        ok = wave.index < 0 || waves_put(&carried, wave, error);
    }
    return ok && params_set(to, waves_index(to), &carried, error);
}

// Takes the annexes of `model`, but for the row at `index`, which gets `annex`.
static bool rebuild(Params *params, const Params *model, int index, Annex *annex, Error *error) {
    const int own = own_count(params);
    Params made = {0};
    bool ok = params_copy(&made, &(Params){params->items, own}, error);
    for (int i = 0; ok && i < own; i++) {
        Annex *wanted = i == index ? annex : model->items[i].annex;
        annex_hold(wanted);
        annex_drop(made.items[i].annex);
        made.items[i].annex = wanted;
        if (wanted && wanted->group.count)
            ok = params_add(&made, &wanted->group, made.items[i].scenes, error);
    }
    for (int i = own; ok && i < params->count; i++)
        carry_value(&params->items[i], &made);
    ok = ok && carry_waves(params, &made, error);
    params_free(ok ? params : &made);
    if (ok)
        *params = made;
    return ok;
}

bool annex_load(Params *params, int index, const char *path, Error *error) {
    Annex *annex = path[0] ? params->items[index].row->load(path, error) : NULL;
    if (path[0] && !annex)
        return false;
    annex_hold(annex);
    const bool ok = rebuild(params, params, index, annex, error);
    annex_drop(annex);
    return ok;
}

bool annexes_reload(Params *params, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < params->count; i++)
        ok = !params->items[i].annex || annex_load(params, i, params->items[i].value.path, error);
    return ok;
}

bool annexes_follow(Params *params, const Params *model, Error *error) {
    return annexes_equal(params, model) || rebuild(params, model, -1, NULL, error);
}

bool annexes_equal(const Params *a, const Params *b) {
    bool equal = a->count == b->count;
    for (int i = 0; equal && i < a->count; i++) {
        const Annex *first = a->items[i].annex, *second = b->items[i].annex;
        equal = first && second ? first->print == second->print : first == second;
    }
    return equal;
}

uint64_t annexes_layout(const Params *params) {
    uint64_t print = 0;
    for (int i = own_count(params); i < params->count; i++) {
        const Param *param = &params->items[i];
        print = text_fingerprint(param->key, print);
        print = number_fingerprint(param->value.count, number_fingerprint(param->row->type, print));
    }
    return print;
}

bool annexes_exist(const Params *params) {
    for (int i = 0; i < params->count; i++)
        if (params->items[i].annex)
            return true;
    return false;
}
