// The few calls of Dear ImGui that the panel is made from. It keeps its own state: there is one panel in
// a process. All measures are framebuffer pixels, and colors are 0xrrggbbaa.
#pragma once

#include "player/input.h"
#include "player/panel/box.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

bool ui_start(void);
void ui_stop(void);

// Takes effect in the next pass. A key counts as one stroke: the system does the repeating.
void ui_feed(const Input *input);

// A pass lays everything out and answers the input. Only the last one before ui_draw() is seen.
void ui_begin(int width, int height, float font_pixels);
void ui_end(void);

typedef enum { UI_HOLLOW_CARD, UI_ALL_ELSE } UiPart;

void ui_draw(UiPart part);          // into the bound framebuffer
unsigned ui_hollow_card_hash(void); // differs whenever its content does

// The height of the font, in pixels, for this many.
float ui_em(float count);

bool ui_is_held(void); // something is being dragged or typed into
bool ui_has_popup(void);
bool ui_has_mouse(void);
void ui_cancel(void); // ends both; not for use inside a pass

// Containers. Only an interactive card takes the mouse; the others lie above it.
void ui_card_begin(const char *id, Box box, bool interactive);
void ui_hollow_card_begin(Box box); // one a pass; of its background, only the round ends are painted
void ui_card_end(void);
void ui_scroll_begin(const char *id, float height_left_below);
void ui_scroll_end(void);
void ui_scroll_here(void);
void ui_popup_open(const char *id);
void ui_popup_end(bool close); // only if it has begun

typedef struct {
    float x, y; // of its top left corner, or of the lower left one if it opens upward
    float width, most_height, padding_x, padding_y;
    bool opens_upward;
} PopupPlace;

bool ui_placed_popup_begin(const char *id, const PopupPlace *place);
float ui_popup_height(void); // of the open one, in the last pass
float ui_window_height(void);

// popups.c works the place out.
bool ui_popup_begin(const char *id, Box under, float width);
bool ui_menu_begin(const char *id, Box beside, float width); // moves up as far as it must to show whole

// Names need differ only within a scope.
void ui_scope_begin(int number);
void ui_scope_name(const char *name); // of the innermost, for widget_map.h
void ui_scope_end(void);
unsigned ui_id(const char *name);

// Takes the container's next line.
Box ui_line(float height);
float ui_line_width(void);

typedef struct {
    bool hovered, pressed, held, released;
    bool dragged; // moved further than a click slips, since it was pressed
    bool shift;
    float x, moved_x;
} Touch;

Touch ui_touch(const char *id, Box box);
bool ui_is_hovered(Box box); // false during a drag

typedef enum { TYPING_GOES_ON, TYPING_ENTERED, TYPING_LEFT } Typing;

Typing ui_text_input(const char *id, Box box, char *text, size_t size, bool takes_focus);
bool ui_is_typed_into(const char *id);
bool ui_color_picker(double *rgb);

// Of all that is drawn from now on, but for popups.
void ui_set_opacity(float opacity);

void ui_fill(Box box, unsigned color, float rounding);
void ui_outline(Box box, unsigned color, float rounding);
void ui_blend(Box box, unsigned left, unsigned right);
void ui_image(Box box, unsigned texture, float rounding);       // by its GL name; the first row is the lowest
void ui_stroke(const float *points, int count, unsigned color); // x and y by turns
void ui_polygon(const float *points, int count, unsigned color); // convex, and clockwise

typedef enum { FONT_PLAIN, FONT_BOLD, FONT_SMALL, FONT_TITLE } Font;

typedef struct {
    unsigned color;
    Font font;
    float align; // 0 is left and 1 is right
} TextStyle;

// One line, centered in height. One that is too long ends in an ellipsis.
void ui_text(Box box, const char *text, TextStyle style);
float ui_text_width(const char *text, Font font);

// Wrapped to the width. Only the measure's width and height are set.
void ui_paragraph(Box box, const char *text, unsigned color);
Box ui_measure(const char *text, float width);

#ifdef __cplusplus
}
#endif
