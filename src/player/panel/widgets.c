// Buttons and small drawings.
#include "player/panel/parts.h"

#include "base/basics.h"

#include <stdio.h>

#define LABEL_WIDTH 8.2f
#define RESET_WIDTH 1.2f

unsigned ink_of(const double *rgb) {
    unsigned ink = 0;
    for (int i = 0; i < 3; i++)
        ink = (ink | (unsigned)lround(255 * clamp(rgb[i], 0, 1))) << 8;
    return ink | 0xff;
}

unsigned ink_with_alpha(const double *rgba) {
    return (ink_of(rgba) & ~0xffU) | (unsigned)lround(255 * clamp(rgba[3], 0, 1));
}

void draw_checkerboard(Box box) {
    const int rows = max_int((int)lroundf(box.height / ui_em(0.4f)), 1);
    const float side = box.height / (float)rows;
    ui_fill(box, INK_CHECKER_DARK, 0);
    for (int row = 0; row < rows; row++)
        for (int column = row % 2; side * (float)column < box.width; column += 2)
            ui_fill((Box){box.x + side * (float)column, box.y + side * (float)row,
                          fminf(side, box.width - side * (float)column), side},
                    INK_CHECKER_LIGHT, 0);
}

void draw_field(Box box, bool is_lit) {
    ui_fill(box, is_lit ? INK_FIELD_HOVERED : INK_FIELD, ui_em(ROUNDING));
}

void draw_progress(Box box, int percent, const char *label) {
    draw_field(box, false);
    if (percent > 0)
        ui_fill((Box){box.x, box.y, box.width * (float)percent / 100, box.height}, INK_ACCENT_WASH,
                ui_em(ROUNDING));
    ui_text(box, label, (TextStyle){INK_ACCENT, .align = 0.5f});
}

void draw_chevron(Box box, Pointing pointing, unsigned color) {
    const float x = box.x + box.width / 2, y = box.y + box.height / 2, arm = ui_em(0.28f);
    const float tip = pointing == POINT_LEFT || pointing == POINT_UP ? -arm / 2 : arm / 2;
    const float sideways[] = {x - tip, y - arm, x + tip, y, x - tip, y + arm};
    const float down[] = {x - arm, y - tip, x, y + tip, x + arm, y - tip};
    ui_stroke(pointing == POINT_DOWN || pointing == POINT_UP ? down : sideways, 3, color);
}

void draw_diamond(Box box, bool is_filled, unsigned color) {
    const float x = roundf(box.x + box.width / 2), y = roundf(box.y + box.height / 2);
    for (int inner = 0; inner <= !is_filled; inner++) {
        const float arm = ui_em(0.38f) - (float)inner * ui_em(0.14f);
        ui_polygon((float[]){x, y - arm, x + arm, y, x, y + arm, x - arm, y}, 4, inner ? INK_POPUP : color);
    }
}

void draw_button(Box box, const char *label, ButtonLook look, bool is_lit) {
    static const struct {
        unsigned fill, hovered, text;
    } LOOKS[] = {
        [BUTTON_PLAIN] = {INK_FIELD, INK_FIELD_HOVERED, INK_TEXT},
        [BUTTON_ACCENT] = {INK_ACCENT, INK_ACCENT_HOVERED, INK_ON_ACCENT},
        [BUTTON_CHOSEN] = {INK_ACCENT_WASH, INK_ACCENT_WASH, INK_ACCENT_HOVERED},
        [BUTTON_DISABLED] = {INK_FIELD, INK_FIELD, INK_DISABLED},
    };
    ui_fill(box, is_lit ? LOOKS[look].hovered : LOOKS[look].fill, ui_em(ROUNDING));
    ui_text(box, label, (TextStyle){LOOKS[look].text, .align = 0.5f});
}

bool button(Box box, const char *label, ButtonLook look) {
    const Touch touch = ui_touch(label, box);
    draw_button(box, label, look, touch.hovered);
    return touch.released && look != BUTTON_DISABLED;
}

// `bulge` is how far the lid's middle lies below its ends.
static void draw_lid(float x, float y, float bulge, unsigned color) {
    enum { POINTS = 9 };
    float arc[POINTS][2];
    for (int i = 0; i < POINTS; i++) {
        const float across = 2 * (float)i / (POINTS - 1) - 1;
        arc[i][0] = x + ui_em(0.5f) * across;
        arc[i][1] = y + bulge * (1 - across * across);
    }
    ui_stroke(arc[0], POINTS, color);
}

static void draw_icon(Box box, Icon icon, unsigned color) {
    const float x = box.x + box.width / 2, y = box.y + box.height / 2, arm = ui_em(0.28f);
    const float pupil = ui_em(0.14f);
    switch (icon) {
    case ICON_UP:
    case ICON_DOWN:
        draw_chevron(box, icon == ICON_UP ? POINT_UP : POINT_DOWN, color);
        break;
    case ICON_CROSS:
        ui_stroke((float[]){x - arm, y - arm, x + arm, y + arm}, 2, color);
        ui_stroke((float[]){x - arm, y + arm, x + arm, y - arm}, 2, color);
        break;
    case ICON_EYE:
        draw_lid(x, y, -ui_em(0.33f), color);
        draw_lid(x, y, ui_em(0.33f), color);
        ui_fill((Box){x - pupil, y - pupil, 2 * pupil, 2 * pupil}, color, pupil);
        break;
    case ICON_CLOSED_EYE:
        draw_lid(x, y - pupil, ui_em(0.33f), INK_FAINT);
        break;
    case ICON_PLAY:
        ui_polygon((float[]){x - arm, y - 1.5f * arm, x + 1.5f * arm, y, x - arm, y + 1.5f * arm}, 3, color);
        break;
    case ICON_PAUSE:
        for (int side = -1; side <= 1; side += 2)
            ui_fill(
                (Box){x + (float)side * 0.75f * arm - 0.375f * arm, y - 1.25f * arm, 0.75f * arm, 2.5f * arm},
                color, 0);
        break;
    case ICON_PREVIOUS_KEYFRAME:
    case ICON_NEXT_KEYFRAME: {
        const float shift = icon == ICON_NEXT_KEYFRAME ? arm : -arm, middle = x - 0.75f * shift;
        ui_polygon((float[]){middle, y - arm, middle + arm, y, middle, y + arm, middle - arm, y}, 4, color);
        box.x += 1.25f * shift;
        draw_chevron(box, icon == ICON_NEXT_KEYFRAME ? POINT_RIGHT : POINT_LEFT, color);
        break;
    }
    }
}

bool icon_button(Box box, Icon icon, ButtonLook look) {
    static const char *const NAMES[] = {"up",   "down", "cross",    "eye", "eye",
                                        "play", "play", "previous", "next"};
    const Touch touch = ui_touch(NAMES[icon], box);
    draw_button(box, "", look, touch.hovered);
    draw_icon(box, icon, look == BUTTON_DISABLED ? INK_DISABLED : INK_TEXT);
    return touch.released && look != BUTTON_DISABLED;
}

bool arrow_button(Box box, Pointing pointing) {
    const Touch touch = ui_touch(pointing == POINT_LEFT ? "left" : "right", box);
    draw_field(box, touch.hovered);
    draw_chevron(box, pointing, INK_TEXT);
    return touch.released;
}

// An arrow that runs counterclockwise, ending at the upper left.
bool reset_button(Box box, unsigned color) {
    enum { POINTS = 14 };
    const Touch touch = ui_touch("reset", box);
    const float radius = ui_em(0.33f), barb = 0.85f * radius;
    float arc[POINTS][2];
    for (int i = 0; i < POINTS; i++) {
        const float angle = (float)radians(-140 + 300.0 * i / (POINTS - 1));
        arc[i][0] = box.x + box.width / 2 + radius * cosf(angle);
        arc[i][1] = box.y + box.height / 2 - radius * sinf(angle);
    }
    const float x = arc[POINTS - 1][0], y = arc[POINTS - 1][1];
    const float head[] = {x - 0.1f * barb, y - barb, x, y, x + barb, y - 0.1f * barb};
    ui_stroke(arc[0], POINTS, touch.hovered ? INK_TEXT : color);
    ui_stroke(head, 3, touch.hovered ? INK_TEXT : color);
    return touch.released;
}

bool toggle(Box box, bool is_on) {
    const Box track = box_inset(box_cut_left(&box, ui_em(2.3f), 0), 0, ui_em(0.2f));
    const Touch touch = ui_touch("switch", track);
    const Box knob = {is_on ? track.x + track.width - track.height : track.x, track.y, track.height,
                      track.height};
    ui_fill(track, is_on ? INK_ACCENT_WASH : INK_FIELD_HOVERED, track.height / 2);
    ui_fill(box_inset(knob, ui_em(0.15f), ui_em(0.15f)), is_on ? INK_ACCENT : INK_FAINT, track.height / 2);
    return touch.released;
}

void explain(Panel *panel, Box box, const char *title, const char *text) {
    if (!ui_is_hovered(box))
        return;
    snprintf(panel->tip.title, sizeof panel->tip.title, "%s", title);
    snprintf(panel->tip.text, sizeof panel->tip.text, "%s", text);
    panel->tip.y = box.y;
}

Box label_before(Box controls) {
    return (Box){controls.x - ui_em(GAP) - ui_em(LABEL_WIDTH), controls.y, ui_em(LABEL_WIDTH),
                 controls.height};
}

Box labeled_line(const char *label, unsigned color, Box *margin) {
    Box line = ui_line(ui_em(LINE_HEIGHT));
    const Box name = box_cut_left(&line, ui_em(LABEL_WIDTH), ui_em(GAP));
    const Font font = ui_text_width(label, FONT_PLAIN) > name.width ? FONT_SMALL : FONT_PLAIN;
    ui_text(name, label, (TextStyle){color, .font = font});
    const Box reset = box_cut_right(&line, ui_em(RESET_WIDTH), ui_em(GAP));
    if (margin)
        *margin = reset;
    return line;
}
