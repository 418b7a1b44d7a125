// The few calls of Dear ImGui that the panel is made from. It keeps its own state: there is one panel in
// a process. All measures are framebuffer pixels, and colors are 0xrrggbbaa.
#pragma once

#include "player/input.h"
#include "player/panel/box.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

bool ui_create(const char *glsl_version); // in the current context
void ui_destroy(void);

// Takes effect in the next pass. A key counts as one stroke: the system does the repeating.
void ui_feed(const Input *input);

typedef enum { FONT_PLAIN, FONT_BOLD, FONT_SMALL, FONT_TITLE, FONT_COUNT } Font;

typedef struct {
    const char *path; // NULL for Dear ImGui's own font
    int face;
    float pixels;
    bool is_fallback; // for the letters that the files before it lack; any other starts the next Font
} FontFile;

// Between passes. `ranges` has first and last letters by turns, and then a zero, which is counted too.
void ui_fonts_set(const FontFile *files, int count, const uint16_t *ranges, int range_count);
float ui_font_height(Font font); // zero until they are set

// The height of the font, in pixels, for this many.
static inline float ui_em(float count) {
    return roundf(count * ui_font_height(FONT_PLAIN));
}

typedef struct {
    float x, y;
} Point;

// A pass lays everything out and answers the input.
Point ui_begin(int width, int height); // gives the mouse's place
void ui_end(void);

typedef struct {
    Box clip;
    struct {
        Point place, texel;
        unsigned color;
    } corners[3];
} Triangle;

// The last pass left a list of triangles for each container, from back to front. Those of one card are
// neighbors.
int ui_list_count(void);
const char *ui_list_name(int list); // starts with its card's id; may be NULL
void ui_list_visit(int list, void (*visit)(void *context, const Triangle *triangle), void *context);
void ui_draw_lists(int first, int end, Box clip); // into the bound framebuffer

unsigned ui_held_id(void); // of what is being dragged or typed into, or zero
bool ui_has_popup(void);
bool ui_has_mouse(void);
void ui_cancel(void); // lets go, and closes the popups; not for use inside a pass

typedef enum {
    CARD_PASSIVE, // lies above the others, and leaves the mouse to them
    CARD_INTERACTIVE,
    CARD_HOLLOW, // that too, but with no background
} CardKind;

// Containers.
void ui_card_begin(const char *id, Box box, CardKind kind);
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

void ui_push_id(int number);
void ui_pop_id(void);
unsigned ui_id(const char *name);

// Of the innermost container: what its items have left, and the part of the window that it shows.
Box ui_room(void);
Box ui_view(void);
void ui_skip(float width, float height);

typedef struct {
    bool hovered, pressed, held, released;
    bool dragged; // moved further than a click slips, since it was pressed
    bool shift;
    float x, moved_x;
} Touch;

typedef enum { TYPING_GOES_ON, TYPING_ENTERED, TYPING_LEFT } Typing;

// Items, which ui_controls.h builds on. Only the last takes room from the container.
Touch ui_button_item(const char *id, Box box, float slip);
Typing ui_text_item(const char *id, Box box, char *text, size_t size, bool takes_focus);
bool ui_color_item(float *rgb, float width);

bool ui_is_hovered(Box box); // false during a drag

// Of all that is drawn from now on, but for popups.
void ui_set_opacity(float opacity);

void ui_fill(Box box, unsigned color, float rounding);
void ui_fill_behind(Box box, unsigned color, float rounding); // all cards
void ui_outline(Box box, unsigned color, float rounding);
void ui_blend(Box box, unsigned left, unsigned right);
void ui_image(Box box, unsigned texture, float rounding);       // by its GL name; the first row is the lowest
void ui_stroke(const float *points, int count, unsigned color); // x and y by turns
void ui_polygon(const float *points, int count, unsigned color); // convex, and clockwise

// From the corner of `box`, and wrapped to its width unless that is zero. ui_text.h builds on these.
void ui_glyphs(Box box, Box clip, const char *text, Font font, unsigned color);

// The width of as much of a line as fits. `rest` may be NULL.
float ui_glyphs_fit(const char *text, Font font, float most_width, const char **rest);

// Of a paragraph that is wrapped to this width. Only the width and height are set.
Box ui_measure(const char *text, float width);

#ifdef __cplusplus
}
#endif
