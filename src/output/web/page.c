#include "output/web/page.h"

#include "base/basics.h"
#include "base/embedded.h"
#include "compose/nodes.h"
#include "compose/stack.h"
#include "compose/steps.h"
#include "output/web/bundle.h"
#include "output/web/picture_url.h"
#include "output/web/prune.h"
#include "scenes/empty.h"
#include "scenes/image/image.h"
#include "scenes/pattern/pattern.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Texts that the page holds once, however often they are used. Each is ended by a zero byte.
typedef struct {
    Text texts;
    int count;
} TextSet;

typedef struct {
    PageLook look;
    TextSet pieces, scripts, pictures; // of GLSL; modules' paths; data URLs
    size_t picture_bytes;
    bool moves;
    Text graph;
    Text code; // of the node that is being written, in which its keys are looked for

    MotionTables motion; // of that node
    Stack stack;
    StackState state;
} Page;

// How the page draws one kind of node or scene.
typedef struct {
    const NodeKind *kind;
    const Scene *scene;
    const char *script, *function;
    const char *file; // of its last pass, before the epilogue
} Drawer;

static const Drawer DRAWERS[] = {
    {&SCENE_NODE, &PATTERN_SCENE, "web/pattern.js", "drawPattern", "shaders/pattern/pattern.glsl"},
    {&SCENE_NODE, &IMAGE_SCENE, "web/image.js", "drawImage", .file = "shaders/image/image.glsl"},
    {&SCENE_NODE, &EMPTY_SCENE, "web/empty.js", "drawEmpty", .file = "shaders/pass/empty.glsl"},
    {&DISPLACE_NODE, NULL, "web/displace.js", "drawDisplace", .file = "shaders/compose/displace.glsl"},
    {&BLOOM_NODE, NULL, "web/bloom.js", "drawBloom", .file = "shaders/compose/bloom_add.glsl"},
};

static const Drawer *drawer_of(const NodeKind *kind, const Scene *scene) {
    for (int i = 0; i < COUNT_OF(DRAWERS); i++)
        if (DRAWERS[i].kind == kind && (kind != &SCENE_NODE || DRAWERS[i].scene == scene))
            return &DRAWERS[i];
    return NULL;
}

bool page_carries(const Scene *scene) {
    return drawer_of(&SCENE_NODE, scene) != NULL;
}

// NULL gives the first, and follows the last.
static const char *set_next(const TextSet *set, const char *text) {
    const size_t place = text ? (size_t)(text - set->texts.data) + strlen(text) + 1 : 0;
    return place < set->texts.length ? set->texts.data + place : NULL;
}

// Returns its index.
static int set_add(TextSet *set, const char *text) {
    int index = 0;
    for (const char *old = NULL; (old = set_next(set, old)); index++)
        if (strcmp(old, text) == 0)
            return index;
    text_add_bytes(&set->texts, text, strlen(text) + 1);
    return set->count++;
}

static void use_script(Page *page, const char *path) {
    set_add(&page->scripts, path);
    text_add(&page->code, embedded_find(path)->text);
}

// Pieces that are not pruned are the same for all layers, and so make a page of more layers smaller.
enum { MOST_PRUNED_LAYERS = 2 };

// Writes one program as a list of pieces. Frees `defines`.
static bool add_shader(Page *page, const Params *params, const Drawer *drawer, const PassOutput *output,
                       Text *defines, Error *error) {
    pass_output_define(output, defines);
    key_list_defer_defines(page->look.keys, params->layer, defines);
    const char *files[] = {"web/page_head.glsl", drawer->file,
                           output->epilogue ? output->epilogue->file : NULL, "shaders/pass/pass.frag"};
    ShaderSource source = {0};
    const TemplateValues values = {params, &page->motion,
                                   .words = (TemplateWord[]){{"defines", defines}, {0}}, .source = &source};
    Text macros = {0};
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(files); i++) {
        if (!files[i])
            continue;
        Text piece = {0};
        ok = template_fill(files[i], &values, &piece, error);
        if (ok && params_layer_count(params) <= MOST_PRUNED_LAYERS)
            prune_glsl(&piece, &macros);
        Text bare = {0};
        bundle_add(&bare, text_string(&piece));
        ok = ok && text_ok(&piece, error) && text_ok(&bare, error);
        text_format(&page->graph, "%s%d", i ? ", " : "[", set_add(&page->pieces, text_string(&bare)));
        text_add(&page->code, text_string(&bare));
        text_free(&bare);
        text_free(&piece);
    }
    text_add(&page->graph, "]");
    shader_source_free(&source);
    text_free(&macros);
    text_free(defines);
    return ok;
}

// Those that come before its last pass: the extraction, and the three stages of the blur.
static bool add_bloom_shaders(Page *page, const Params *params, Error *error) {
    static const Drawer EXTRACT = {.file = "shaders/compose/bloom_extract.glsl"},
                        BLUR = {.file = "shaders/compose/bloom_blur.glsl"};
    bool ok = true;
    for (int i = 0; ok && i < 4; i++) {
        Text defines = {0};
        text_format(&defines, "#define BLUR_STAGE %d\n", i - 1);
        text_add(&page->graph, ", ");
        ok = add_shader(page, params, i ? &BLUR : &EXTRACT, &(PassOutput){.keeps_excess = !i}, &defines,
                        error);
    }
    return ok;
}

static bool add_shaders(Page *page, const Drawer *drawer, const NodeDraw *draw, Error *error) {
    const Node *node = draw->node;
    Steps steps;
    const PassOutput output = steps_output(&steps, draw, node->kind == &SCENE_NODE);
    if (output.epilogue) {
        use_script(page, "web/steps.js");
        text_format(&page->graph, "steps: stepValues, isOpaque: %s, ", node->is_opaque ? "true" : "false");
    }
    Text defines = {0};
    if (drawer->scene == &PATTERN_SCENE)
        pattern_define(node->params, PATH_FRAGMENT, &defines);
    if (node->kind == &DISPLACE_NODE)
        steps_define_layer(node, &defines);
    text_add(&page->graph, "shaders: [");
    const bool ok = add_shader(page, node->params, drawer, &output, &defines, error) &&
                    (node->kind != &BLOOM_NODE || add_bloom_shaders(page, node->params, error));
    text_add(&page->graph, "],\n");
    return ok;
}

static bool add_motion(Page *page, const Params *params, Error *error) {
    page->moves = true;
    memset(&page->motion, 0, sizeof page->motion);
    motion_tables_measure(&page->motion, params, page->look.seconds);
    return template_fill("web/templates/pattern_motion.js",
                         &(TemplateValues){params, .motion = &page->motion}, &page->graph, error);
}

// Every table that is not of the motion, as a flat array.
static void add_tables(Page *page, const Params *params) {
    use_script(page, "web/pattern_motion.js");
    text_add(&page->graph, "tables: {\n");
    for (const Table *table = page->motion.tables; table < page->motion.tables + page->motion.count;
         table++) {
        char word[PARAM_KEY_SIZE];
        snprintf(word, sizeof word, "{{%s}}", table->name);
        if (strstr(embedded_find("web/templates/pattern_motion.js")->text, word))
            continue;
        text_format(&page->graph, "%s: [", table->name);
        for (int i = 0; i < table->count; i++) {
            template_add_numbers(&page->graph, &table->numbers[i], 1);
            text_add(&page->graph, ", ");
        }
        text_add(&page->graph, "],\n");
    }
    text_add(&page->graph, "}, rates: [");
    const NoiseStack stack = pattern_stack(params, PATH_FRAGMENT);
    for (int i = 0; i < stack.layer_count; i++) {
        template_add_numbers(&page->graph, &stack.layers[i].rate, 1);
        text_add(&page->graph, ", ");
    }
    text_add(&page->graph, "],\n");
}

static void add_draw(Page *page, const Drawer *drawer, int layer) {
    use_script(page, "web/movers.js");
    use_script(page, drawer->script);
    text_format(&page->graph, "%s, layer: %d, optional: \"%s\".match(/\\w+/g) ?? []", drawer->function, layer,
                text_string(&page->look.keys->optional[layer]));
}

static bool add_picture(Page *page, const Params *params, Error *error) {
    const Param *file = &params->items[params_index(params, KEY(image, file))];
    const int known = page->pictures.count;
    Text url = {0};
    size_t size = 0;
    const bool ok = picture_url_add(&url, file->value.path, &size, error);
    text_format(&page->graph, "picture: %d,\n", set_add(&page->pictures, text_string(&url)));
    text_free(&url);
    page->picture_bytes += page->pictures.count > known ? size : 0;
    if (!ok)
        return FAIL_WITHIN(error, "%s: ", file->key);
    return page->picture_bytes <= (size_t)PAGE_PICTURES_LIMIT_MIB << 20 ||
           FAIL(error,
                "%s: with %s the page's pictures pass the limit of %d MiB; make it smaller, or save it as "
                "JPEG or WebP",
                file->key, file->value.path, PAGE_PICTURES_LIMIT_MIB);
}

// The name of its target's format in web/runner.js. The canvas has none.
static const char *format_name(const Request *request) {
    if (request->format == FORMAT_RGBA8)
        return "null";
    return request->format == FORMAT_RGBA32F || request->is_deep ? "\"exact\"" : "\"color\"";
}

static bool add_node(Page *page, const Node *node, const Request *request, Error *error) {
    const Drawer *drawer = drawer_of(node->kind, node->scene);
    if (!drawer)
        return FAIL(error, "this look has a step that a page cannot draw; render a video of it");
    text_free(&page->code);
    text_add(&page->graph, "{\ndraw: ");
    add_draw(page, drawer, node->params->layer);
    text_format(&page->graph, ", format: %s,\n", format_name(request));
    bool ok = drawer->scene != &PATTERN_SCENE || add_motion(page, node->params, error);
    if (drawer->scene == &PATTERN_SCENE)
        add_tables(page, node->params);
    ok = ok && (drawer->scene != &IMAGE_SCENE || add_picture(page, node->params, error)) &&
         add_shaders(page, drawer, &(NodeDraw){.node = node, .request = *request}, error) &&
         text_ok(&page->code, error);
    text_add(&page->graph, "keys: {");
    template_add_keys(&page->graph, node->params, text_string(&page->code));
    text_add(&page->graph, "},\ninputs: [");
    for (int i = 0; ok && i < COUNT_OF(node->inputs) && node->inputs[i]; i++) {
        const Request wanted = node->kind == &BLOOM_NODE ? (Request){request->frame, .format = FORMAT_RGBA32F,
                                                                     .encoding = ENCODING_EXCESS}
                                                         : node->kind->input_request(node, i, request);
        text_add(&page->graph, i ? ", " : "");
        ok = add_node(page, node->inputs[i], &wanted, error);
    }
    text_add(&page->graph, "]}");
    return ok;
}

// A page's look is named after its content, since the divs of several pages can be pasted into one.
static void add_id(const Page *page, const Text *pieces, const Text *pictures, Span title, Text *id) {
    if (span_length(page->look.module_name)) {
        quote_add(id, page->look.module_name, QUOTE_JSON);
        return;
    }
    const Text *const parts[] = {&page->graph, &page->look.movers->list, pieces, pictures};
    uint64_t hash = number_hash(page->look.seconds, 0);
    for (int i = 0; i < COUNT_OF(parts); i++)
        hash = text_hash(text_string(parts[i]), hash);
    for (const char *letter = title.start; letter < title.end; letter++)
        hash = number_hash(*letter, hash);
    text_format(id, "%016" PRIx64, hash);
}

static bool fill(const Page *page, const Node *top, const char *template, TemplateValues values, Text *text,
                 Error *error) {
    enum { PIECES, SCRIPTS, PICTURES, HAS_ALPHA, MOVES, START, ID, LOOK, TEXT_COUNT };
    Text texts[TEXT_COUNT] = {0};
    for (const char *piece = NULL; (piece = set_next(&page->pieces, piece));)
        text_format(&texts[PIECES], "\nString.raw`%s`,", piece);
    bundle_drop_unused(&texts[PIECES]);
    for (const char *path = NULL; (path = set_next(&page->scripts, path));)
        bundle_add(&texts[SCRIPTS], embedded_find(path)->text);
    for (const char *url = NULL; (url = set_next(&page->pictures, url));)
        text_format(&texts[PICTURES], "\n\"%s\",", url);
    text_add(&texts[HAS_ALPHA], top->is_opaque ? "false" : "true");
    text_add(&texts[MOVES], page->moves || page->look.movers->list.length ? "true" : "false");
    template_add_numbers(&texts[START], &page->look.seconds, 1);
    add_id(page, &texts[PIECES], &texts[PICTURES], values.name, &texts[ID]);
    const TemplateWord words[] = {{"pieces", &texts[PIECES]},
                                  {"scripts", &texts[SCRIPTS]},
                                  {"pictures", &texts[PICTURES]},
                                  {"has_alpha", &texts[HAS_ALPHA]},
                                  {"moves", &texts[MOVES]},
                                  {"start", &texts[START]},
                                  {"id", &texts[ID]},
                                  {"look", &texts[LOOK]},
                                  {"rows", &page->look.keys->rows},
                                  {"off_keys", &page->look.keys->off_keys},
                                  {"movers", &page->look.movers->list},
                                  {"graph", &page->graph},
                                  {0}};
    values.words = words;
    const bool ok = text_ok(&page->pieces.texts, error) && text_ok(&page->scripts.texts, error) &&
                    text_ok(&page->pictures.texts, error) &&
                    template_fill("web/templates/look.js", &values, &texts[LOOK], error) &&
                    template_fill(template, &values, text, error);
    for (int i = 0; i < TEXT_COUNT; i++)
        text_free(&texts[i]);
    return ok;
}

bool page_write(const char *template, TemplateValues values, PageLook look, Text *text, Error *error) {
    Page *page = calloc(1, sizeof *page);
    if (!page)
        return FAIL_MEMORY(error);
    page->look = look;
    set_add(&page->scripts, "web/element.js");
    set_add(&page->scripts, "web/keys.js");
    set_add(&page->scripts, "web/runner.js");
    if (!span_length(look.module_name))
        set_add(&page->scripts, "web/page.js");
    const StackSource source = {values.params, &look.movers->params, .state = &page->state};
    const Node *top = stack_build(&page->stack, &source, error);
    const Request canvas = {.format = FORMAT_RGBA8, .encoding = ENCODING_PREMULTIPLIED};
    const bool ok =
        top && add_node(page, top, &canvas, error) && fill(page, top, template, values, text, error);
    stack_state_free(&page->state);
    text_free(&page->pieces.texts);
    text_free(&page->scripts.texts);
    text_free(&page->pictures.texts);
    text_free(&page->graph);
    text_free(&page->code);
    free(page);
    return ok;
}
