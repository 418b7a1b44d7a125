// The list of layers, with the top one first.
#include "player/panel/parts.h"

#include "base/path.h"
#include "params/condition.h"
#include "player/edit/document_layers.h"

#include <stdio.h>

#define LAYER_HEIGHT 1.8f
#define ICON_WIDTH 1.6f

typedef enum {
    ASKS_NOTHING,
    ASKS_SELECT,
    ASKS_FLIP,
    ASKS_SOLO,
    ASKS_UP,
    ASKS_DOWN,
    ASKS_REMOVE
} LayerRequest;

static bool has_key(const Params *view, ParamKey key) {
    return params_matters(view, params_index(view, key));
}

static const char *word_of(const Params *view, ParamKey key) {
    return params_word(view, params_index(view, key));
}

// Layers have no names, so it is the file that the layer draws, or its scene.
static const char *title_of(const Params *view) {
    const ParamKey file = has_key(view, KEY(image, file)) ? KEY(image, file) : KEY(shader, file);
    const char *path = params_value(view, file)->path;
    return has_key(view, file) && path[0] ? path_name(path) : word_of(view, KEY(, scene));
}

static void describe(const Params *view, Box box, bool is_shown) {
    char number[16], opacity[16] = "", mixing[48];
    snprintf(number, sizeof number, "%d", view->layer + 1);
    ui_text(box_cut_left(&box, ui_em(1.1f), 0), number, (TextStyle){INK_FAINT, .font = FONT_BOLD});
    const Box swatch = box_inset(box_cut_left(&box, ui_em(1.8f), ui_em(0.5f)), 0, ui_em(0.4f));
    const Gradient gradient = gradient_of_layer(view);
    if (has_key(view, KEY(color, gradient)))
        draw_gradient(swatch, &gradient);
    else
        ui_outline(swatch, INK_EDGE, 0);

    const bool blends = has_key(view, KEY(layer1, blend)) && params_choice(view, KEY(layer1, blend));
    if (params_number(view, KEY(layer1, opacity)) < 1)
        snprintf(opacity, sizeof opacity, " %.0f %%", 100 * params_number(view, KEY(layer1, opacity)));
    snprintf(mixing, sizeof mixing, "%s%s", blends ? word_of(view, KEY(layer1, blend)) : "", opacity);
    ui_text(box_cut_right(&box, 0.88f * ui_measure(mixing, 0).width, ui_em(GAP)), mixing,
            (TextStyle){INK_FAINT, FONT_SMALL, 1});
    ui_text(box, title_of(view), (TextStyle){.color = is_shown ? INK_TEXT : INK_DISABLED});
}

static bool tool(Panel *panel, Box box, Icon icon, ButtonLook look, const char *title, const char *help) {
    explain(panel, box, title, help);
    return icon_button(box, icon, look);
}

static ButtonLook look_if(bool is_enabled) {
    return is_enabled ? BUTTON_PLAIN : BUTTON_DISABLED;
}

static LayerRequest lay_out_layer(Panel *panel, const Document *document, int layer) {
    const Params view = params_layer(&document->live, layer);
    const Param *visible = &view.items[params_index(&view, KEY(layer1, visible))];
    const bool is_used = layer_is_used(&view, layer), is_shown = layer_is_shown(&view, layer);
    const float width = ui_em(ICON_WIDTH), gap = ui_em(GAP);
    LayerRequest request = ASKS_NOTHING;
    Box line = ui_line(ui_em(LAYER_HEIGHT));

    if (tool(panel, box_cut_right(&line, width, gap), ICON_CROSS,
             look_if(document_can_remove_layer(document, layer)), "Remove",
             "Takes the layer out, and those above move down. Undo brings it back."))
        request = ASKS_REMOVE;
    if (tool(panel, box_cut_right(&line, width, gap), ICON_DOWN, look_if(layer > 0), "Move down",
             "Puts it under the layer below."))
        request = ASKS_DOWN;
    if (tool(panel, box_cut_right(&line, width, gap), ICON_UP,
             look_if(layer + 1 < document_listed_layers(document)), "Move up",
             "Puts it over the layer above."))
        request = ASKS_UP;
    const Box solo = box_cut_right(&line, width, gap), eye = box_cut_left(&line, 1.2f * width, gap);
    explain(panel, solo, "Solo", "Hides all the other layers. Click again to show all.");
    if (button(solo, "S", document_is_solo(document, layer) ? BUTTON_CHOSEN : look_if(is_used)))
        request = ASKS_SOLO;
    panel->key = visible->key;
    learn_offer(panel, eye, visible->row, 0);
    panel->key = "";
    if (tool(panel, eye, is_shown ? ICON_EYE : ICON_CLOSED_EYE, look_if(is_used), visible->key,
             "Hides or shows the layer."))
        request = ASKS_FLIP;

    const Touch touch = ui_touch("layer", line);
    explain(panel, line, "Select", "The rows below, the keys and the mouse act on the selected layer.");
    draw_button(line, "", layer == document->layer ? BUTTON_CHOSEN : BUTTON_PLAIN, touch.hovered);
    describe(&view, box_inset(line, ui_em(0.5f), 0), is_shown);
    return touch.released ? ASKS_SELECT : request;
}

static bool obey(Document *document, LayerRequest request, int layer, Error *error) {
    switch (request) {
    case ASKS_SELECT:
        document->layer = layer;
        break;
    case ASKS_FLIP:
        return document_show_layer(document, layer, !layer_is_shown(&document->live, layer), error);
    case ASKS_SOLO:
        return document_solo_layer(document, layer, error);
    case ASKS_UP:
    case ASKS_DOWN:
        return document_move_layer(document, layer, layer + (request == ASKS_UP ? 1 : -1), error);
    case ASKS_REMOVE:
        return document_remove_layer(document, layer, error);
    case ASKS_NOTHING:
        break;
    }
    return true;
}

// A click acts after the last line is laid out, since it may replace the table.
void lay_out_layers(Panel *panel) {
    Document *document = player_state_document(panel->state);
    LayerRequest request = ASKS_NOTHING;
    int asking = 0;
    ui_line(ui_em(GAP));
    for (int layer = document_listed_layers(document); layer-- > 0;) {
        ui_scope_begin(-1 - MOST_WAVES - 1 - layer); // below those of the waves
        char name[24];
        snprintf(name, sizeof name, "layer%d", layer + 1);
        ui_scope_name(name);
        const LayerRequest own = lay_out_layer(panel, document, layer);
        ui_scope_end();
        request = own ? own : request;
        asking = own ? layer : asking;
    }
    ui_line(ui_em(GAP));
    Error error;
    if (!obey(document, request, asking, &error))
        player_state_complain(panel->state, &error);
}
