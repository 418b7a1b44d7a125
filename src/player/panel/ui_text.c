#include "player/panel/ui_text.h"

#include "base/text.h"
#include "player/panel/fonts.h"
#include "player/panel/widget_map.h"

#include <float.h>

#define ELLIPSIS "…"

float ui_text_width(const char *text, Font font) {
    return ui_glyphs_fit(text, font, FLT_MAX, NULL);
}

void ui_text(Box box, const char *text, TextStyle style) {
    fonts_note(text);
    const float spare = box.width - ui_text_width(text, style.font);
    const bool is_clipped = spare < -1;
    widget_map_add(is_clipped ? "clipped" : "text", text, box, ui_view());
    Text shortened = {0};
    if (is_clipped) {
        const char *rest = text;
        ui_glyphs_fit(text, style.font, box.width - ui_text_width(ELLIPSIS, style.font), &rest);
        text_format(&shortened, "%.*s" ELLIPSIS, (int)(rest - text), text);
    }
    const Box corner = {.x = box.x + style.align * fmaxf(spare, 0),
                        .y = box.y + (box.height - ui_font_height(style.font)) / 2};
    ui_glyphs(corner, (Box){box.x, box.y, box.width + 1, box.height},
              is_clipped ? text_string(&shortened) : text, style.font, style.color);
    text_free(&shortened);
}

void ui_paragraph(Box box, const char *text, unsigned color) {
    fonts_note(text);
    widget_map_add("text", text, box, ui_view());
    ui_glyphs(box, (Box){box.x, box.y, box.width + 1, box.height + 1}, text, FONT_PLAIN, color);
}
