#include "player/panel/panel.h"

#include "player/panel/parts.h"

#include "base/basics.h"
#include "compose/finish_params.h"
#include "player/edit/document_layers.h"
#include "player/edit/remote.h"
#include "player/edit/time_view.h"
#include "player/keys.h"
#include "player/panel/ui_pass.h"
#include "player/panel/widget_map.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

#define FOOTER_HEIGHT 1.1f
#define LEAST_FONT_PIXELS 9.0f
#define LEAST_WINDOW_HEIGHT 27.0f // in heights of the font: the list of keys fits
#define LEAST_ROOM 12.0f          // beside the panel; with less, other cards lie over it
#define LEAST_TIME_BAR_ROOM 26.0f // beside the panel; with less, the bar lies in it
#define MOST_PROBLEM_HEIGHT 10.0f

// Focus reaches a new text field, and a popup its size, only after this many passes.
enum { SETTLING_PASSES = 4 };

Panel *panel_create(PlayerState *state, Error *error) {
    Panel *panel = calloc(1, sizeof *panel);
    const bool ok = (panel || FAIL_MEMORY(error)) &&
                    (ui_pass_start() || FAIL(error, "the panel cannot reach OpenGL: install libgl1"));
    if (!ok) {
        free(panel);
        return NULL;
    }
    panel->state = state;
    panel->variations.settings.distance = DISTANCE_MIDDLE;
    return panel;
}

void panel_destroy(Panel *panel) {
    if (!panel)
        return;
    ui_pass_stop();
    texture_free(&panel->card_cache.texture);
    thumbnails_free(&panel->thumbnails);
    gallery_free(&panel->gallery);
    variation_grid_clear(&panel->variations);
    text_free(&panel->devices);
    free(panel);
}

static void lay_out_problem(const char *message) {
    if (!message[0])
        return;
    const float margin = ui_em(0.6f);
    const float height = ui_measure(message, ui_line_width() - 2 * margin).height;
    const Box box = ui_line(fminf(height, ui_em(MOST_PROBLEM_HEIGHT)) + 2 * margin);
    ui_fill(box, INK_ERROR_WASH, ui_em(ROUNDING));
    ui_paragraph(box_inset(box, margin, margin), message, INK_ERROR);
}

// False if there is nothing to tell.
static bool lay_out_opaque_note(Panel *panel, Box line, const PanelFacts *facts) {
    if (facts->is_transparent || !background_is_transparent(&player_state_document(panel->state)->live))
        return false;
    ui_text(line, "shown over black", (TextStyle){INK_ACCENT, FONT_SMALL, 1});
    explain(panel, line, "The window is opaque",
            facts->has_alpha
                ? "This desktop does not blend windows. Files get their alpha all the same."
                : "It opened for an opaque look. To see the desktop through this one, save it and "
                  "play it by name. Files get their alpha all the same.");
    return true;
}

static void lay_out_footer(Panel *panel, const PanelFacts *facts) {
    char pace[64] = "", status[128];
    if (panel->state->paused)
        snprintf(pace, sizeof pace, "paused   ");
    else if (facts->frame_seconds > 0)
        snprintf(pace, sizeof pace, "%.1f ms   %.0f fps   ", 1000 * facts->frame_seconds,
                 1 / facts->frame_seconds);
    snprintf(status, sizeof status, "%s%d × %d", pace, facts->picture_width, facts->picture_height);
    ui_line(ui_em(GAP));
    const Box line = ui_line(ui_em(FOOTER_HEIGHT));
    ui_text(line, status, (TextStyle){INK_FAINT, .font = FONT_SMALL});
    const bool is_reduced = facts->auto_scale > 0 && facts->auto_scale < 1;
    snprintf(status, sizeof status, "auto scale %.0f %%", 100 * facts->auto_scale);
    if (facts->auto_scale == 0 && lay_out_opaque_note(panel, line, facts))
        return;
    ui_text(line, facts->auto_scale > 0 ? status : "H lists the keys",
            (TextStyle){is_reduced ? INK_ACCENT : INK_FAINT, FONT_SMALL, 1});
}

static void lay_out_body(Panel *panel) {
    lay_out_whole_look(panel);
    if (document_listed_layers(player_state_document(panel->state)) > 1)
        lay_out_layers(panel);
    lay_out_sections(panel);
}

static void lay_out_panel(Panel *panel, Box card, bool holds_time_bar, const PanelFacts *facts) {
    panel->text_edit.was_laid_out = false;
    card_cache_begin(&panel->card_cache, "panel", card);
    lay_out_header(panel);
    lay_out_learn_line(panel);
    lay_out_problem(player_state_document(panel->state)->problem.message);
    lay_out_problem(facts->problem);
    lay_out_problem(facts->warnings);
    const float meters = meters_height(panel), time_bar = holds_time_bar ? time_bar_height(panel) : 0;
    const float below = ui_em(FOOTER_HEIGHT) + 3 * ui_em(GAP) + learn_tray_height(panel) + meters +
                        (time_bar > 0 ? time_bar + 3 * ui_em(GAP) : 0);
    if (panel->shows_render) {
        ui_scroll_begin("render", below);
        lay_out_render_page(panel, facts->window_width, facts->window_height);
    } else if (lay_out_search_field(panel)) {
        ui_scroll_begin("results", below);
        lay_out_search_results(panel);
    } else {
        ui_scroll_begin("rows", below);
        lay_out_body(panel);
    }
    ui_scroll_end();
    lay_out_learn_tray(panel);
    if (time_bar > 0) {
        Box line = ui_line(time_bar + 2 * ui_em(GAP));
        ui_fill(box_cut_top(&line, ui_em(0.07f), 2 * ui_em(GAP) - ui_em(0.07f)), INK_EDGE, 0);
        lay_out_time_bar(panel, line);
    }
    lay_out_meters(panel, meters);
    lay_out_footer(panel, facts);
    ui_card_end();
    if (!panel->text_edit.was_laid_out)
        panel->text_edit.id = 0;
}

// Takes its card off the foot of `room`.
static void lay_out_time_card(Panel *panel, Box *room) {
    const float margin = ui_em(0.7f), height = time_bar_height(panel) + 2 * margin;
    const Box card = {room->x, room->y + room->height - height, room->width, height};
    room->height -= height + ui_em(0.5f);
    ui_card_begin("time", card, CARD_INTERACTIVE);
    lay_out_time_bar(panel, box_inset(card, margin, margin));
    ui_card_end();
}

static float font_pixels(const PanelFacts *facts) {
    const float fitting =
        fminf((float)facts->width / (PANEL_WIDTH + 2 * MARGIN), (float)facts->height / LEAST_WINDOW_HEIGHT);
    return fmaxf(fminf(FONT_PIXELS * facts->density, floorf(fitting)), LEAST_FONT_PIXELS);
}

// The Render page's message goes when the page is left, or turns to another look or kind of file. One that
// comes while it is closed waits to be read.
static void retire_outcome(Panel *panel, RenderSubject before) {
    const RenderSubject now = panel->render_subject;
    if (before.document && (now.document != before.document || now.kind != before.kind))
        panel->state->render.outcome.message[0] = '\0';
}

static void pass(Panel *panel, const PanelFacts *facts) {
    PlayerState *state = panel->state;
    const bool was_typing = panel->text_edit.id;
    ui_pass_begin(facts->width, facts->height, font_pixels(facts));
    const Box whole =
        box_inset((Box){0, 0, (float)facts->width, (float)facts->height}, ui_em(MARGIN), ui_em(MARGIN));
    Box room = whole;
    panel->tip.title[0] = '\0';
    const RenderSubject subject = panel->render_subject;
    if (state->shows_panel)
        panel->render_subject = (RenderSubject){0};
    state->palette.awaits_picture = false;
    if (state->shows_panel && panel->gallery.mode != GALLERY_CLOSED) {
        lay_out_gallery(panel, &room);
    } else if (state->shows_panel && explore_is_open(panel)) {
        lay_out_explore(panel, &room);
    } else if (state->shows_panel) {
        const Box card = box_cut_left(&room, ui_em(PANEL_WIDTH), ui_em(0.5f));
        const bool has_room = room.width >= ui_em(LEAST_TIME_BAR_ROOM);
        lay_out_panel(panel, card, !has_room, facts);
        if (has_room && time_bar_height(panel) > 0)
            lay_out_time_card(panel, &room);
    }
    if (panel->tip.title[0] && !state->shows_keys && room.width >= ui_em(LEAST_ROOM))
        lay_out_tip(&panel->tip, room);
    const Params view = document_view(player_state_document(state));
    if (state->shows_keys)
        lay_out_keys(&view, room.width >= ui_em(PANEL_WIDTH) ? room : whole);
    if (state->toast.is_hint && (state->shows_panel || state->shows_keys))
        state->toast = (Toast){0};
    if (state->toast.text[0])
        lay_out_toast(&state->toast, room.width >= ui_em(LEAST_ROOM) ? room : whole);
    ui_end();
    retire_outcome(panel, subject);
    thumbnails_end_pass(&panel->thumbnails);
    panel->is_keying &= ui_is_held();
    if ((!ui_is_held() && !remote_is_streaming(state->remote)) || (was_typing && !panel->text_edit.id))
        document_end_step(player_state_document(state));
}

static bool is_asking(const Panel *panel) {
    return panel->text_edit.id || panel->replaced[0] || ui_has_popup() || explore_is_open(panel);
}

// False if there was none.
static bool leave_search(Panel *panel) {
    const bool had_one = panel->search[0] || panel->is_searching;
    panel->search[0] = '\0';
    panel->is_searching = false;
    return had_one;
}

static void cancel(Panel *panel) {
    panel->text_edit.id = 0;
    panel->replaced[0] = '\0';
    panel->gallery.mode = GALLERY_CLOSED;
    variation_grid_clear(&panel->variations);
    ui_cancel();
}

// Each input gets passes of its own, so that none is lost or overtaken however slow the frames are.
bool panel_take(Panel *panel, const Input *input, const PanelFacts *facts) {
    const Key *key = key_find(input);
    if (!panel->state->shows_panel) {
        const bool lets_go = (input->kind == INPUT_KEY || input->kind == INPUT_BUTTON) && !input->is_down;
        if (input->kind == INPUT_MOVE || lets_go)
            ui_pass_feed(input);
        return false;
    }
    if (gallery_take(&panel->gallery, panel->state, input))
        return true;
    const bool is_busy = panel->text_edit.id || panel->replaced[0] || ui_is_held();
    if (key && (key->action == ACTION_PANEL || key->action == ACTION_LEAVE)) {
        const bool backs_out = key->action == ACTION_LEAVE && (is_asking(panel) || leave_search(panel));
        cancel(panel);
        return backs_out;
    }
    const bool searches =
        input->kind == INPUT_KEY && input->is_down && input->control && input->code == GLFW_KEY_F;
    panel->wants_search = searches && !is_asking(panel) && panel->gallery.mode == GALLERY_CLOSED;
    panel->shows_render &= !panel->wants_search;
    if (input->kind == INPUT_BUTTON)
        pass(panel, facts); // the panel may not have been laid out since it appeared
    ui_pass_feed(input);
    for (int i = input->kind == INPUT_MOVE ? 1 : SETTLING_PASSES; i > 0; i--)
        pass(panel, facts);
    return is_busy || searches;
}

bool panel_update(Panel *panel) {
    if (!panel->state->shows_panel)
        thumbnails_free(&panel->thumbnails);
    const bool has_catalog = gallery_update(&panel->gallery, panel->state);
    return thumbnails_update(&panel->thumbnails) || has_catalog;
}

bool panel_has_mouse(const Panel *panel) {
    return panel->state->shows_panel && ui_has_mouse();
}

bool panel_is_animated(const Panel *panel) {
    return meters_are_needed(panel) || time_view_is_needed(panel->state);
}

void panel_draw(Panel *panel, const PanelFacts *facts) {
    const PlayerState *state = panel->state;
    if (!state->shows_panel && !state->shows_keys && !state->toast.text[0]) {
        widget_map_begin_pass(0, 0);
        widget_map_write();
        return;
    }
    pass(panel, facts); // scroll bars follow the layout one pass late
    pass(panel, facts);
    card_cache_draw(&panel->card_cache, &(Texture){.width = facts->width, .height = facts->height},
                    facts->has_own_window);
    widget_map_write();
}
