#include "compose/stack.h"

#include "compose/node_hashes.h"
#include "compose/nodes.h"
#include "compose/time_wrap.h"
#include "params/layers.h"
#include "params/sound_rows.h"
#include "params/waves.h"
#include "scenes/color.h"
#include "scenes/empty.h"
#include "scenes/shader/channel.h"
#include "scenes/shader/shader.h"

#include <math.h>
#include <stdlib.h>

void stack_state_free(StackState *state) {
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        for (int i = 0; scene_at(i); i++) {
            if (state->scenes[layer][i] && scene_at(i)->release)
                scene_at(i)->release(state->scenes[layer][i]);
            free(state->scenes[layer][i]);
            state->scenes[layer][i] = NULL;
        }
    }
    for (int i = 0; i < MOST_EFFECTS; i++)
        shader_passes_free(&state->effects[i]);
    for (int i = 0; i < MOST_USER_SHADERS; i++)
        time_wrap_free(&state->odd_laps[i]);
    for (int i = 0; i < MOST_USER_SHADERS; i++)
        texture_free(&state->below[i].texture);
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        texture_free(&state->layers[layer].texture);
    for (int i = 0; i < MOST_NODES; i++)
        layer_cache_free(&state->caches[i]);
    texture_free(&state->glow);
}

// Whether the row has, or by a wave can get, another value than this one.
static bool can_differ(const Params *params, int index, double number) {
    return params->items[index].value.numbers[0] != number || waves_move(params, index);
}

static bool is_on(const Params *params, ParamKey key) {
    return can_differ(params, params_index(params, key), 0);
}

static bool is_graded(const Params *params) {
    bool is_moved = params_react(params);
    for (int i = 0; i < GRADE_PARAMS.count; i++)
        is_moved |= waves_move(params, params_first(params, &GRADE_PARAMS) + i);
    return is_moved || color_is_graded(params, &GRADE_PARAMS);
}

static bool is_over_black(const Params *params) {
    const int index = params_index(params, KEY(, background));
    return value_equal(&params->items[index].value, &(ParamValue){4, .numbers = {0, 0, 0, 1}}) &&
           !waves_move(params, index);
}

static Node *add_node(Stack *stack, const StackSource *source, const NodeKind *kind, int layer,
                      const Node *input) {
    Node *node = &stack->nodes[stack->count++];
    *node = (Node){kind,
                   {input},
                   &stack->layers[layer],
                   source->moments[layer],
                   .has_alpha = input && !input->is_opaque,
                   .is_opaque = input && input->is_opaque,
                   .dithers = params_choice(&stack->layers[0], KEY(color, dither))};
    return node;
}

// A node that ends over black needs no step for that: it just leaves its alpha out.
static void give_alpha(Node *node, bool has_alpha, bool ends_over_black) {
    node->has_alpha = has_alpha && !ends_over_black;
    node->is_opaque = !node->has_alpha;
}

static Node *add_empty(Stack *stack, const StackSource *source) {
    Node *node = add_node(stack, source, &SCENE_NODE, 0, NULL);
    node->scene = &EMPTY_SCENE;
    give_alpha(node, true, false);
    return node;
}

// Without the feeds of its shader.
static Node *add_scene(Stack *stack, const StackSource *source, int layer, Error *error) {
    const Params *params = &stack->layers[layer];
    const Scene *scene = scene_of(params);
    void **state = &source->state->scenes[layer][params_choice(params, KEY(, scene))];
    if (!*state && !(*state = calloc(1, scene->state_size + 1))) {
        error_set(error, "out of memory");
        return NULL;
    }
    Node *node = add_node(stack, source, &SCENE_NODE, layer, NULL);
    node->scene = scene;
    node->state = *state;
    give_alpha(node, scene->has_alpha && scene->has_alpha(params), false);
    return scene != &SHADER_SCENE || time_wrap(node, &source->state->odd_laps[layer], error) ? node : NULL;
}

// `place` is the shader's layer, or for an effect counts on from the last layer.
static bool add_feeds(Stack *stack, const StackSource *source, Node *node, const UserShader *shader,
                      int place, const Node *below, Error *error) {
    for (int i = 0; shader && i < shader->image_count; i++) {
        const ParamRow *row = shader->images[i].row;
        Channel channel;
        if (!row || !channel_of_key(node->params, user_shader_index(shader, row, node->params), &channel))
            continue;
        if (channel.kind == SHOWS_BELOW) {
            below = below ? below : add_empty(stack, source);
            node->feeds[i] = feed_from(&source->state->below[place], below);
        } else if (channel.kind == SHOWS_LAYER) {
            node->feeds[i] = stack->alone[channel.layer];
        } else if (channel.kind == SHOWS_PRESET &&
                   !(node->feeds[i] = source->presets.build(source->presets.context, channel.path, error))) {
            return FAIL_WITHIN(error, "%s: ", node->params->items[channel.index].key);
        }
    }
    return true;
}

// How a layer is laid over what is below it. `own` is its scene.
static Node *lay(Stack *stack, const StackSource *source, Node *own, const Node *below, bool is_alone) {
    const Params *params = own->params, *unmoved = source->unmoved;
    const bool is_laid = below || can_differ(unmoved, params_index(params, KEY(layer1, opacity)), 1) ||
                         params_choice(params, KEY(layer1, alpha)) ||
                         params_choice(params, KEY(layer1, mask));
    give_alpha(own, own->has_alpha, is_alone && !is_laid && is_over_black(unmoved));
    if (below && can_differ(unmoved, params_index(params, KEY(layer1, displace)), 0)) {
        Node *node = add_node(stack, source, &DISPLACE_NODE, params->layer, below);
        node->inputs[1] = own;
        return node;
    }
    if (is_laid) {
        own->inputs[0] = below;
        own->steps = STEP_LAYER;
        own->is_opaque = below && below->is_opaque;
    }
    return own;
}

// A bit for each layer that a channel shows, and whether any channel shows a preset, or anything drawn.
typedef struct {
    unsigned layers;
    bool presets, any;
} Readings;

static Readings readings_of(const Params *params) {
    Readings readings = {0};
    Channel channel;
    for (int i = params_own_count(params); i < params->count; i++) {
        if (!channel_of_key(params, i, &channel))
            continue;
        readings.layers |= channel.kind == SHOWS_LAYER ? 1U << channel.layer : 0;
        readings.presets |= channel.kind == SHOWS_PRESET;
        readings.any |= channel_is_drawn(&channel);
    }
    return readings;
}

// A hidden layer is still drawn for a channel.
static bool layer_is_drawn(const Params *params, int layer, Readings readings) {
    return layer_is_shown(params, layer) || (readings.layers >> layer & 1);
}

static Node *add_layers(Stack *stack, const StackSource *source, Error *error) {
    int shown = 0;
    for (int layer = 0; layer < params_layer_count(source->params); layer++) {
        stack->layers[layer] = params_layer(source->params, layer);
        shown += layer_is_shown(source->params, layer);
    }
    const Readings readings = readings_of(source->params);
    Node *top = NULL;
    for (int layer = 0; layer < params_layer_count(source->params); layer++) {
        if (!layer_is_drawn(source->params, layer, readings))
            continue;
        Node *own = add_scene(stack, source, layer, error);
        if (!own || !add_feeds(stack, source, own, shader_of(own->params), layer, top, error))
            return NULL;
        if (readings.layers >> layer & 1) {
            stack->nodes[stack->count] = *own;
            stack->alone[layer] = feed_from(&source->state->layers[layer], &stack->nodes[stack->count++]);
        }
        if (layer_is_shown(source->params, layer))
            top = lay(stack, source, own, top, shown == 1);
    }
    return top ? top : add_empty(stack, source);
}

static void add_background(Node *node, const Params *params) {
    const int index = params_index(params, KEY(, background));
    if (!node->is_opaque && (params->items[index].value.numbers[3] > 0 || waves_move(params, index))) {
        node->steps |= STEP_BACKGROUND;
        node->is_opaque = !background_is_transparent(params);
    }
}

static bool layers_need_whole(const Params *params) {
    bool needs_whole = readings_of(params).any;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        needs_whole |= layer_is_shown(params, layer) && shader_of(&view) &&
                       !user_shader_is_simple(shader_of(&view), &view);
    }
    return needs_whole;
}

const Node *stack_build(Stack *stack, const StackSource *source, Error *error) {
    const Params *params = source->unmoved;
    stack->count = 0;
    Node *top = add_layers(stack, source, error);
    if (!top)
        return NULL;
    if (source->moments[0].frame.samples > 1)
        top = add_node(stack, source, &SUPERSAMPLE_NODE, 0, top);
    top->steps |= is_graded(params) ? STEP_GRADE : 0;
    if (is_on(params, KEY(bloom, strength))) {
        top = add_node(stack, source, &BLOOM_NODE, 0, top);
        top->state = &source->state->glow;
        top->is_costly = layers_need_whole(params);
    }
    add_background(top, params);
    top->steps |= is_on(params, KEY(halftone, strength)) ? STEP_HALFTONE : 0;
    top->steps |= is_on(params, KEY(vignette, strength)) ? STEP_VIGNETTE : 0;
    top->steps |= is_on(params, KEY(grain, strength)) ? STEP_GRAIN : 0;
    for (int i = 0; i < MOST_EFFECTS; i++) {
        if (!effect_at(params, i))
            continue;
        top = add_node(stack, source, &EFFECT_NODE, 0, top);
        top->effect = effect_at(params, i);
        top->state = &source->state->effects[i];
        if (!add_feeds(stack, source, top, top->effect, MOST_LAYERS + i, top->inputs[0], error) ||
            !time_wrap(top, &source->state->odd_laps[MOST_LAYERS + i], error))
            return NULL;
        give_alpha(top, true, is_over_black(params));
        if (!background_is_transparent(params)) // a tint would be laid twice
            add_background(top, params);
    }
    if (source->moments[0].frame.keeps_layers)
        stack->count =
            nodes_attach_caches(stack->nodes, stack->count, params, source->state->caches, MOST_NODES);
    return top;
}

bool stack_check(const Params *params, int *culprit, Error *error) {
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        if (!scene_check(&view, culprit, error)) {
            scene_name_layer(&view, error);
            return false;
        }
    }
    for (int i = 0; i < MOST_EFFECTS; i++)
        if (effect_at(params, i) && !channels_check_keys(effect_at(params, i), params, culprit, error))
            return false;
    return true;
}

int stack_user_shaders(const Params *params, const UserShader *shaders[MOST_USER_SHADERS]) {
    const Readings readings = readings_of(params);
    int count = 0;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        count += layer_is_drawn(params, layer, readings) && (shaders[count] = shader_of(&view));
    }
    for (int i = 0; i < MOST_EFFECTS; i++)
        count += (shaders[count] = effect_at(params, i)) != NULL;
    return count;
}

Needs stack_needs(const Params *params) {
    const Readings readings = readings_of(params);
    Needs needs = {.whole = layers_need_whole(params), .blooms = is_on(params, KEY(bloom, strength))};
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        needs.feedback |= layer_is_drawn(params, layer, readings) && shader_of(&view) &&
                          user_shader_feeds_back(shader_of(&view), &view);
    }
    for (int i = 0; i < MOST_EFFECTS; i++) {
        needs.whole |= effect_at(params, i) != NULL;
        needs.feedback |= effect_at(params, i) && effect_at(params, i)->has_feedback;
    }
    for (int layer = 1; layer < params_layer_count(params); layer++) {
        const int index = params_index_at(params, KEY(layer1, displace), layer);
        const double most = waves_reach(params, index);
        if (layer_is_shown(params, layer) && most > 0)
            needs.margin += fmin(most, params->items[index].row->hard.high);
    }
    return needs;
}

bool stack_keeps_state(const Params *params) {
    bool keeps = is_on(params, KEY(bloom, strength));
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        keeps |= scene_of(&view)->state_size > 0;
    }
    for (int i = 0; i < MOST_EFFECTS; i++)
        keeps |= effect_at(params, i) != NULL;
    return keeps;
}

bool stack_reads_presets(const Params *params) {
    return readings_of(params).presets;
}

// The shader of a layer or, counting on from the last layer, of an effect; or NULL. `view` is how it sees the
// table.
static const UserShader *shader_at(const Params *params, int place, Params *view) {
    const bool is_layer = place < params_layer_count(params);
    *view = params_layer(params, is_layer ? place : 0);
    return is_layer ? shader_of(view) : place >= MOST_LAYERS ? effect_at(params, place - MOST_LAYERS) : NULL;
}

bool stack_reads_keyboard(const Params *params) {
    Params view;
    for (int place = 0; place < MOST_USER_SHADERS; place++) {
        const UserShader *shader = shader_at(params, place, &view);
        if (shader && channels_read_keyboard(shader, &view))
            return true;
    }
    return false;
}

void stack_list_channel_files(const Params *params, Text *files) {
    Params view;
    for (int place = 0; place < MOST_USER_SHADERS; place++) {
        const UserShader *shader = shader_at(params, place, &view);
        if (shader)
            channels_list_files(shader, &view, files);
    }
}
