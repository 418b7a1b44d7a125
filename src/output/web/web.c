#include "output/web/web.h"

#include "base/basics.h"
#include "base/file_batch.h"
#include "compose/finish_params.h"
#include "engine/modulation.h"
#include "output/web/omissions.h"
#include "output/web/page.h"
#include "output/web/prune.h"
#include "params/layers.h"
#include "scenes/image/image.h"
#include "scenes/pattern/pattern.h"
#include "scenes/scene_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *template_for(const char *path) {
    static const char *const TEMPLATES[] = {"web/templates/page.html", "web/templates/module.js",
                                            "web/isf.fs", "web/shadertoy.frag"};
    for (int i = 0; i < COUNT_OF(TEMPLATES); i++)
        if (ends_with(path, strrchr(TEMPLATES[i], '.')))
            return TEMPLATES[i];
    return NULL;
}

bool is_web_name(const char *path) {
    return template_for(path) != NULL;
}

static bool is_module(const char *path) {
    return ends_with(path, ".js");
}

// A module holds the same as a page.
static bool is_page(const char *path) {
    return ends_with(path, ".html") || is_module(path);
}

bool web_types_path(const char *path, char types[WEB_PATH_SIZE]) {
    if (is_module(path))
        snprintf(types, WEB_PATH_SIZE, "%.*s.d.ts", (int)(strlen(path) - strlen(".js")), path);
    return is_module(path);
}

// NULL for a layer that is not shown.
static const Scene *shown_scene(const Params *params, int layer) {
    const Params view = params_layer(params, layer);
    return layer_is_shown(params, layer) ? scene_of(&view) : NULL;
}

// The layer that a shader carries, or -1.
static int lowest_pattern(const Params *params) {
    for (int layer = 0; layer < params_layer_count(params); layer++)
        if (shown_scene(params, layer) == &PATTERN_SCENE)
            return layer;
    return -1;
}

// Always false.
static bool refuse_layer(const Params *params, int layer, const char *path, Error *error) {
    const int index = params_index_at(params, KEY(, scene), layer);
    const char *key = params->items[index].key, *scene = params_word(params, index);
    if (!is_page(path))
        return FAIL(error, "only a pattern exports as .fs or .frag, and this preset has %s = %s; %s", key,
                    scene,
                    page_carries(shown_scene(params, layer)) ? "an .html page carries it"
                                                             : "render makes a video of any");
    if (layers_end(params) == 1)
        return FAIL(error,
                    "a page carries only patterns and images, and this preset has %s = %s; render makes a "
                    "video of any",
                    key, scene);
    return FAIL(error,
                "a page carries only patterns and images, and this preset has %s = %s; leave that layer "
                "out with --set layer%d.visible=off, or render a video",
                key, scene, layer + 1);
}

bool web_check(const Params *params, const char *path, Error *error) {
    if (!is_page(path) && lowest_pattern(params) >= 0)
        return true;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Scene *scene = shown_scene(params, layer);
        if (scene && !(is_page(path) && page_carries(scene)))
            return refuse_layer(params, layer, path, error);
    }
    return is_page(path) || FAIL(error, "only a pattern exports as .fs or .frag, and this preset shows no "
                                        "layer; make a pattern visible");
}

static const char *picture_at(const Params *params, int layer) {
    const Param *file = &params->items[params_index_at(params, KEY(image, file), layer)];
    return shown_scene(params, layer) == &IMAGE_SCENE ? file->value.path : "";
}

const char *web_outside_file(const Params *params, const char *path, int layer) {
    const char *picture = is_page(path) ? picture_at(params, layer) : "";
    for (int lower = 0; lower < layer; lower++)
        if (strcmp(picture_at(params, lower), picture) == 0)
            return "";
    return picture;
}

// The comment on the first line, if there is one.
static Span summary_of(const Preset *preset) {
    const char *text = text_string(&preset->text);
    text += starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    if (text[0] != ';' && text[0] != '#')
        return span_of("");
    return span_trim((Span){text + 1, text + strcspn(text, "\r\n")});
}

static bool write_shader(const char *template, TemplateValues values, double seconds, Text *text,
                         Error *error) {
    MotionTables *motion = calloc(1, sizeof *motion);
    if (!motion)
        return FAIL_MEMORY(error);
    const Params view = params_layer(values.params, lowest_pattern(values.params));
    motion_tables_measure(motion, &view, seconds);
    Text defines = {0};
    pattern_define(&view, PATH_FRAGMENT, &defines);
    pass_output_define(&(PassOutput){.has_alpha = PATTERN_SCENE.has_alpha(&view)}, &defines);
    const TemplateWord words[] = {{"defines", &defines}, {0}};
    values.params = &view;
    values.motion = motion;
    values.words = words;
    const bool ok = template_fill(template, &values, text, error);
    Text macros = {0};
    if (ok)
        prune_glsl(text, &macros);
    text_free(&macros);
    text_free(&defines);
    free(motion);
    return ok && text_ok(text, error);
}

static bool remove_effects(Params *params, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i <= MOST_EFFECTS; i++) {
        const int index = params_first(params, i < MOST_EFFECTS ? &EFFECT_PARAMS[i] : &TRANSITION_PARAMS);
        const ParamValue none = param_default(&params->items[index]);
        ok = params_set(params, index, &none, error);
    }
    return ok;
}

static bool write_types(FileBatch *batch, const char *path, TemplateValues values, const KeyList *keys,
                        Error *error) {
    char types_path[WEB_PATH_SIZE];
    if (!web_types_path(path, types_path))
        return true;
    values.words = (TemplateWord[]){{"types", &keys->types}, {"color_types", &keys->color_types}, {0}};
    Text text = {0};
    const bool ok = template_fill("web/templates/module.d.ts", &values, &text, error) &&
                    file_write_in(batch, types_path, text.data, text.length, error);
    text_free(&text);
    return ok;
}

// Of a module: its file's, without the extension, if that leaves any.
static Span module_name(const char *path) {
    const char *slash = strrchr(path, '/');
    Span name = span_of(!is_module(path) ? "" : slash ? slash + 1 : path);
    name.end -= span_length(name) > strlen(".js") ? strlen(".js") : 0;
    return name;
}

bool web_export(const Preset *preset, double seconds, const char *path, Text *warnings, Error *error) {
    if (!is_web_name(path))
        return FAIL(error, "%.200s: unknown extension; a pattern exports as .html, .js, .fs or .frag", path);
    Params still = {0};
    Movers movers = {0};
    KeyList keys = {0};
    FileBatch batch = {0};
    Text text = {0};
    bool ok = web_check(&preset->params, path, error) &&
              modulation_apply(&preset->params, seconds, &still, error) && remove_effects(&still, error);
    if (ok) {
        if (!is_page(path))
            omissions_of_shader(&still, lowest_pattern(&still), ends_with(path, ".fs"), warnings);
        omissions_of_any(&preset->params, is_page(path), seconds, warnings);
        const TemplateValues values = {&still, .name = span_of(preset->name), .summary = summary_of(preset)};
        const PageLook look = {&movers, &keys, seconds, module_name(path)};
        ok = text_ok(warnings, error) &&
             (is_page(path) ? movers_gather(&movers, &preset->params, seconds, &still, error) &&
                                  key_list_gather(&keys, &movers, &still, error) &&
                                  page_write(template_for(path), values, look, &text, error)
                            : write_shader(template_for(path), values, seconds, &text, error)) &&
             write_types(&batch, path, values, &keys, error) &&
             file_write_in(&batch, path, text.data, text.length, error) && file_batch_commit(&batch, error);
    }
    text_free(&text);
    file_batch_free(&batch);
    key_list_free(&keys);
    movers_free(&movers);
    params_free(&still);
    return ok;
}
