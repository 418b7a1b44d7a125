#include "engine/preset.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "base/typing.h"
#include "engine/picture_preset.h"
#include "engine/schema.h"
#include "params/layers.h"
#include "params/preset_header.h"
#include "params/preset_text.h"

#include "compose/stack.h"
#include "scenes/shader/channel.h"
#include "scenes/shader/shader.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool preset_is_foreign(const char *path) {
    return is_picture_name(path) || is_shader_name(path);
}

PresetCredit preset_credit(const Params *params) {
    PresetCredit credit = {0};
    for (int layer = 0; !credit.text[0] && layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        const UserShader *shader = shader_of(&view);
        if (shader && (shader->title || shader->author))
            snprintf(credit.text, sizeof credit.text, "\"%s\"%s%s",
                     shader->title ? shader->title : "Untitled", shader->author ? " by " : "",
                     shader->author ? shader->author : "");
    }
    return credit;
}

static void name_after(char *name, const char *path) {
    const char *file = path_name(path);
    const char *end =
        ends_with(file, ".ini") || preset_is_foreign(file) ? strrchr(file, '.') : strchr(file, '\0');
    snprintf(name, PRESET_NAME_SIZE, "%.*s", (int)(end - file), file);
}

bool preset_user_path(char *path, const char *name, Error *error) {
    if (!name[0] || name[0] == '.' || strchr(name, '/'))
        return FAIL(error, "'%.60s' cannot be a preset's name: use no slash, and no dot at the start", name);
    char inside[PATH_MAX];
    return path_format(inside, error, "presets/%s.ini", name) &&
           path_in_user_folder(path, USER_CONFIG, inside, error);
}

static bool fail_unknown(const char *name, Error *error) {
    PresetList list = {0};
    if (!preset_list(&list, error))
        return false;
    const char *nearest = NULL;
    for (const PresetEntry *entry = list.entries; entry < list.entries + list.count; entry++)
        if (is_near_word(name, entry->name) &&
            (!nearest || edit_distance(name, entry->name) < edit_distance(name, nearest)))
            nearest = entry->name;
    if (nearest)
        error_set(error,
                  "%.200s: no such file or preset; the nearest is '%s', and 'noisescape presets' lists all",
                  name, nearest);
    else
        error_set(error, "%.200s: no such file or preset; 'noisescape presets' lists all", name);
    preset_list_free(&list);
    return false;
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static const EmbeddedFile *find_built_in(const char *name) {
    char path[PATH_MAX];
    Error too_long;
    return path_format(path, &too_long, "presets/%s.ini", name) ? embedded_find(path) : NULL;
}

bool preset_is_built_in(const char *name) {
    return find_built_in(name) != NULL;
}

bool preset_is_named(const char *name) {
    char path[PATH_MAX];
    Error not_a_name;
    return find_built_in(name) || (preset_user_path(path, name, &not_a_name) && file_stamp(path));
}

bool preset_unused_path(char *path, const char *stem, Error *error) {
    char name[PRESET_NAME_SIZE];
    struct stat status;
    snprintf(name, sizeof name, "%.230s", stem);
    for (int number = 2; preset_user_path(path, name, error); number++) {
        if (!find_built_in(name) && lstat(path, &status) != 0)
            return true;
        snprintf(name, sizeof name, "%.230s-%d", stem, number);
    }
    return false;
}

static bool read_source(Preset *preset, const char *source, Error *error) {
    if (is_picture_name(source))
        return path_format(preset->path, error, "%s", source) &&
               picture_preset_read(source, &preset->text, error);
    // A stray file does not hide the preset of its name; "./name" reaches it.
    if (strchr(source, '/') || ends_with(source, ".ini") || (is_file(source) && !preset_is_named(source)))
        return path_format(preset->path, error, "%s", source) &&
               typing_read_file(source, PRESET_LIMIT_MIB, &preset->text, error);
    if (preset_user_path(preset->path, source, error) && file_stamp(preset->path))
        return typing_read_file(preset->path, PRESET_LIMIT_MIB, &preset->text, error);

    preset->path[0] = '\0';
    const EmbeddedFile *file = find_built_in(source);
    if (!file)
        return fail_unknown(source, error);
    text_add(&preset->text, file->text);
    return text_ok(&preset->text, error);
}

static bool parse(Preset *preset, Error *error) {
    const char *text = text_string(&preset->text);
    return schema_defaults(&preset->params, error) &&
           preset_text_read((Span){text, text + preset->text.length},
                            preset->path[0] ? preset->path : preset->name, &preset->params, error);
}

static bool open_shader(Preset *preset, const char *path, Error *error) {
    Params *params = &preset->params;
    return path_format(preset->path, error, "%s", path) && schema_defaults(params, error) &&
           params_assign(params, "scene=shader", error) &&
           params_set_text(params, params_index(params, KEY(shader, file)), span_of(path), error);
}

// Moves `made` into `preset` if all went well.
static bool settle(Preset *preset, Preset *made, bool ok) {
    preset_free(ok ? preset : made);
    if (ok)
        *preset = *made;
    return ok;
}

bool preset_open(Preset *preset, const char *source, Error *error) {
    char path[PATH_MAX]; // a name may end as a file's does
    if (source && (preset_is_foreign(source) || ends_with(source, ".ini")) && !is_file(source) &&
        preset_is_named(source) && preset_user_path(path, source, error))
        source = path;
    Preset made = {0};
    name_after(made.name, source ? source : "defaults");
    if (source && is_shader_name(source))
        return settle(preset, &made, open_shader(&made, source, error));
    const bool ok = (!source || read_source(&made, source, error)) && parse(&made, error);
    if (!ok && is_other_picture_name(made.path) && is_file(made.path))
        error_set(error,
                  "%s: this picture carries no preset; name a preset, and draw the picture above it with "
                  "--over FILE, or in its place with --set scene=image --set image.file=FILE",
                  made.path);
    return settle(preset, &made, ok);
}

static bool check_own(const Params *params, int *culprit, Text *warnings, Error *error) {
    bool ok = stack_check(params, culprit, error);
    for (int i = 0; ok && i < MOST_EFFECTS; i++)
        ok = !effect_at(params, i) || channels_check(effect_at(params, i), params, culprit, warnings, error);
    ok = ok &&
         (!transition_of(params) || channels_check(transition_of(params), params, culprit, warnings, error));
    for (int layer = 0; ok && layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        if (!(ok = !scene_of(&view)->check_files ||
                   scene_of(&view)->check_files(&view, culprit, warnings, error)))
            scene_name_layer(&view, error);
    }
    return ok;
}

static bool check_channel(void *warnings, const Preset *preset, Error *error) {
    return check_own(&preset->params, &(int){0}, warnings, error);
}

bool preset_check_params(const Params *params, int *culprit, Text *warnings, Error *error) {
    Text unwanted = {0};
    warnings = warnings ? warnings : &unwanted;
    const bool ok = check_own(params, culprit, warnings, error) &&
                    preset_visit_channels(params, (PresetVisitor){warnings, check_channel}, culprit, error);
    text_free(&unwanted);
    return ok;
}

static void warn_of_layer(const Params *view, Text *warnings) {
    const char *scene = view->items[params_index(view, KEY(, scene))].key;
    const Param *shader = &view->items[params_index(view, KEY(shader, file))],
                *image = &view->items[params_index(view, KEY(image, file))];
    if (!shader_of(view) && shader->value.path[0])
        text_format(warnings, "%s is not drawn; set %s = shader, or effect.file for a filter\n", shader->key,
                    scene);
    if (!params_belongs(view, params_index(view, KEY(image, file))) && image->value.path[0])
        text_format(warnings, "%s is not drawn; set %s = image\n", image->key, scene);
    if (scene_of(view)->warn)
        scene_of(view)->warn(NULL, view, warnings);
}

// A layer whose text says scene = off is meant to be off.
static void warn_of_no_scene(const Preset *preset, int layer, Text *warnings) {
    const Params *params = &preset->params;
    const Span text = span_of(text_string(&preset->text));
    const int scene = params_index_at(params, KEY(, scene), layer);
    const int line = layer == 0 || layer_is_used(params, layer) ? 0 : preset_text_layer_line(text, layer);
    if (line && !preset_text_line(text, params, scene))
        text_format(warnings, "%s:%d: layer%d has no scene, so its keys have no effect; set %s\n",
                    preset->path[0] ? preset->path : preset->name, line, layer + 1, params->items[scene].key);
}

bool preset_check(const Preset *preset, Text *warnings, Error *error) {
    int culprit = 0;
    for (int layer = 0; layer < params_layer_count(&preset->params); layer++) {
        const Params view = params_layer(&preset->params, layer);
        warn_of_no_scene(preset, layer, warnings);
        warn_of_layer(&view, warnings);
    }
    if (preset_check_params(&preset->params, &culprit, warnings, error))
        return true;
    const int line = preset_text_line(span_of(text_string(&preset->text)), &preset->params, culprit);
    if (line)
        error_prefix(error, "%s:%d: ", preset->path[0] ? preset->path : preset->name, line);
    return false;
}

void preset_free(Preset *preset) {
    text_free(&preset->text);
    params_free(&preset->params);
    *preset = (Preset){0};
}

// Whether a file at this path would take a built-in preset's name.
static bool is_hidden_by(const Preset *preset, const char *path) {
    char users[PATH_MAX];
    Error not_a_name;
    return !preset->path[0] && preset_user_path(users, preset->name, &not_a_name) && strcmp(users, path) == 0;
}

static bool refuse_target(void *path, const Preset *preset, Error *error) {
    const uint64_t stamp = file_stamp(path);
    return ((!stamp || stamp != file_stamp(preset->path)) && !is_hidden_by(preset, path)) ||
           FAIL(error, "it would feed its own channel; save it under another name");
}

// Reads the text back, so that a file that would not open is never saved.
static bool revise(Preset *made, const Params *params, Error *error) {
    int culprit = 0;
    return (preset_text_update(&made->text, made->path, params, error) &&
            (made->text.length <= (size_t)PRESET_LIMIT_MIB << 20 ||
             FAIL(error, "larger than the limit of %d MiB: shorten its comments", PRESET_LIMIT_MIB)) &&
            parse(made, error) && preset_check_params(&made->params, &culprit, NULL, error) &&
            preset_visit_channels(&made->params, (PresetVisitor){made->path, refuse_target}, &culprit,
                                  error)) ||
           FAIL_WITHIN(error, "not saved, since %s would not open: ", made->path);
}

bool preset_save(Preset *preset, const Params *params, const char *path, Error *error) {
    if (preset_is_foreign(path))
        return FAIL(error, "%s is a %s: a preset is saved as NAME.ini", path,
                    is_picture_name(path) ? "picture" : "shader");
    Preset made = {0};
    name_after(made.name, path);
    text_add(&made.text, text_string(&preset->text));
    return settle(preset, &made,
                  path_format(made.path, error, "%s", path) && path_make_folders(path, error) &&
                      revise(&made, params, error) &&
                      file_write(path, made.text.data, made.text.length, error));
}

// Listing

// The first of a name stays.
static bool add_entry(PresetList *list, const char *path, const char *text, bool is_users, Error *error) {
    PresetEntry entry = {.is_users = is_users};
    name_after(entry.name, path);
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->entries[i].name, entry.name) == 0)
            return true;
    PresetEntry *entries = realloc(list->entries, (size_t)(list->count + 1) * sizeof entry);
    if (!entries)
        return FAIL_MEMORY(error);
    list->entries = entries;
    const Span summary = preset_header_read(span_of(text), &entry.tags).summary;
    snprintf(entry.summary, sizeof entry.summary, "%.*s", (int)span_length(summary), summary.start);
    entries[list->count++] = entry;
    return text_ok(&entry.tags, error);
}

static bool add_users_presets(PresetList *list, Error *error) {
    char folder[PATH_MAX], path[PATH_MAX];
    DIR *directory = path_in_user_folder(folder, USER_CONFIG, "presets", error) ? opendir(folder) : NULL;
    if (!directory)
        return true;
    bool ok = true;
    for (const struct dirent *item; ok && (item = readdir(directory));) {
        const char *extension = strrchr(item->d_name, '.');
        if (item->d_name[0] == '.' || !extension || strcmp(extension, ".ini") != 0 ||
            !path_format(path, error, "%s/%s", folder, item->d_name) || !file_stamp(path))
            continue;
        Text text = {0};
        typing_read_file(path, PRESET_LIMIT_MIB, &text, error); // still listed; opening it says what is wrong
        ok = add_entry(list, path, text_string(&text), true, error);
        text_free(&text);
    }
    closedir(directory);
    return ok;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const PresetEntry *)a)->name, ((const PresetEntry *)b)->name);
}

bool preset_list(PresetList *list, Error *error) {
    bool ok = add_users_presets(list, error);
    for (const EmbeddedFile *file = EMBEDDED_FILES; ok && file->path; file++)
        if (starts_with(file->path, "presets/"))
            ok = add_entry(list, file->path, file->text, false, error);
    if (!ok)
        preset_list_free(list);
    else if (list->entries)
        qsort(list->entries, (size_t)list->count, sizeof *list->entries, compare_names);
    return ok;
}

void preset_list_free(PresetList *list) {
    for (int i = 0; i < list->count; i++)
        text_free(&list->entries[i].tags);
    free(list->entries);
    *list = (PresetList){0};
}
