#include "params/typed_key.h"

#include "base/basics.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

int key_layer_number(Span key, Span *rest) {
    key = span_trim(key);
    *rest = key;
    if (span_length(key) <= strlen("layer") ||
        !span_is((Span){key.start, key.start + strlen("layer")}, "layer"))
        return -1;
    const char *digits = key.start + strlen("layer");
    digits += *digits == ' ' || *digits == '_' || *digits == '-';
    const char *c = digits;
    int number = 0;
    for (; c < key.end && is_digit(*c); c++)
        number = min_int(10 * number + *c - '0', SHRT_MAX);
    if (c == digits || (c < key.end && *c != '.'))
        return -1;
    rest->start = c + (c < key.end);
    return number;
}

// A key may be misspelled, or sit in the wrong section. Both at once, or a section of another scene, would
// make nearly any word fit some key.
static bool may_be_meant(const Params *params, int index, const char *key, const char *name) {
    const Param *param = &params->items[index];
    const size_t section_length = (size_t)(name - key);
    const int slips = edit_distance(key, param->key);
    if (slips <= 1)
        return true;
    if (strlen(param->key) - strlen(param->row->name) == section_length &&
        !strncmp(key, param->key, section_length))
        return is_near_word(name, param->row->name);
    return (name == key || params_belongs(params, index) || slips <= 2) &&
           edit_distance(name, param->row->name) <= (strlen(name) >= 6);
}

// NULL if none is near.
static const char *nearest_key(const Params *params, const char *key, int layer) {
    const char *dot = strrchr(key, '.'), *name = dot ? dot + 1 : key;
    const char *nearest = NULL;
    int least = INT_MAX;
    for (int i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        if (param->layer != layer || !may_be_meant(params, i, key, name))
            continue;
        const int slips =
            min_int(2 * edit_distance(key, param->key), 3 * edit_distance(name, param->row->name) + 1);
        const int distance = 2 * slips + !params_belongs(params, i);
        if (distance < least) {
            least = distance;
            nearest = param->key;
        }
    }
    return nearest;
}

static void tell_of_unknown(Span key, const char *nearest, Error *error) {
    if (nearest)
        error_set(error, "unknown key '%.*s'; the nearest is '%s'", SPAN_QUOTED(key), nearest);
    else
        error_set(error, "unknown key '%.*s'; 'noisescape params' lists all", SPAN_QUOTED(key));
}

// A shader's inputs may have capitals, and may differ by nothing else.
static int find_input(const Params *params, Span key, const char *plain) {
    int found = -1;
    for (int i = params_own_count(params); i < params->count; i++) {
        const Param *param = &params->items[i];
        char other[PARAM_KEY_SIZE];
        const size_t length = strlen(param->row->name);
        spell_plainly(span_of(param->key), other, sizeof other);
        if (strcmp(other, plain) == 0 && (found < 0 || (span_length(key) >= length &&
                                                        !memcmp(key.end - length, param->row->name, length))))
            found = i;
    }
    return found;
}

static int find_plain(const Params *params, Span key, const char *plain) {
    return strstr(plain, ".input.") ? find_input(params, key, plain) : params_find(params, plain);
}

int params_find_typed(const Params *params, Span key, Error *error) {
    key = span_trim(key);
    Span rest;
    const int number = key_layer_number(key, &rest);
    if (number == 0 || number > MOST_LAYERS) {
        error_set(error, "unknown key '%.*s'; the layers are layer1 to layer%d", SPAN_QUOTED(key),
                  MOST_LAYERS);
        return -1;
    }
    char plain[PARAM_KEY_SIZE] = "";
    char *inner = plain + (number > 0 ? snprintf(plain, sizeof plain, "layer%d.", number) : 0);
    spell_plainly(rest, inner, sizeof plain - (size_t)(inner - plain));
    const int index = find_plain(params, key, plain);
    const int first = index < 0 && number > 0 ? find_plain(params, key, inner) : index;
    if (index >= 0 || (number == 1 && first >= 0))
        return first;

    if (first >= params->layer_rows && first < params->layer_rows + params->shared_rows)
        error_set(error, "'%.*s': all layers share %s, so set it outside any layer", SPAN_QUOTED(key), inner);
    else if (starts_with(inner, "modulate.") && number > 0)
        error_set(error, "unknown key '%.*s'; a layer's wave is modulate.layer%d.KEY", SPAN_QUOTED(key),
                  number);
    else if (starts_with(inner, "keyframes.") && number > 0)
        error_set(error, "unknown key '%.*s'; a layer's keyframes are keyframes.layer%d.KEY",
                  SPAN_QUOTED(key), number);
    else if (strstr(plain, ".input.") && !dynamic_rows_exist(params))
        error_set(error, "unknown key '%.*s'; inputs come with shader.file or effect.file: set that first",
                  SPAN_QUOTED(key));
    else
        tell_of_unknown(key, nearest_key(params, plain, max_int(number - 1, 0)), error);
    return -1;
}
