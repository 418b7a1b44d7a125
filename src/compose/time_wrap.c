#include "compose/time_wrap.h"

#include "base/basics.h"
#include "compose/nodes.h"
#include "compose/planner.h"

#include <math.h>
#include <stdlib.h>

#define KIOSK_LAP 3600.0   // below it, a float's steps are a quarter of a millisecond or less
#define SHORTEST_LAP 0.001 // so that the laps can be counted

static const ParamRow ROWS[] = {
    {.name = "wrap",
     .initial = "auto",
     .takes_auto = true,
     .hard = {0, 1e15},
     .slider = {0, 7200},
     .fade = FADE_KEEP,
     .help =
         "Starts a user's shader afresh after this much scene time, so that its clock stays fine. auto is "
         "3600 in a kiosk, and otherwise never."},
    {.name = "wrap_fade",
     .initial = "4",
     .hard = {0, 1e6},
     .slider = {0, 20},
     .fade = FADE_KEEP,
     .help = "The scene time that the cross-fade to a fresh start takes."},
};

const ParamGroup TIME_WRAP_PARAMS = {
    PARAM_GROUP("time", ROWS),
    .when =
        "scene = shader or effect.file or effect2.file or effect3.file or effect4.file or transition.file"};

// Both laps share one drawing of the node's input.
static Request input_request(const Node *node, int input, const Request *request) {
    return node->last_lap.kind->input_request(node, input, request);
}

// Each lap is finished as it would be alone, so the shader needs no other program.
static const Texture *draw_lap(const NodeDraw *draw, const Node *lap, int half, Error *error) {
    NodeDraw own = *draw;
    own.node = lap;
    own.request = fade_input_request(lap, &draw->request);
    own.request.frame.progress = progress_part(&draw->request.frame.progress, half / 2.0, (half + 1) / 2.0);
    own.target = planner_take(draw->runner, &own.request, error);
    if (own.target && lap->last_lap.kind->draw(&own, error))
        return own.target;
    planner_give(draw->runner, own.target);
    return NULL;
}

static bool draw_laps(const NodeDraw *draw, Error *error) {
    const Node *node = draw->node;
    Node last = *node, fade = *node;
    last.state = node->last_lap.state;
    last.moment.time += node->moment.lap_start - node->last_lap.start;
    last.moment.lap_start = node->last_lap.start;
    fade.steps = 0;
    fade.has_alpha = true;
    fade.share = 1 - node->last_lap.share;

    NodeDraw mixing = *draw;
    mixing.node = &fade;
    mixing.inputs[0].texture = draw_lap(draw, &last, 0, error);
    mixing.inputs[1].texture = mixing.inputs[0].texture ? draw_lap(draw, node, 1, error) : NULL;
    const bool is_drawn = mixing.inputs[1].texture && fade_mix(&mixing, error);
    planner_give(draw->runner, mixing.inputs[0].texture);
    planner_give(draw->runner, mixing.inputs[1].texture);
    return is_drawn;
}

static const NodeKind LAPS_NODE = {input_request, draw_laps};

bool time_wrap(Node *node, ShaderPasses **odd_laps, Error *error) {
    SceneFrame *moment = &node->moment;
    const double given = params_number(node->params, KEY(time, wrap));
    const double length = given > 0 ? fmax(given, SHORTEST_LAP) : KIOSK_LAP;
    if ((given == 0 && !moment->frame.is_kiosk) || fabs(moment->time) < length)
        return true;
    if (!*odd_laps && !(*odd_laps = calloc(1, sizeof **odd_laps)))
        return FAIL_MEMORY(error);

    void *const states[2] = {node->state, *odd_laps};
    const double time = fmod(moment->time, length);
    const double fade = fmin(params_number(node->params, KEY(time, wrap_fade)), length);
    const double lap = round((moment->time - time) / length);
    const bool is_odd = fmod(lap, 2) != 0;
    moment->lap_start = lap * length;
    moment->time = time;
    node->state = states[is_odd];
    if (fabs(time) < fade) {
        const double left = 1 - fabs(time) / fade;
        node->last_lap.kind = node->kind;
        node->last_lap.start = (lap - copysign(1, lap)) * length;
        node->last_lap.share = left * left * (3 - 2 * left);
        node->last_lap.state = states[!is_odd];
        node->kind = &LAPS_NODE;
    }
    return true;
}

void time_wrap_free(ShaderPasses **odd_laps) {
    if (*odd_laps)
        shader_passes_free(*odd_laps);
    free(*odd_laps);
    *odd_laps = NULL;
}
