// The panel's state, and the parts that it is put together from. Private to this folder.
#pragma once

#include "player/edit/player_state.h"
#include "player/edit/variation_grid.h"
#include "player/panel/card_cache.h"
#include "player/panel/gallery.h"
#include "player/panel/popups.h"
#include "player/panel/section_list.h"
#include "player/panel/theme.h"
#include "player/panel/thumbnails.h"
#include "player/panel/ui_controls.h"
#include "player/panel/ui_text.h"

#include <stdint.h>

enum { MOST_TURNED = 2 * MOST_SECTIONS, MOST_PEAKS = 1024, MOST_WHOLE_LOOK_ROWS = 8, SEARCH_SIZE = 96 };

typedef struct {
    unsigned id; // of the field that is being typed into; zero for none
    char text[1024];
    bool takes_focus, was_laid_out;
} TextEdit;

// The help for what is under the mouse.
typedef struct {
    char title[PARAM_KEY_SIZE], text[1024];
    float y;
} Tip;

typedef struct {
    int zoom;        // see time_view_page()
    ParamRange page; // the seconds that show
    float peaks[MOST_PEAKS];
    uint64_t peaks_stamp; // of the sound and the page that they are for
} TimeBar;

// What the Render page is about. Zero while it does not show.
typedef struct {
    const Document *document; // only for comparing
    RenderKind kind;
} RenderSubject;

typedef struct Panel {
    PlayerState *state;
    TextEdit text_edit;
    Tip tip;
    CardCache card_cache;
    const char *key;                 // of the row that is being laid out, for messages
    double dragged_place;            // on the slider that is being dragged
    ParamRange reach;                // the numbers that this drag can give
    uint64_t turned[MOST_TURNED];    // hashes of the sections' switches that a click has turned
    int touched_index, touched_part; // of the number that was last changed, for a new wave
    int touched_layer;               // that was selected then
    int selected_stop;               // of the gradient

    char search[SEARCH_SIZE];
    bool wants_search, is_searching; // its field is to take the focus, and has it

    int menu_part; // the number that the open row's menu is for, or -1 for all

    // A drag keeps to the keyframe that it began with, while the time goes on.
    bool is_keying;
    int keyed_index;
    double keyed_second;

    Gallery gallery;
    Thumbnails thumbnails;
    bool shows_render;            // in place of the rows
    RenderSubject render_subject; // in this pass

    VariationGrid variations; // empty while Explore is closed
    TimeBar time_bar;
    Text devices; // as sound_devices_list(), when their list opened
    Error no_devices;

    char replaced[PATH_MAX]; // the file that "Save as" is asking about; empty when it is not
} Panel;

// widgets.c

typedef enum { BUTTON_PLAIN, BUTTON_ACCENT, BUTTON_CHOSEN, BUTTON_DISABLED } ButtonLook;
typedef enum { POINT_RIGHT, POINT_DOWN, POINT_LEFT, POINT_UP } Pointing;
typedef enum {
    ICON_UP,
    ICON_DOWN,
    ICON_CROSS,
    ICON_EYE,
    ICON_CLOSED_EYE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_PREVIOUS_KEYFRAME,
    ICON_NEXT_KEYFRAME
} Icon;

unsigned ink_of(const double *rgb);
unsigned ink_with_alpha(const double *rgba);
void draw_checkerboard(Box box);
void draw_field(Box box, bool is_lit);
void draw_progress(Box box, int percent, const char *label);
void draw_chevron(Box box, Pointing pointing, unsigned color);
void draw_diamond(Box box, bool is_filled, unsigned color);
void draw_button(Box box, const char *label, ButtonLook look, bool is_lit);
bool button(Box box, const char *label, ButtonLook look);
bool icon_button(Box box, Icon icon, ButtonLook look);
bool arrow_button(Box box, Pointing pointing);
bool reset_button(Box box, unsigned color);
bool toggle(Box box, bool is_on); // true when clicked
void explain(Panel *panel, Box box, const char *title, const char *text);

// A line with a label at its left. Returns the room for the controls, and in `margin` that for a reset.
Box labeled_line(const char *label, unsigned color, Box *margin);
Box label_before(Box controls); // of that line

// fields.c: each returns true when it has changed the value

void text_edit_start(Panel *panel, const char *text);
bool text_edit_is_here(const Panel *panel);
Typing text_edit_field(Panel *panel, Box box);

bool number_field(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int part);
bool color_field(Panel *panel, Box box, double *color, int count); // of 4 with alpha, or 3
bool path_field(Panel *panel, Box box, const ParamRow *row, ParamValue *value);
void folder_field(Panel *panel, Box box); // of renders and exports

// `index` is that of the row in the live table, or -1 for a row of no look.
bool choice_field(Panel *panel, Box box, const ParamRow *row, ParamValue *value, int index);

// matrix.c and gradient.c: these start in `box`, and add lines below it

bool matrix_editor(Panel *panel, Box box, const ParamRow *row, ParamValue *value);
bool gradient_editor(Panel *panel, Box box, ParamValue *value);
void draw_gradient(Box bar, const Gradient *gradient);

// palette.c: the look's colors as a bar in `box`, which opens the list of palettes

void lay_out_palette(Panel *panel, Box box);

// explore.c

void explore_anew(Panel *panel); // opens it too
bool explore_is_open(const Panel *panel);
void lay_out_explore(Panel *panel, Box *room); // takes its card off the left

// learn.c: without --midi, these do nothing

bool learn_is_on(const Panel *panel);
void learn_offer(Panel *panel, Box box, const ParamRow *row, int part); // before the field in `box`
void lay_out_learn_line(Panel *panel);
void lay_out_learn_tray(Panel *panel);
float learn_tray_height(const Panel *panel);

// meters.c and time_bar.c: a height is zero while the part does not show

bool has_sound(const Panel *panel); // a file or a device
void draw_meter(Box box, double value);
void lay_out_listening(Panel *panel);
bool meters_are_needed(const Panel *panel);
float meters_height(const Panel *panel); // with the gap after them
void lay_out_meters(Panel *panel, float height);
float time_bar_height(const Panel *panel);
void lay_out_time_bar(Panel *panel, Box box);

// render.c

void lay_out_note(const char *text, unsigned color, unsigned wash); // a wash of 0 draws no box
void lay_out_render_button(Panel *panel, Box box);
void lay_out_render_page(Panel *panel, int width, int height); // of the picture's window

// row_menu.c

void lay_out_row_menu(Panel *panel, Box name, int index);
void lay_out_keyframe_mark(Panel *panel, Box box, int index);

// gallery_card.c

void open_gallery(Panel *panel, GalleryMode mode);
void lay_out_gallery(Panel *panel, Box *room); // takes its card off the left

// labels.c: a label has PARAM_KEY_SIZE bytes

void make_label(char *label, const char *name);
void make_row_label(char *label, const Param *param);
const char *section_summary(const char *section); // may be empty

// whole_look.c and search.c

void lay_out_whole_look(Panel *panel);
int whole_look_rows(const Document *document, int *indices); // the count of those that no section repeats
bool lay_out_search_field(Panel *panel);                     // true while it holds something to search for
void lay_out_search_results(Panel *panel);

// header.c, export.c, layers.c, sections.c, rows.c, waves.c and overlays.c

void lay_out_header(Panel *panel);
void lay_out_export(Panel *panel, Box line);
void lay_out_layers(Panel *panel);
void lay_out_sections(Panel *panel);
void lay_out_row(Panel *panel, int index);
void lay_out_labeled_row(Panel *panel, int index, const char *words);
void lay_out_any_row(Panel *panel, int index); // also the list of waves
void lay_out_subheading(const char *title);
void lay_out_waves(Panel *panel, int index);
void lay_out_tip(const Tip *tip, Box room);
void lay_out_keys(const Params *params, Box room);
void lay_out_toast(const Toast *toast, Box room);
