#include "output/web/key_list.h"

#include "base/basics.h"
#include "engine/modulation.h"
#include "output/web/template.h"
#include "params/condition.h"
#include "params/waves.h"
#include "scenes/color.h"
#include "scenes/pattern/pattern.h"
#include "scenes/scene_list.h"

#include <stdio.h>
#include <string.h>

// What a script can switch on. The other features change the graph or the tables that export works out.
static const struct {
    ParamKey key;
    const char *name, *macro; // NULL for one that costs too little to be worth a second program
} FEATURES[] = {
    {KEY(noise, warp), "noise_warp", "NOISE_WARP"},
    {KEY(pattern, tilt), "pattern_tilt", "PATTERN_TILT"},
    {KEY(pattern, folds), "pattern_folds", "PATTERN_FOLDS"},
    {KEY(pattern, contours), "pattern_contours", "PATTERN_CONTOURS"},
    {KEY(pattern, relief), "pattern_relief", "PATTERN_RELIEF"},
    {KEY(grade, hue), "grade_", "STEP_GRADE"},
    {KEY(halftone, strength), "halftone_strength", "STEP_HALFTONE"},
    {KEY(vignette, strength), "vignette_strength", "STEP_VIGNETTE"},
    {KEY(grain, strength), "grain_strength", "STEP_GRAIN"},
    {.key = KEY(layer1, opacity)},
    {.key = KEY(, background)},
};

static bool is_graded(const Params *params) {
    bool is_moved = false;
    for (int i = 0; i < GRADE_PARAMS.count; i++)
        is_moved |= waves_move(params, params_first(params, &GRADE_PARAMS) + i);
    return is_moved || color_is_graded(params, &GRADE_PARAMS);
}

static bool is_off(const Params *params, int index) {
    const ParamValue *value = &params->items[index].value;
    return !waves_move(params, index) && value_equal(value, &(ParamValue){.count = value->count});
}

// The graph, the programs and the conditions all count a key with a wave as having every value.
static void add_features(KeyList *list, Params *params) {
    const bool has_grade = is_graded(params);
    for (int i = 0; i < COUNT_OF(FEATURES); i++) {
        const ParamKey key = FEATURES[i].key;
        const bool is_shared = params_index_at(params, key, 0) >= params->layer_rows;
        for (int layer = 0; layer < (is_shared ? 1 : params_layer_count(params)); layer++) {
            const Params view = params_layer(params, layer);
            const int index = params_index(&view, key);
            // The stars' layers of noise are numbered on from the warp's.
            if (params->wave_count == MOST_WAVES || movers_are_hidden(params, index) ||
                (key == KEY(noise, warp) && params_number(&view, KEY(pattern, stars)) > 0) ||
                (key == KEY(grade, hue) && has_grade) || (FEATURES[i].name && !is_off(params, index)))
                continue;
            params->waves[params->wave_count++] = (Wave){.index = index, .depth = 1};
            for (int user = 0; FEATURES[i].name && user < MOST_LAYERS; user++)
                if (is_shared || user == layer)
                    text_format(&list->optional[user], " %s ", FEATURES[i].name);
        }
    }
}

static void add_type(Text *types, const Param *param) {
    text_format(types, "        \"%s\": %s", param->key, param->value.count > 1 ? "[" : "");
    for (int i = 0; i < param->value.count; i++)
        text_add(types, i ? ", number" : "number");
    text_add(types, param->value.count > 1 ? "];\n" : ";\n");
}

static void add_row(KeyList *list, const Params *params, int index) {
    const Param *param = &params->items[index];
    const ParamRow row = params_row(params, index);
    Text *rows = &list->rows;
    text_format(rows, "\"%s\": {", param->key);
    movers_add_row(rows, params, index);
    text_add(rows, param->value.count == 1 ? "values: [" : "values: ");
    template_add_numbers(rows, param->value.numbers, param->value.count);
    text_add(rows, param->value.count == 1 ? "]" : "");
    if (row.rate.phase)
        text_format(rows, ", firstRate: %d", row.rate.first);
    text_format(rows, "%s%s},\n", row.type == PARAM_COLOR ? ", isColor: true" : "",
                row.takes_one ? ", takesOne: true" : "");
    add_type(&list->types, param);
    if (row.type == PARAM_COLOR)
        text_format(&list->color_types, "        \"%s\": true;\n", param->key);
}

// An image has no scene time, though its layer has the keys.
static bool is_idle_clock(const Params *params, int index) {
    const Param *param = &params->items[index];
    const Params view = params_layer(params, param->layer);
    return strcmp(param->section, "time") == 0 && index != params_index(params, KEY(time, master)) &&
           scene_of(&view) != &PATTERN_SCENE;
}

bool key_list_gather(KeyList *list, Movers *movers, Params *still, Error *error) {
    Params *params = &movers->params;
    add_features(list, params);
    modulation_keep_compiled(params, still);
    for (int i = 0; i < params_own_count(params); i++) {
        const Param *param = &params->items[i];
        if (!wave_can_move(param) || !movers_can_move(params, i, -1) || movers_are_hidden(params, i) ||
            !params_matters(params, i) || is_idle_clock(params, i))
            continue;
        if (param->row->invalidates != INVALIDATES_NOTHING && is_off(params, i))
            text_format(&list->off_keys, "\"%s\", ", param->key);
        else
            add_row(list, params, i);
    }
    bool ok = true;
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        ok = ok && text_ok(&list->optional[layer], error);
    return ok;
}

void key_list_free(KeyList *list) {
    text_free(&list->rows);
    text_free(&list->off_keys);
    text_free(&list->types);
    text_free(&list->color_types);
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        text_free(&list->optional[layer]);
}

void key_list_defer_defines(const KeyList *list, int layer, Text *defines) {
    for (int i = 0; i < COUNT_OF(FEATURES) && FEATURES[i].name; i++) {
        char name[64], line[64], value[64];
        snprintf(name, sizeof name, " %s ", FEATURES[i].name);
        snprintf(line, sizeof line, "#define %s 1\n", FEATURES[i].macro);
        snprintf(value, sizeof value, "IS_SET_%s", FEATURES[i].name);
        const char *found = strstr(text_string(defines), line);
        if (found && strstr(text_string(&list->optional[layer]), name))
            text_splice(defines, (size_t)(found - defines->data) + strlen(line) - 2, 1, value);
    }
}
