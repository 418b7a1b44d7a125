// The top of the panel: the preset, the ways to another, and saving.
#include "player/panel/parts.h"

#include "base/path.h"
#include "output/material/material_export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BUTTON_HEIGHT 1.8f

// A preset comes as it is saved, without its unsaved edits.
static void lay_out_add_layer(Panel *panel, Box box) {
    const bool has_room = layers_end(&player_state_document(panel->state)->live) < MOST_LAYERS;
    explain(panel, box, "Add a layer",
            has_room ? "Lays a preset over this look. For an image layer, drop a picture on the window."
                     : "The look has as many layers as it can hold: remove one first.");
    if (button(box, "+ Layer", has_room ? BUTTON_PLAIN : BUTTON_DISABLED))
        open_gallery(panel, GALLERY_OF_LAYERS);
}

static void lay_out_title(Panel *panel) {
    PlayerState *state = panel->state;
    Box line = ui_line(ui_em(2.3f));
    if (arrow_button(box_cut_right(&line, line.height, ui_em(GAP)), POINT_RIGHT))
        player_state_act(state, ACTION_NEXT);
    if (arrow_button(box_cut_right(&line, line.height, ui_em(GAP)), POINT_LEFT))
        player_state_act(state, ACTION_PREVIOUS);
    lay_out_add_layer(panel, box_cut_right(&line, ui_em(4.8f), ui_em(GAP)));

    const Document *document = player_state_document(state);
    const Touch touch = ui_touch("title", line);
    draw_field(line, touch.hovered);
    explain(panel, line, "Presets",
            document->preset.path[0] ? document->preset.path : "This one is built in.");
    Box rest = box_inset(line, ui_em(0.6f), 0);
    draw_chevron(box_cut_right(&rest, ui_em(1), ui_em(GAP)), POINT_DOWN, INK_LABEL);
    if (document_is_edited(document))
        ui_text(box_cut_right(&rest, ui_em(3), 0), "edited", (TextStyle){INK_ACCENT, FONT_SMALL, 0.5f});
    ui_text(rest, document->preset.name, (TextStyle){INK_TEXT, .font = FONT_TITLE});
    if (touch.released)
        open_gallery(panel, GALLERY_OF_LOOKS);
}

static void lay_out_credit(Panel *panel) {
    const PresetCredit credit = preset_credit(&player_state_document(panel->state)->live);
    if (!credit.text[0])
        return;
    const Box line = ui_line(ui_em(1.4f));
    explain(panel, line, "Title and author", credit.text);
    ui_text(box_inset(line, ui_em(0.6f), 0), credit.text, (TextStyle){INK_LABEL, .font = FONT_SMALL});
}

// A name goes to the user's folder, and anything with a slash is a path.
static bool path_for(char *path, const char *typed, Error *error) {
    const Span text = span_trim(span_of(typed));
    char name[PATH_MAX];
    if (!path_format(name, error, "%.*s", (int)span_length(text), text.start))
        return false;
    if (ends_with(name, ".ini"))
        name[strlen(name) - strlen(".ini")] = '\0';
    if (!strchr(name, '/'))
        return preset_user_path(path, name, error);
    if (!path_name(name)[0])
        return FAIL(error, "'%.200s' is a folder: add a name after the slash", name);
    const char *home = getenv("HOME"); // no shell has been there to expand a tilde
    if (home && starts_with(name, "~/"))
        return path_format(path, error, "%s%s.ini", home, name + 1);
    return path_format(path, error, "%s.ini", name);
}

static void save_under_name(Panel *panel) {
    char path[PATH_MAX];
    Error error;
    if (!path_for(path, panel->text_edit.text, &error))
        player_state_complain(panel->state, &error);
    else if (open_presets_would_replace(&panel->state->presets, path))
        memcpy(panel->replaced, path, sizeof path);
    else
        player_state_save_as(panel->state, path);
}

// The question ends when its field loses the focus, so the buttons act on the press that takes it away.
static void ask_name(Panel *panel, Box line) {
    button(box_cut_right(&line, ui_em(4.4f), ui_em(GAP)), "Cancel", BUTTON_PLAIN);
    const Box save = box_cut_right(&line, ui_em(4.4f), ui_em(GAP));
    const Touch touch = ui_touch("confirm", save);
    draw_button(save, "Save", BUTTON_ACCENT, touch.hovered);
    ui_text(box_cut_left(&line, ui_em(3.2f), 0), "Name", (TextStyle){.color = INK_LABEL});
    if (text_edit_field(panel, line) == TYPING_ENTERED || touch.pressed)
        save_under_name(panel);
}

static void ask_to_replace(Panel *panel, Box line) {
    const bool keeps = button(box_cut_right(&line, ui_em(4.4f), ui_em(GAP)), "Cancel", BUTTON_PLAIN);
    const bool replaces = button(box_cut_right(&line, ui_em(4.4f), ui_em(GAP)), "Replace", BUTTON_ACCENT);
    char question[PRESET_NAME_SIZE];
    snprintf(question, sizeof question, "Replace %.200s?", path_name(panel->replaced));
    ui_text(line, question, (TextStyle){.color = INK_ACCENT});
    if (replaces)
        player_state_save_as(panel->state, panel->replaced);
    if (replaces || keeps)
        panel->replaced[0] = '\0';
}

static void command(Panel *panel, Box box, const char *label, ButtonLook look, Action action,
                    const char *help) {
    explain(panel, box, label, help);
    if (button(box, label, look))
        player_state_act(panel->state, action);
}

static void lay_out_commands(Panel *panel, Box line) {
    const Document *document = player_state_document(panel->state);
    command(panel, box_column(line, 1, 6, ui_em(GAP)), "Save", BUTTON_PLAIN, ACTION_SAVE,
            "Ctrl+S. Writes this look and this moment to the preset's file. A built-in goes to your own "
            "folder, and a surprise becomes a new preset.");
    command(panel, box_column(line, 4, 6, ui_em(GAP)), "Undo",
            player_state_can_undo(panel->state) ? BUTTON_PLAIN : BUTTON_DISABLED, ACTION_UNDO, "Ctrl+Z");
    command(panel, box_column(line, 5, 6, ui_em(GAP)), "Redo",
            player_state_can_redo(panel->state) ? BUTTON_PLAIN : BUTTON_DISABLED, ACTION_REDO, "Ctrl+Y");

    const Box open = box_column(line, 0, 6, ui_em(GAP));
    explain(panel, open, "Open",
            "Chooses a preset, a shader, a picture, a song or a model, as if it were dropped here.");
    if (button(open, "Open", BUTTON_PLAIN))
        player_state_choose(panel->state, CHOOSE_PRESET, NULL);

    const Box share = box_column(line, 3, 6, ui_em(GAP));
    explain(
        panel, share, "Share",
        "Copies this look, with every file that it names, into a new folder that works on another machine.");
    if (button(share, "Share",
               job_is_running(&panel->state->export_job.process) ? BUTTON_DISABLED : BUTTON_PLAIN))
        player_state_export(panel->state, &SHARE_JOB_KIND);

    const Box save_as = box_column(line, 2, 6, ui_em(GAP));
    explain(panel, save_as, "Save as", "Asks for a name in your own folder, or a path.");
    if (button(save_as, "Save as", BUTTON_PLAIN))
        text_edit_start(panel, document_is_surprise(document) ? "surprise" : document->preset.name);
}

static void lay_out_gallery_button(Panel *panel, Box box) {
    explain(panel, box, "Gallery", "Shows every preset as a picture.");
    if (button(box, "Gallery", BUTTON_PLAIN))
        open_gallery(panel, GALLERY_OF_LOOKS);
}

static void lay_out_explore_button(Panel *panel, Box box) {
    explain(panel, box, "Explore", "Shows variations of this look.");
    if (button(box, "Explore", BUTTON_PLAIN))
        explore_anew(panel);
}

// In the order of the work: find a look, vary it, and take it away.
static void lay_out_steps(Panel *panel) {
    const Box line = ui_line(ui_em(2.1f));
    const float gap = ui_em(GAP);
    lay_out_gallery_button(panel, box_column(line, 0, 4, gap));
    command(panel, box_column(line, 1, 4, gap), "Surprise me", BUTTON_ACCENT, ACTION_SURPRISE,
            "Invents a look for the selected layer. Undo brings this one back.");
    lay_out_explore_button(panel, box_column(line, 2, 4, gap));
    lay_out_render_button(panel, box_column(line, 3, 4, gap));
}

void lay_out_header(Panel *panel) {
    lay_out_title(panel);
    lay_out_credit(panel);
    lay_out_steps(panel);
    const Box line = ui_line(ui_em(BUTTON_HEIGHT));
    if (panel->replaced[0])
        ask_to_replace(panel, line);
    else if (text_edit_is_here(panel))
        ask_name(panel, line);
    else
        lay_out_commands(panel, line);
    const Params *live = &player_state_document(panel->state)->live;
    if (params_belongs(live, params_index(live, KEY(terrain, form))) ||
        (material_is_offered(live) && params_choice(live, KEY(pattern, tile))))
        lay_out_export(panel, ui_line(ui_em(BUTTON_HEIGHT)));
}
