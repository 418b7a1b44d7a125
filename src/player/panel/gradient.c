// A gradient as a bar with a handle for each stop.
#include "player/panel/parts.h"

#include "base/basics.h"

#include <string.h>

#define HANDLE_WIDTH 0.75f
#define PIECE_WIDTH 0.25f // over which the bar is blended linearly

static float x_of(Box bar, double position) {
    return bar.x + bar.width * (float)position;
}

static double position_of(Box bar, float x) {
    return round(200 * clamp((x - bar.x) / bar.width, 0, 1)) / 200;
}

// Between two stops. The ends are taken from within, since either may be a hard edge.
static void draw_span(Box bar, const Gradient *gradient, double start, double end) {
    const int pieces = (int)ceil(bar.width * (end - start) / ui_em(PIECE_WIDTH));
    for (int i = 0; i < pieces; i++) {
        const double left = blend(start, end, (double)i / pieces),
                     right = blend(start, end, (i + 1.0) / pieces);
        const float x = roundf(x_of(bar, left));
        ui_blend((Box){x, bar.y, roundf(x_of(bar, right)) - x, bar.height},
                 ink_with_alpha(gradient_at(gradient, left + 1e-9).rgba),
                 ink_with_alpha(gradient_at(gradient, right - 1e-9).rgba));
    }
}

void draw_gradient(Box bar, const Gradient *gradient) {
    if (gradient_has_alpha(gradient))
        draw_checkerboard(bar);
    for (int i = 0; i <= gradient->count; i++)
        draw_span(bar, gradient, i > 0 ? gradient->stops[i - 1].position : 0,
                  i < gradient->count ? gradient->stops[i].position : 1);
}

static void draw_handle(Box bar, const Stop *stop, bool is_selected) {
    const float width = ui_em(HANDLE_WIDTH), rim = ui_em(0.1f);
    const Box handle = {x_of(bar, stop->position) - width / 2, bar.y - ui_em(0.2f), width,
                        bar.height + 2 * ui_em(0.2f)};
    ui_fill(handle, is_selected ? INK_ACCENT : INK_LABEL, ui_em(ROUNDING));
    ui_fill(box_inset(handle, rim / 2, rim / 2), is_selected ? INK_ACCENT : INK_CARD, ui_em(ROUNDING));
    ui_fill(box_inset(handle, rim, rim), ink_of(stop->rgba), ui_em(ROUNDING) - rim);
}

// The handle under x, or -1.
static int stop_at(Box bar, const Gradient *gradient, float x) {
    int nearest = -1;
    float least = ui_em(HANDLE_WIDTH);
    for (int i = 0; i < gradient->count; i++) {
        const float distance = fabsf(x_of(bar, gradient->stops[i].position) - x);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

// Keeps the stops in order, and returns the moved one's new index.
static int move_stop(Gradient *gradient, int index, double position) {
    Stop moved = gradient->stops[index];
    moved.position = position;
    for (; index > 0 && gradient->stops[index - 1].position > position; index--)
        gradient->stops[index] = gradient->stops[index - 1];
    for (; index + 1 < gradient->count && gradient->stops[index + 1].position < position; index++)
        gradient->stops[index] = gradient->stops[index + 1];
    gradient->stops[index] = moved;
    return index;
}

// The new stop takes the color that the bar has there.
static int add_stop(Gradient *gradient, double position) {
    gradient->stops[gradient->count] = stop_rounded(gradient_at(gradient, position));
    return move_stop(gradient, gradient->count++, position);
}

static bool edit_bar(Panel *panel, Box box, Gradient *gradient) {
    const Box bar = box_inset(box, ui_em(HANDLE_WIDTH) / 2, ui_em(0.2f));
    const Touch touch = ui_touch("bar", box);
    const int touched = touch.pressed ? stop_at(bar, gradient, touch.x) : -1;
    const bool adds = touch.pressed && touched < 0 && gradient->count < GRADIENT_MAX_STOPS;
    const bool moves = touch.held && touch.dragged && touch.moved_x != 0;
    if (touched >= 0)
        panel->selected_stop = touched;
    else if (adds)
        panel->selected_stop = add_stop(gradient, position_of(bar, touch.x));
    else if (moves)
        panel->selected_stop = move_stop(gradient, panel->selected_stop, position_of(bar, touch.x));

    draw_gradient(bar, gradient);
    for (int i = 0; i < gradient->count; i++)
        draw_handle(bar, &gradient->stops[i], i == panel->selected_stop);
    return adds || moves;
}

static bool edit_stop(Panel *panel, Gradient *gradient) {
    static const char *const POSITION_LABEL[] = {"at"}, *const ALPHA_LABEL[] = {"α"};
    static const ParamRow POSITION = {.hard = {0, 1}, .slider = {0, 1}, .parts = POSITION_LABEL};
    static const ParamRow ALPHA = {.hard = {0, 1}, .slider = {0, 1}, .parts = ALPHA_LABEL};
    Box line = labeled_line("  stop", INK_FAINT, NULL);
    explain(panel, line, "Gradient stop",
            "Its color, alpha and position. Click the bar to add a stop, and drag a stop to move it.");
    const int index = panel->selected_stop;
    ParamValue position = {.count = 1, .numbers = {gradient->stops[index].position}};
    const bool removes = icon_button(box_cut_right(&line, line.height, ui_em(GAP)), ICON_CROSS,
                                     gradient->count > 1 ? BUTTON_PLAIN : BUTTON_DISABLED);
    const bool moves =
        number_field(panel, box_cut_right(&line, ui_em(4.2f), ui_em(GAP)), &POSITION, &position, 0);
    double *rgba = gradient->stops[index].rgba;
    ParamValue alpha = {.count = 1, .numbers = {round(100 * rgba[3]) / 100}};
    ui_scope_begin(1);
    bool recolors = number_field(panel, box_cut_right(&line, ui_em(3.8f), ui_em(GAP)), &ALPHA, &alpha, 0);
    ui_scope_end();
    if (recolors)
        rgba[3] = alpha.numbers[0];
    recolors |= color_field(panel, line, rgba, 4);
    if (moves)
        panel->selected_stop = move_stop(gradient, index, position.numbers[0]);
    if (removes) {
        gradient->count--;
        panel->selected_stop = min_int(index, gradient->count - 1);
        memmove(&gradient->stops[index], &gradient->stops[index + 1],
                (size_t)(gradient->count - index) * sizeof(Stop));
    }
    return removes || moves || recolors;
}

bool gradient_editor(Panel *panel, Box box, ParamValue *value) {
    const Params view = document_view(player_state_document(panel->state));
    Gradient gradient = gradient_of(&view, value);
    panel->selected_stop = min_int(panel->selected_stop, gradient.count - 1);

    // The stop goes first: a click on the bar also ends typing, which is meant for the stop chosen before.
    bool changed = edit_stop(panel, &gradient);
    changed |= edit_bar(panel, box, &gradient);
    *value = gradient_value(&gradient);
    return changed;
}
