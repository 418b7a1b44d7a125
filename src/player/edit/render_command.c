#include "player/edit/render_command.h"

#include "base/file.h"
#include "base/path.h"
#include "params/preset_text.h"

#include <string.h>

#define END_OF_LOOK "END_OF_LOOK" // no line of a preset, as each has a bracket, a semicolon or an equals sign

// Adds a space first. Within single quotes a shell reads nothing but the next one.
static void add_word(Text *command, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    const bool is_plain = word[0] && !word[strspn(word, PLAIN)];
    text_add(command, is_plain ? " " : " '");
    for (; *word; word++)
        text_format(command, *word == '\'' ? "'\\''" : "%c", *word);
    text_add(command, is_plain ? "" : "'");
}

static void add_options(Text *command, const Text *options) {
    for (size_t at = 0; at < options->length; at += strlen(options->data + at) + 1)
        add_word(command, options->data + at);
}

// Applies each to `base` too, since one can bring the rows of a layer or a shader.
static bool add_assignments(Text *command, Params *base, const Params *look, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < look->count; i++) {
        const Param *param = &look->items[i];
        const int index = params_find(base, param->key);
        const ParamValue before = index >= 0 ? base->items[index].value : param_default(param);
        if (!params_belongs(look, i) || value_equal(&before, &param->value))
            continue;
        Text assignment = {0};
        text_format(&assignment, "%s=", param->key);
        value_write(param->row, &param->value, &assignment);
        add_word(command, "--set");
        add_word(command, text_string(&assignment));
        ok = params_assign(base, text_string(&assignment), error);
        text_free(&assignment);
    }
    return ok;
}

static bool read_alike(const Params *a, const Params *b) {
    Text first = {0}, second = {0};
    preset_text_write(a, &first);
    preset_text_write(b, &second);
    const bool is_alike = strcmp(text_string(&first), text_string(&second)) == 0;
    text_free(&first);
    text_free(&second);
    return is_alike;
}

// The preset is opened again, as the command will find it. A pipe could not be.
static bool add_named_look(Text *command, const Preset *preset, const Params *look) {
    char source[PATH_MAX];
    Preset base = {0};
    Error ignored;
    const bool is_named = preset->path[0]
                              ? file_stamp(preset->path) && path_absolute(source, preset->path, "", &ignored)
                              : path_format(source, &ignored, "%s", preset->name);
    if (is_named)
        add_word(command, source);
    const bool ok = is_named && preset_open(&base, source, &ignored) &&
                    add_assignments(command, &base.params, look, &ignored) && read_alike(&base.params, look);
    preset_free(&base);
    return ok;
}

// `render` makes no folder for a single file.
static void add_missing_folder(Text *command, const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(path_name(path) - path), path);
    if (file_exists(folder))
        return;
    text_add(command, "mkdir -p");
    add_word(command, folder);
    text_add(command, " && ");
}

bool render_command(const RenderPlan *plan, const Preset *preset, Text *command, Error *error) {
    Text named = {0}, whole = {0};
    const bool is_named = add_named_look(&named, preset, &plan->look) && !named.failed;
    add_missing_folder(command, plan->path);
    text_format(command, "noisescape render%s", is_named ? text_string(&named) : " " STANDARD_INPUT_PATH);
    add_options(command, &plan->options);
    if (!is_named) {
        preset_text_write(&plan->look, &whole);
        text_format(command, " <<'" END_OF_LOOK "'\n%s" END_OF_LOOK, text_string(&whole));
    }
    const bool ok = text_ok(&whole, error) && text_ok(command, error);
    text_free(&named);
    text_free(&whole);
    return ok;
}
