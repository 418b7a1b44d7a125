#include "params/preset_text.h"

#include "base/typing.h"
#include "params/ini.h"
#include "params/layers.h"
#include "params/preset_header.h"
#include "params/track_text.h"
#include "params/waves.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[PARAM_KEY_SIZE];
} Section;

static Section section_of(const Param *param) {
    Section section = {""};
    memcpy(section.name, param->key, span_length(param_section(param)));
    return section;
}

static bool is_printed(const Params *params, const Param *param) {
    return !param->layer || layer_is_used(params, param->layer);
}

static void write_waves(const Params *params, Text *text) {
    int written = 0;
    for (Sources sources = {0}; sources_next(params, &sources);) {
        if (!is_printed(params, &params->items[sources.index]))
            continue;
        text_add(text, written++ ? "" : "\n[modulate]\n");
        sources_write_name(params, &sources, text);
        text_add(text, " = ");
        sources_write(&sources, text);
        text_add(text, "\n");
    }
}

static void write_tracks(const Params *params, Text *text) {
    int written = 0;
    for (Track track = {0}; tracks_next(params, &track);) {
        if (!is_printed(params, &params->items[track.index]))
            continue;
        text_add(text, written++ ? "" : "\n[keyframes]\n");
        track_write_name(params, track, text);
        text_add(text, " = ");
        track_write(params, track, text);
        text_add(text, "\n");
    }
}

void preset_text_write(const Params *params, Text *text) {
    text_format(text, "format = %d\n", PRESET_FORMAT);
    int *order = calloc((size_t)params->count, sizeof *order);
    text->failed |= !order;
    if (order)
        params_order(params, order);
    Section section = {""};
    for (int i = 0; order && i < params->count; i++) {
        const Param *param = &params->items[order[i]];
        if (!params_belongs(params, order[i]) || !is_printed(params, param) || row_is_list(param->row))
            continue;
        if (strcmp(section_of(param).name, section.name) != 0)
            text_format(text, "\n[%s]\n", (section = section_of(param)).name);
        text_format(text, "%s = ", param->row->name);
        value_write(param->row, &param->value, text);
        text_add(text, "\n");
    }
    free(order);
    write_waves(params, text);
    write_tracks(params, text);
}

// Where a key stands in a text, or else where it could be added.
typedef struct {
    bool found;
    IniEntry entry;
    const char *section_end; // the end of the last line of its section; NULL when there is none
} Place;

static bool same_section(Span typed, const char *section) {
    Text folded = {0};
    typing_fold(typed, &folded);
    Section plain;
    spell_plainly(span_of(text_string(&folded)), plain.name, sizeof plain.name);
    text_free(&folded);
    return strcmp(plain.name, section) == 0;
}

// What a key names: a row, or for the rows of the waves and of the keyframes also the number that is moved.
typedef struct {
    int row, index, part;
} Target;

// Its row is -1 for a key that is unknown.
static Target target_of(Span key, const Params *params) {
    Error unknown;
    Sources sources;
    Track track;
    if (is_wave_key(key) && sources_read_key(params, key, &sources, &unknown))
        return (Target){waves_index(params), sources.index, sources.part};
    if (is_track_key(key) && track_read_key(params, key, &track, &unknown))
        return (Target){tracks_index(params), track.index, track.part};
    // Looking up `format`, which is no row, would search for the nearest key each time.
    const bool is_no_row = is_wave_key(key) || is_track_key(key) || span_is(key, "format");
    return (Target){.row = is_no_row ? -1 : params_find_typed(params, key, &unknown)};
}

static Place locate(Span text, const Params *params, Target target) {
    Place place = {0};
    for (IniReader reader = ini_open(text); !place.found && ini_next(&reader, &place.entry);) {
        if (same_section(place.entry.section, section_of(&params->items[target.row]).name))
            place.section_end = place.entry.line_end;
        if (place.entry.kind == INI_SETTING) {
            Text key = {0};
            ini_key(&place.entry, &key);
            const Target named = target_of(span_of(text_string(&key)), params);
            place.found = named.row == target.row && named.index == target.index && named.part == target.part;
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

static bool says(const IniEntry *entry, const char *path, const Param *param) {
    ParamValue said;
    Text written = {0};
    Error ignored; // the caller promises a valid preset, and anything else compares as changed
    ini_value(entry, &written);
    value_parse_in(param->row, span_of(text_string(&written)), path, &said, &ignored);
    text_free(&written);
    return value_equal(&said, &param->value);
}

// One pass over the text finds the keys that need a new line or value.
static void find_outdated(Span text, const char *path, const Params *params, bool *is_outdated) {
    for (int i = 0; i < params->count; i++) {
        const ParamValue initial = param_default(&params->items[i]);
        is_outdated[i] = !value_equal(&initial, &params->items[i].value);
    }
    IniEntry entry;
    for (IniReader reader = ini_open(text); ini_next(&reader, &entry);) {
        Text key = {0};
        ini_key(&entry, &key);
        const int index = entry.kind == INI_SETTING ? target_of(span_of(text_string(&key)), params).row : -1;
        if (index >= 0 && !row_is_list(params->items[index].row))
            is_outdated[index] = !says(&entry, path, &params->items[index]);
        text_free(&key);
    }
}

static void put(Text *text, const Place *place, const char *section, const char *name, const Text *value) {
    const Span whole = span_of(text_string(text));
    const char *line_break = line_break_of(whole.start);
    Span replaced = {whole.end, whole.end};
    Text added = {0};
    if (place->found) {
        replaced = place->entry.value;
    } else if (place->section_end) {
        replaced.start = replaced.end = place->section_end;
        text_format(&added, "%s%s = ", line_break, name);
    } else if (!section[0]) {
        // Above the summary and the tags, a key would turn them into plain comments.
        const char *top = replaced.start = replaced.end = preset_header_read(whole, NULL).end;
        const bool starts_line = top == ini_open(whole).rest.start || top[-1] == '\n' || top[-1] == '\r';
        text_format(&added, "%s%s = ", starts_line ? "" : line_break, name);
    } else {
        text_format(&added, "%s[%s]%s%s = ", line_break, section, line_break, name);
    }
    text_add(&added, text_string(value));
    if (place->found)
        ini_inner_comments(&place->entry, &added);
    else if (!place->section_end)
        text_add(&added, line_break);

    text_splice(text, (size_t)(replaced.start - whole.start), span_length(replaced), text_string(&added));
    text->failed |= added.failed || value->failed;
    text_free(&added);
}

static void update_key(Text *text, const Params *params, int index) {
    const Param *param = &params->items[index];
    const Place place = locate(span_of(text_string(text)), params, (Target){.row = index});
    Text value = {0};
    value_write(param->row, &param->value, &value);
    put(text, &place, section_of(param).name, param->row->name, &value);
    text_free(&value);
}

static void update_moved(Text *text, const Params *params, Target target) {
    const Place place = locate(span_of(text_string(text)), params, target);
    const Sources sources = sources_find(params, target.index, target.part);
    Text name = {0}, value = {0};
    sources_write_name(params, &sources, &name);
    if (target.row == waves_index(params))
        sources_write(&sources, &value);
    else
        track_write(params, tracks_find(params, target.index, target.part), &value);
    put(text, &place, params->items[target.row].section, text_string(&name), &value);
    text->failed |= name.failed;
    text_free(&name);
    text_free(&value);
}

// What has been removed keeps its line, and says off.
static bool update_waves_and_tracks(Text *text, const char *path, const Params *params, Error *error) {
    Params read = {0};
    bool ok = params_copy(&read, params, error);
    for (int i = 0; i < read.count; i++)
        waves_clear(&read, i);
    ok = ok && preset_text_read(span_of(text_string(text)), path, &read, error);
    for (int i = 0; ok && i < params->count && i < read.count; i++) {
        for (int part = -1; part < MOST_PARTS; part++) {
            const Sources wanted = sources_find(params, i, part), said = sources_find(&read, i, part);
            if ((wanted.count || said.count) && !sources_equal(&wanted, &said))
                update_moved(text, params, (Target){waves_index(params), i, part});
            if (!keyframes_equal(tracks_find(params, i, part).keyframes,
                                 tracks_find(&read, i, part).keyframes))
                update_moved(text, params, (Target){tracks_index(params), i, part});
        }
    }
    params_free(&read);
    return ok;
}

static bool is_stale_input(const IniEntry *entry, const Params *params) {
    Text key = {0};
    ini_key(entry, &key);
    const Span typed = span_of(text_string(&key));
    const bool is_stale =
        entry->kind == INI_SETTING && strcasestr(typed.start, ".input.") && target_of(typed, params).row < 0;
    text_free(&key);
    return is_stale;
}

// A line for an input that the shader no longer has becomes a comment.
static void retire_inputs(Text *text, const Params *params) {
    Text made = {0};
    const char *copied = text_string(text);
    IniEntry entry;
    for (IniReader reader = ini_open(span_of(copied)); ini_next(&reader, &entry);) {
        for (const char *line = entry.name.start; line < entry.line_end && is_stale_input(&entry, params);) {
            text_add_bytes(&made, copied, (size_t)(line - copied));
            text_add(&made, "; ");
            copied = line;
            line += strcspn(line, "\r\n");
            line += strspn(line, "\r\n");
        }
    }
    text_add(&made, copied);
    text_free(text);
    *text = made;
}

bool preset_text_update(Text *text, const char *path, const Params *given, Error *error) {
    Params params = {0}; // with every layer that the text names
    bool ok = params_copy(&params, given, error) &&
              preset_text_reserve_layers(span_of(text_string(text)), &params, error);
    bool *is_outdated = ok ? calloc((size_t)params.count, sizeof *is_outdated) : NULL;
    ok = ok && (is_outdated || FAIL_MEMORY(error));
    if (ok) {
        retire_inputs(text, &params);
        find_outdated(span_of(text_string(text)), path, &params, is_outdated);
    }
    for (int i = 0; ok && i < params.count; i++)
        if (is_outdated[i])
            update_key(text, &params, i);
    ok = ok && update_waves_and_tracks(text, path, &params, error) && text_ok(text, error);
    free(is_outdated);
    params_free(&params);
    return ok;
}
