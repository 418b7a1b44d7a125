// The first rows of the panel, which act on the whole look. With one layer they are that layer's own keys,
// and with several, the keys that come after all layers.
#include "player/panel/parts.h"

#include "base/basics.h"
#include "params/condition.h"
#include "player/edit/document_layers.h"
#include "player/edit/whole_zoom.h"

typedef struct {
    const char *label;
    ParamKey of_one, of_several;
} WholeRow;

static const WholeRow SPEED = {"Speed", KEY(time, speed), KEY(time, master)};
static const WholeRow COLOR_ROWS[] = {
    {"Hue", KEY(color, hue), KEY(grade, hue)},
    {"Saturation", KEY(color, saturation), KEY(grade, saturation)},
    {"Brightness", KEY(color, brightness), KEY(grade, brightness)},
    {"Color matrix", KEY(color, matrix), KEY(grade, matrix)},
};

static int index_of(const Document *document, const WholeRow *row) {
    return params_index(&document->live,
                        document_listed_layers(document) > 1 ? row->of_several : row->of_one);
}

int whole_look_rows(const Document *document, int *indices) {
    int count = 0;
    indices[count++] = index_of(document, &SPEED);
    for (int i = 0; i < COUNT_OF(COLOR_ROWS); i++)
        indices[count++] = index_of(document, &COLOR_ROWS[i]);
    const ZoomRow zoom = whole_zoom_leader(&document->live);
    if (zoom.index >= 0 && document_listed_layers(document) == 1)
        indices[count++] = zoom.index;
    return count;
}

static void lay_out_zoom(Panel *panel) {
    static const char *const LABELS[] = {
        [ZOOM_BY_SIZE] = "Zoom", [ZOOM_BY_ANGLE] = "Field of view", [ZOOM_BY_FREQUENCY] = "Eddies"};
    Document *document = player_state_document(panel->state);
    const ZoomRow leader = whole_zoom_leader(&document->live);
    if (leader.index < 0)
        return;
    const double before = document->live.items[leader.index].value.numbers[0];
    lay_out_labeled_row(panel, leader.index, LABELS[leader.kind]);
    Error error;
    if (!whole_zoom_follow(document, leader, before, &error))
        player_state_complain(panel->state, &error);
}

void lay_out_whole_look(Panel *panel) {
    const Document *document = player_state_document(panel->state);
    ui_scope_begin(INT_MIN); // the zoom's row may stand in its layer's section too
    lay_out_labeled_row(panel, index_of(document, &SPEED), SPEED.label);
    lay_out_zoom(panel);
    lay_out_palette(panel, labeled_line("Palette", INK_LABEL, NULL));
    for (int i = 0; i < COUNT_OF(COLOR_ROWS); i++)
        lay_out_labeled_row(panel, index_of(document, &COLOR_ROWS[i]), COLOR_ROWS[i].label);
    ui_scope_end();
    ui_line(ui_em(GAP));
}
