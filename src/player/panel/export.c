// The line that exports a terrain or a tile's maps, and then shows how far that has come, and the lines of
// its settings.
#include "player/panel/parts.h"

#include "output/material/material_export.h"

#include <stdio.h>
#include <stdlib.h>

#define EXPORT_LABEL_WIDTH 3.8f

static void lay_out_size(Panel *panel, Box box, bool is_material, int *size) {
    static const char *const LAND_SIZES[] = {"own size", "129", "257", "513", "1025", "2049", "4097", NULL};
    static const char *const MAP_SIZES[] = {"usual size", "256", "512", "1024", "2048", "4096", "8192", NULL};
    const char *const *sizes = is_material ? MAP_SIZES : LAND_SIZES;
    explain(panel, box, "Size",
            is_material ? "Pixels a side. The usual size is 1024."
                        : "Samples a side. A game engine gets the nearest number that it takes.");
    ParamValue value = {.count = 1};
    for (int i = 0; sizes[i]; i++)
        if (strtol(sizes[i], NULL, 10) == *size)
            value.numbers[0] = i;
    if (choice_field(panel, box, &(ParamRow){.type = PARAM_CHOICE, .choices = sizes}, &value, -1))
        *size = (int)strtol(sizes[(int)value.numbers[0]], NULL, 10);
}

static void lay_out_layer(Panel *panel, Box box, bool is_material, ExportSettings *settings) {
    const char *names[LAYER_COUNT + MATERIAL_LAYER_COUNT] = {0};
    for (int i = 0; i < (is_material ? MATERIAL_LAYER_COUNT : LAYER_COUNT); i++)
        names[i] = is_material ? MATERIAL_LAYERS[i].name : layer_name((Layer)i);
    explain(panel, box, "Layer",
            "What the .png shows. A game engine's folder gets every layer that there is.");
    ParamValue value = {1, .numbers = {is_material ? settings->material_layer : (int)settings->layer}};
    if (!choice_field(panel, box, &(ParamRow){.type = PARAM_CHOICE, .choices = names}, &value, -1))
        return;
    if (is_material)
        settings->material_layer = (int)value.numbers[0];
    else
        settings->layer = (Layer)value.numbers[0];
}

// Takes it off the left of `box`.
static void draw_label(Box *box, const char *label) {
    ui_text(box_cut_left(box, ui_em(EXPORT_LABEL_WIDTH), 0), label, (TextStyle){.color = INK_LABEL});
}

// Opens a scope, which the caller ends, and returns the room for the field.
static Box begin_setting(Box box, const char *label) {
    draw_label(&box, label);
    ui_scope_begin((int)ui_id(label));
    return box;
}

static void lay_out_settings(Panel *panel, bool is_material) {
    ExportSettings *settings = &panel->state->export_settings;
    const Box line = ui_line(ui_em(LINE_HEIGHT));
    lay_out_size(panel, begin_setting(box_column(line, 0, 2, ui_em(MARGIN)), "Size"), is_material,
                 is_material ? &settings->material_size : &settings->size);
    ui_scope_end();
    lay_out_layer(panel, begin_setting(box_column(line, 1, 2, ui_em(MARGIN)), "Layer"), is_material,
                  settings);
    ui_scope_end();
    if (panel->shows_render) // which has the same field
        return;
    folder_field(panel, begin_setting(ui_line(ui_em(LINE_HEIGHT)), "Folder"));
    ui_scope_end();
}

void lay_out_export(Panel *panel, Box line) {
    PlayerState *state = panel->state;
    const bool is_material = material_is_offered(&player_state_document(state)->live);
    lay_out_settings(panel, is_material);
    explain(panel, line, "Export",
            is_material ? "Writes this tile as a material: a folder of maps for a game engine, or one map."
                        : "Writes this land as a folder for a game engine, the whole scene for "
                          "Blender, or a map of one layer.");
    draw_label(&line, "Export");
    if (job_is_running(&state->export_job.process)) {
        char label[16];
        snprintf(label, sizeof label, "%d %%", state->export_job.process.percent);
        draw_progress(line, state->export_job.process.percent, label);
        return;
    }
    for (int i = 0; i < EXPORT_JOB_KIND_COUNT; i++) {
        const ExportJobKind *kind = &EXPORT_JOB_KINDS[i];
        const bool is_mesh = !kind->engine && !kind->is_map;
        if (button(box_column(line, i, EXPORT_JOB_KIND_COUNT, ui_em(GAP)), kind->label,
                   is_material && is_mesh ? BUTTON_DISABLED : BUTTON_PLAIN))
            player_state_export(state, kind);
    }
}
