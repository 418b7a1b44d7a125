#include "params/preset_text.h"

#include "params/ini.h"

#include <string.h>

void preset_text_write(const Params *params, Text *text) {
    text_format(text, "format = %d\n", PRESET_FORMAT);
    const char *section = "";
    for (int i = 0; i < params->count; i++) {
        const Param *param = &params->items[i];
        if (!params_belongs(params, i))
            continue;
        if (strcmp(param->section, section) != 0)
            text_format(text, "\n[%s]\n", param->section);
        section = param->section;
        text_format(text, "%s = ", param->row->name);
        value_write(param->row, &param->value, text);
        text_add(text, "\n");
    }
}

// Where a key stands in a text, or else where it could be added.
typedef struct {
    bool found;
    IniEntry entry;
    const char *section_end; // the end of the last line of its section; NULL when there is none
} Place;

static bool same_section(Span typed, const char *section) {
    return span_is(typed, section) || (span_is(typed, "colour") && strcmp(section, "color") == 0);
}

static Place locate(Span text, const Params *params, int index) {
    Place place = {0};
    for (IniReader reader = ini_open(text); !place.found && ini_next(&reader, &place.entry);) {
        if (same_section(place.entry.section, params->items[index].section))
            place.section_end = place.entry.line_end;
        if (place.entry.kind == INI_SETTING) {
            Text key = {0};
            Error unknown;
            ini_key(&place.entry, &key);
            place.found = params_find_typed(params, span_of(text_string(&key)), &unknown) == index;
            text_free(&key);
        }
    }
    return place;
}

static const char *line_break_of(const char *text) {
    const char *first = text + strcspn(text, "\r\n");
    if (*first != '\r')
        return "\n";
    return first[1] == '\n' ? "\r\n" : "\r";
}

static bool already_says(const Place *place, const char *path, const Param *param) {
    ParamValue said = param_default(param);
    if (place->found) {
        Text written = {0};
        Error ignored; // the caller promises a valid preset, and anything else compares as changed
        ini_value(&place->entry, &written);
        value_parse_in(param->row, span_of(text_string(&written)), path, &said, &ignored);
        text_free(&written);
    }
    return value_equal(&said, &param->value);
}

static void update_key(Text *text, const char *path, const Params *params, int index) {
    const Param *param = &params->items[index];
    const Span whole = span_of(text_string(text));
    const Place place = locate(whole, params, index);
    if (already_says(&place, path, param))
        return;

    const char *line_break = line_break_of(whole.start), *name = param->row->name;
    Span replaced = {whole.end, whole.end};
    Text added = {0};
    if (place.found) {
        replaced = place.entry.value;
    } else if (place.section_end) {
        replaced.start = replaced.end = place.section_end;
        text_format(&added, "%s%s = ", line_break, name);
    } else if (!param->section[0]) {
        replaced.start = replaced.end = ini_open(whole).rest.start;
        text_format(&added, "%s = ", name);
    } else {
        text_format(&added, "%s[%s]%s%s = ", line_break, param->section, line_break, name);
    }
    value_write(param->row, &param->value, &added);
    if (place.found)
        ini_inner_comments(&place.entry, &added);
    else if (!place.section_end)
        text_add(&added, line_break);

    text_splice(text, (size_t)(replaced.start - whole.start), span_length(replaced), text_string(&added));
    text->failed |= added.failed;
    text_free(&added);
}

bool preset_text_update(Text *text, const char *path, const Params *params, Error *error) {
    for (int i = 0; i < params->count; i++)
        update_key(text, path, params, i);
    return text_ok(text, error);
}
