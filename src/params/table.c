#include "params/table.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void param_name(Param *param) {
    const bool is_of_layer = !param->section[0] || strcmp(param->section, "layer1") == 0;
    char layer[24] = "";
    if (param->layer)
        snprintf(layer, sizeof layer, "layer%d%s", param->layer + 1, is_of_layer ? "" : ".");
    snprintf(param->key, sizeof param->key, "%s%s%s%s", layer,
             param->layer && is_of_layer ? "" : param->section, param->layer || param->section[0] ? "." : "",
             param->row->name);
}

Span param_section(const Param *param) {
    const size_t length = strlen(param->key) - strlen(param->row->name);
    return (Span){param->key, param->key + length - (length > 0)};
}

static const char *group_initial(const ParamGroup *group, const ParamRow *row) {
    for (const char *const *pair = group ? group->initials : NULL; pair && *pair; pair += 2)
        if (strcmp(pair[0], row->name) == 0)
            return pair[1];
    return row->initial;
}

const char *param_initial(const Param *param) {
    return param->layer && param->row->upper_initial ? param->row->upper_initial
                                                     : group_initial(param->group, param->row);
}

bool params_set_capacity(Params *params, int capacity, Error *error) {
    Param *items = realloc(params->items, (size_t)capacity * sizeof *items);
    if (!items)
        return FAIL_MEMORY(error);
    params->items = items;
    params->capacity = capacity;
    return true;
}

bool params_append(Params *params, const ParamGroup *group, unsigned scenes, int layer, Error *error) {
    const int needed = params->count + group->count;
    if (needed > params->capacity && !params_set_capacity(params, needed, error))
        return false;
    for (int i = 0; i < group->count; i++) {
        Param *param = &params->items[params->count++];
        *param = (Param){.section = group->section,
                         .layer = layer,
                         .row = &group->rows[i],
                         .group = group,
                         .scenes = scenes};
        param_name(param);
        if (!value_parse(param->row, span_of(group_initial(group, param->row)), &param->value, error) ||
            !value_check(param->row, &param->value, error))
            return FAIL_WITHIN(error, "%s: ", param->key);
    }
    return true;
}

bool params_add(Params *params, const ParamGroup *group, unsigned scenes, Error *error) {
    bool is_there = false;
    for (int i = 0; i < params->count; i++) {
        Param *param = &params->items[i];
        is_there |= param->group == group;
        param->scenes |= param->group == group ? scenes : 0;
    }
    return is_there || params_append(params, group, scenes, 0, error);
}

void params_order(const Params *params, int *order) {
    int count = 0;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const int first = count;
        for (int i = 0; i < params->count; i++) {
            if (params->items[i].layer != layer)
                continue;
            int place = count;
            while (place > first &&
                   strcmp(params->items[order[place - 1]].section, params->items[i].section) != 0)
                place--;
            place = place > first ? place : count;
            memmove(order + place + 1, order + place, (size_t)(count++ - place) * sizeof *order);
            order[place] = i;
        }
    }
}

bool params_belongs(const Params *params, int index) {
    const Param *param = &params->items[index];
    const Param *scene = &params->items[params_index_at(params, KEY(, scene), param->layer)];
    return param->scenes >> (int)scene->value.numbers[0] & 1;
}

ParamRow params_row(const Params *params, int index) {
    ParamRow row = *params->items[index].row;
    if (!row.ranging.key)
        return row;
    const int other = params_twin(params, params_find(params, row.ranging.key), params->items[index].layer);
    if (value_is_zero(&params->items[other].value))
        row.hard = row.ranging.hard;
    else
        row.slider = row.ranging.slider;
    return row;
}

const char *params_word(const Params *params, int index) {
    return params->items[index].row->choices[(int)params->items[index].value.numbers[0]];
}

uint64_t params_hash(const Params *params, const ParamGroup *group, uint64_t hash) {
    for (int row = 0, first = group->count ? params_first(params, group) : 0; row < group->count; row++) {
        const ParamValue *value = &params->items[first + row].value;
        for (int i = 0; i < value->count; i++)
            hash = number_hash(value->numbers[i], hash);
    }
    return hash;
}

void dynamic_rows_retain(DynamicRows *dynamic_rows) {
    if (dynamic_rows)
        dynamic_rows->users++;
}

void dynamic_rows_release(DynamicRows *dynamic_rows) {
    if (dynamic_rows && --dynamic_rows->users == 0)
        dynamic_rows->destroy(dynamic_rows);
}

bool dynamic_rows_exist(const Params *params) {
    for (int i = 0; i < params->count; i++)
        if (params->items[i].dynamic_rows)
            return true;
    return false;
}

static void retain_shared(const Params *params) {
    for (int i = 0; i < params->count; i++) {
        dynamic_rows_retain(params->items[i].dynamic_rows);
        for (int track = 0; track <= MOST_PARTS; track++)
            if (params->items[i].keyframes[track])
                keyframes_retain(params->items[i].keyframes[track]);
    }
    sound_file_retain(params->sound_file);
}

static void release_shared(const Params *params) {
    for (int i = 0; i < params->count; i++) {
        dynamic_rows_release(params->items[i].dynamic_rows);
        for (int track = 0; track <= MOST_PARTS; track++)
            if (params->items[i].keyframes[track])
                keyframes_release(params->items[i].keyframes[track]);
    }
    sound_file_release(params->sound_file);
}

bool params_copy(Params *to, const Params *from, Error *error) {
    const size_t size = (size_t)from->count * sizeof(Param);
    Param *items = to->count == from->count && to->items ? to->items : malloc(size + 1);
    if (!items)
        return FAIL_MEMORY(error);
    retain_shared(from);
    release_shared(to);
    if (items != to->items)
        free(to->items);
    if (size && items != from->items)
        memcpy(items, from->items, size);
    *to = *from;
    to->items = items;
    to->capacity = to->count;
    return true;
}

void params_free(Params *params) {
    release_shared(params);
    free(params->items);
    *params = (Params){0};
}

int params_find(const Params *params, const char *key) {
    for (int i = 0; i < params->count; i++)
        if (params->items[i].key[0] == key[0] && strcmp(params->items[i].key, key) == 0)
            return i;
    return -1;
}

void params_keep_compiled(Params *params, int index) {
    Param *param = &params->items[index];
    if (param->row->invalidates == INVALIDATES_PROGRAM_AT_ZERO && value_is_zero(&param->value))
        param->value.numbers[0] = 1e-100;
    if (param->row->invalidates == INVALIDATES_PROGRAM_AT_ONE && param->value.numbers[0] == 1)
        param->value.numbers[0] += 1e-15;
}

ParamValue param_default(const Param *param) {
    ParamValue value;
    Error unused; // params_add() has read this very text
    value_parse(param->row, span_of(param_initial(param)), &value, &unused);
    return value;
}

int params_first(const Params *params, const ParamGroup *group) {
    int index = 0;
    while (index < params->count && params->items[index].group != group)
        index += params->items[index].group->count;
    assert(index < params->count);
    return params_twin(params, index, params->layer);
}

int params_index_in(const Params *params, const ParamGroup *group, ParamKey key) {
    const Param *like = &params->items[params_index(params, key)];
    return params_first(params, group) + (int)(like->row - like->group->rows);
}
