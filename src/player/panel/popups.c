#include "player/panel/popups.h"

#include "player/panel/theme.h"

#include <math.h>

#define LOWEST_TOP 0.55f // as a share of the window; a popup that would start lower opens upward

static PopupPlace place_under(Box under, float width) {
    const float top = under.y + under.height + ui_em(GAP);
    const bool opens_upward = top > LOWEST_TOP * ui_window_height();
    return (PopupPlace){under.x,
                        opens_upward ? under.y - ui_em(GAP) : top,
                        width,
                        .most_height = (opens_upward ? under.y : ui_window_height() - top) - ui_em(2),
                        .padding_x = ui_em(MARGIN),
                        .padding_y = ui_em(MARGIN),
                        .opens_upward = opens_upward};
}

bool ui_popup_begin(const char *id, Box under, float width) {
    const PopupPlace place = place_under(under, width);
    return ui_placed_popup_begin(id, &place);
}

bool ui_menu_begin(const char *id, Box beside, float width) {
    const float bottom = ui_window_height() - ui_em(MARGIN);
    const PopupPlace place = {beside.x + beside.width,
                              fminf(beside.y, bottom - ui_popup_height()),
                              width,
                              .most_height = bottom - ui_em(MARGIN),
                              .padding_x = ui_em(0.4f),
                              .padding_y = ui_em(0.5f)};
    return ui_placed_popup_begin(id, &place);
}
