// Cards that only tell something. `room` is the part of the window that the panel leaves.
#include "player/panel/parts.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "player/camera_input.h"
#include "player/edit/pattern_input.h"
#include "player/keys.h"

#include <math.h>

#define FADE_SECONDS 2.0

enum { MOST_HINTS = 48 };

void lay_out_tip(const Tip *tip, Box room) {
    const float margin = ui_em(MARGIN), title_height = ui_em(1.1f), gap = ui_em(0.4f);
    const float width = fminf(ui_em(21), room.width - 2 * margin);
    const float height = title_height + gap + ui_measure(tip->text, width).height + 2 * margin;
    const Box card = {room.x, fmaxf(fminf(tip->y - margin, room.y + room.height - height), room.y),
                      width + 2 * margin, height};
    ui_card_begin("tip", card, CARD_PASSIVE);
    Box inside = box_inset(card, margin, margin);
    ui_text(box_cut_top(&inside, title_height, gap), tip->title, (TextStyle){INK_ACCENT, .font = FONT_BOLD});
    ui_paragraph(inside, tip->text, INK_TEXT);
    ui_card_end();
}

// Those that act in this scene, and then how its camera is steered.
static int gather_hints(const Params *params, Hint *hints) {
    int count = 0;
    for (const Key *key = KEYS; key < KEYS + KEY_COUNT; key++)
        if (key->label && player_state_can(params, key->action))
            hints[count++] = (Hint){key->label, key->help};
    for (const Hint *hint = camera_input_hints(camera_mode(params)); camera_applies(params) && hint->label;
         hint++)
        hints[count++] = *hint;
    if (pattern_input_applies(params))
        hints[count++] = (Hint){"Drag, wheel", "Pan and zoom the pattern"};
    return count;
}

void lay_out_keys(const Params *params, Box room) {
    Hint hints[MOST_HINTS];
    const int count = gather_hints(params, hints);
    const float margin = ui_em(1.4f), width = ui_em(27), title_height = ui_em(2.4f);
    const float line_height =
        fminf(ui_em(LINE_HEIGHT), (room.height - title_height - 2 * margin) / (float)count);
    const float height = title_height + 2 * margin + line_height * (float)count;
    const Box card = {room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height};

    ui_card_begin("keys", card, CARD_PASSIVE);
    Box inside = box_inset(card, margin, margin);
    ui_text(box_cut_top(&inside, line_height, title_height - line_height), "Keys",
            (TextStyle){INK_TEXT, .font = FONT_TITLE});
    for (const Hint *hint = hints; hint < hints + count; hint++) {
        Box line = box_cut_top(&inside, line_height, 0);
        ui_text(box_cut_left(&line, ui_em(10), 0), hint->label, (TextStyle){INK_ACCENT, .font = FONT_BOLD});
        ui_text(line, hint->help, (TextStyle){.color = INK_TEXT});
    }
    ui_card_end();
}

void lay_out_toast(const Toast *toast, Box room) {
    const float across = ui_em(1.1f), down = ui_em(0.7f);
    const float most = fminf(ui_em(48), room.width - 2 * across);
    const Box size = ui_measure(toast->text, most);
    const float width = size.width + 2 * across, height = size.height + 2 * down;
    const Box card = {room.x + (room.width - width) / 2, room.y + room.height - height, width, height};
    if (toast->is_hint)
        ui_set_opacity((float)clamp((toast->until - stopwatch_now()) / FADE_SECONDS, 0.01, 1));
    ui_card_begin("toast", card, CARD_PASSIVE);
    ui_paragraph((Box){card.x + across, card.y + down, most, size.height}, toast->text,
                 toast->is_error ? INK_ERROR : INK_TEXT);
    ui_card_end();
    ui_set_opacity(1);
}
