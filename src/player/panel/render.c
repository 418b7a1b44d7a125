// The page that makes a picture, a loop or a music video of the look, or makes it the wallpaper or a web
// page.
#include "player/panel/parts.h"

#include "base/basics.h"
#include "base/number.h"
#include "base/path.h"
#include "player/edit/render_command.h"

#include <GLFW/glfw3.h>
#include <stdio.h>

#define BUTTON_HEIGHT 2.1f
#define LABEL_WIDTH 4.6f
#define MOST_NOTE_HEIGHT 9.0f

typedef struct {
    const char *label;
    int width, height;
} Size;

static const Size SIZES[] = {
    {"HD, 720p", 1280, 720},    {"Full HD, 1080p", 1920, 1080},
    {"QHD, 1440p", 2560, 1440}, {"4K", 3840, 2160},
    {"8K", 7680, 4320},         {"Square", 1080, 1080},
    {"Portrait", 1080, 1920},   {"Small, 360p", 640, 360},
};

static const struct {
    const char *label, *command, *help;
} KINDS[RENDER_KIND_COUNT] = {
    {"Picture", "Render the picture",
     "The moment that is showing. A PNG carries the look: drop it here to get that back."},
    {"Loop", "Render the loop",
     "A silent video whose end runs into its start. It begins with the moment that is showing."},
    {"Clip", "Render the clip",
     "A video that goes on from the moment that is showing, with the look's sound if it has any."},
    {"Music video", "Render the music video",
     "The whole song, with its sound. Any look moves to it, and those under music in the gallery are made "
     "for it."},
};

// Opens a scope, which the caller ends, and returns the room for the controls.
static Box begin_setting(Panel *panel, const char *label, const char *help) {
    Box line = ui_line(ui_em(LINE_HEIGHT));
    ui_scope_begin((int)ui_id(label));
    ui_scope_name(label);
    panel->key = label;
    explain(panel, line, label, help);
    ui_text(box_cut_left(&line, ui_em(LABEL_WIDTH), ui_em(GAP)), label, (TextStyle){.color = INK_LABEL});
    return line;
}

// The one of the buttons that is clicked, or else `chosen`.
static int segments(Box box, const char *const *labels, int count, int chosen) {
    int clicked = chosen;
    for (int i = 0; i < count; i++)
        if (button(box_column(box, i, count, ui_em(GAP)), labels[i],
                   i == chosen ? BUTTON_CHOSEN : BUTTON_PLAIN))
            clicked = i;
    return clicked;
}

void lay_out_note(const char *text, unsigned color, unsigned wash) {
    const float margin = ui_em(wash ? 0.6f : 0.2f);
    const float height = ui_measure(text, ui_line_width() - 2 * margin).height;
    const Box box = ui_line(fminf(height, ui_em(MOST_NOTE_HEIGHT)) + 2 * margin);
    if (wash)
        ui_fill(box, wash, ui_em(ROUNDING));
    ui_paragraph(box_inset(box, margin, margin), text, color);
}

static void lay_out_kind(RenderSettings *settings) {
    const char *labels[RENDER_KIND_COUNT];
    for (int i = 0; i < RENDER_KIND_COUNT; i++)
        labels[i] = KINDS[i].label;
    settings->kind =
        (RenderKind)segments(ui_line(ui_em(BUTTON_HEIGHT)), labels, RENDER_KIND_COUNT, (int)settings->kind);
    lay_out_note(KINDS[settings->kind].help, INK_FAINT, 0);
}

static void lay_out_song(Panel *panel) {
    PlayerState *state = panel->state;
    const Params *live = &player_state_document(state)->live;
    const Param *param = &live->items[params_index(live, KEY(audio, file))];
    const Box box =
        begin_setting(panel, "Song", "Any file that ffmpeg can read. It can also be dropped on the window.");
    ParamValue value = {0};
    snprintf(value.path, sizeof value.path, "%.*s", (int)sizeof value.path - 1, player_state_song(state));
    const ParamValue before = value;
    panel->key = param->key;
    if (path_field(panel, box, param->row, &value) && value.path[0] && !value_equal(&value, &before))
        player_state_drop_sound(state, value.path);
    ui_scope_end();
}

static void lay_out_size(Panel *panel, RenderSettings *settings, const RenderSettings *filled, Size window) {
    enum { WINDOW = COUNT_OF(SIZES), CUSTOM };
    Box box =
        begin_setting(panel, "Size", "In pixels. Click a number to type another; a video needs even ones.");
    const char *labels[CUSTOM + 2] = {0};
    ParamValue choice = {1, .numbers = {CUSTOM}};
    for (int i = WINDOW; i >= 0; i--) {
        const Size size = i == WINDOW ? window : SIZES[i];
        labels[i] = size.label;
        if (size.width == filled->width && size.height == filled->height)
            choice.numbers[0] = i;
    }
    labels[CUSTOM] = choice.numbers[0] == CUSTOM ? "Custom" : NULL;
    const ParamRow sides = {.type = PARAM_INTEGER, .count = 2, .hard = {1, 65536}, .slider = {16, 7680}};
    ParamValue value = {2, .numbers = {filled->width, filled->height}};
    const Box numbers = box_cut_right(&box, ui_em(9), ui_em(GAP));
    bool changed = number_field(panel, box_column(numbers, 0, 2, ui_em(GAP)), &sides, &value, 0);
    changed |= number_field(panel, box_column(numbers, 1, 2, ui_em(GAP)), &sides, &value, 1);
    Size size = {"", (int)value.numbers[0], (int)value.numbers[1]};
    if (choice_field(panel, box, &(ParamRow){.type = PARAM_CHOICE, .choices = labels}, &choice, -1) &&
        choice.numbers[0] != CUSTOM) {
        size = choice.numbers[0] == WINDOW ? window : SIZES[(int)choice.numbers[0]];
        changed = true;
    }
    if (changed) {
        settings->width = size.width;
        settings->height = size.height;
    }
    ui_scope_end();
}

static void lay_out_format(Panel *panel, RenderSettings *settings) {
    const bool is_picture = settings->kind == RENDER_PICTURE;
    const Box box =
        begin_setting(panel, "Format",
                      is_picture ? "PNG keeps every pixel, JPEG is small, and EXR holds linear light."
                                 : "MP4 plays everywhere. WebM is for the web, ProRes for editing and HAP "
                                   "for VJ programs, and these three keep transparency.");
    const char *labels[MOST_RENDER_FORMATS];
    int count = 0;
    for (const RenderFormat *format = render_formats(settings->kind); format->label; format++)
        labels[count++] = format->label;
    int *format = is_picture ? &settings->picture_format : &settings->video_format;
    *format = segments(box, labels, count, *format);
    ui_scope_end();
}

static void lay_out_seconds(Panel *panel, RenderSettings *settings, const RenderSettings *filled) {
    const Box box = begin_setting(panel, "Seconds", "How long the video is. Drag, or click to type.");
    ParamValue value = {1, .numbers = {filled->seconds}};
    if (number_field(panel, box, &(ParamRow){.hard = {0.01, 86400}, .slider = {1, 60}}, &value, 0))
        settings->seconds = value.numbers[0];
    ui_scope_end();
}

static void lay_out_frame_rate(Panel *panel, RenderSettings *settings, const RenderSettings *filled) {
    static const int RATES[] = {24, 25, 30, 50, 60};
    const Box box = begin_setting(panel, "Frames", "A second. A GIF has at most 50.");
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        char label[16];
        snprintf(label, sizeof label, "%d fps", RATES[i]);
        if (button(box_column(box, i, COUNT_OF(RATES), ui_em(GAP)), label,
                   RATES[i] == filled->fps ? BUTTON_CHOSEN : BUTTON_PLAIN))
            settings->fps = RATES[i];
    }
    ui_scope_end();
}

static void lay_out_settings(Panel *panel, Size window) {
    PlayerState *state = panel->state;
    RenderSettings *settings = &state->render.settings;
    lay_out_kind(settings);
    const RenderSettings filled = render_settings_filled(settings, &player_state_document(state)->live);
    if (filled.kind == RENDER_MUSIC_VIDEO)
        lay_out_song(panel);
    if (filled.kind == RENDER_LOOP || filled.kind == RENDER_CLIP)
        lay_out_seconds(panel, settings, &filled);
    lay_out_size(panel, settings, &filled, window);
    lay_out_format(panel, settings);
    if (filled.kind != RENDER_PICTURE)
        lay_out_frame_rate(panel, settings, &filled);
    const Box quality =
        begin_setting(panel, "Quality",
                      "Best averages four samples a pixel and compresses less. It takes about four "
                      "times as long, and is worth it for fine lines and grain.");
    settings->is_best = segments(quality, PARAM_WORDS("Normal", "Best"), 2, settings->is_best);
    ui_scope_end();
    folder_field(panel,
                 begin_setting(panel, "Folder", "Where the file goes, under a name that is not taken."));
    ui_scope_end();
    panel->key = "";
}

static void lay_out_progress(Panel *panel, Box line) {
    RenderJob *job = &panel->state->render.job;
    if (button(box_cut_right(&line, ui_em(5.5f), ui_em(GAP)), "Cancel",
               job->is_canceled ? BUTTON_DISABLED : BUTTON_PLAIN))
        render_job_cancel(job);
    char label[80];
    if (job->seconds_left > 0)
        snprintf(label, sizeof label, "%d %%, %s left", job->process.percent,
                 duration_text(job->seconds_left).words);
    else
        snprintf(label, sizeof label, "%d %%", job->process.percent);
    draw_progress(line, job->process.percent, job->process.percent ? label : "Starting");
    char note[PATH_MAX];
    snprintf(note, sizeof note, "Writing %.300s. You can go on playing.", path_name(job->path));
    lay_out_note(note, INK_FAINT, 0);
}

static void copy_command(PlayerState *state, const RenderPlan *plan) {
    Text command = {0};
    Error error;
    if (render_command(plan, &player_state_document(state)->preset, &command, &error)) {
        glfwSetClipboardString(NULL, text_string(&command));
        player_state_announce(state, "Copied the command: paste it into a terminal");
    } else {
        player_state_complain(state, &error);
    }
    text_free(&command);
}

static void lay_out_start(Panel *panel, Box line) {
    PlayerState *state = panel->state;
    const RenderKind kind = state->render.settings.kind;
    RenderPlan plan = {0};
    Error refusal;
    const bool is_ready = player_state_plan_render(state, &plan, &refusal);
    const Box copy = box_cut_right(&line, ui_em(8.6f), ui_em(GAP));
    explain(panel, copy, "Copy command",
            "A line for a terminal or a script that writes the same file, with your unsaved edits.");
    if (button(copy, "Copy command", is_ready ? BUTTON_PLAIN : BUTTON_DISABLED))
        copy_command(state, &plan);
    if (is_ready)
        explain(panel, line, "Writes", plan.path);
    if (button(line, KINDS[kind].command, is_ready ? BUTTON_ACCENT : BUTTON_DISABLED))
        player_state_render(state);
    const char *note = !is_ready             ? refusal.message
                       : kind == RENDER_LOOP ? render_loop_flaw(&plan.look)
                                             : NULL;
    if (note)
        lay_out_note(note, INK_ACCENT, 0);
    render_plan_free(&plan);
}

static void lay_out_web_page(Panel *panel, Box box) {
    explain(
        panel, box, "Export a web page",
        "Writes one HTML file that draws this look live in a browser, at any size. For patterns and images. "
        "To put it behind your own page, save the look and run:\nnoisescape export LOOK -o background.js");
    if (button(box, "Export a web page", BUTTON_PLAIN))
        player_state_export_page(panel->state);
}

static void lay_out_wallpaper(Panel *panel, Box line) {
    if (wallpaper_is_running() &&
        button(box_cut_right(&line, ui_em(8.2f), ui_em(GAP)), "Stop wallpaper", BUTTON_PLAIN))
        player_state_stop_wallpaper(panel->state);
    explain(
        panel, line, "Use as wallpaper",
        "Plays this look, moving, behind your windows until you log out. It needs X11: on Wayland, render a "
        "picture or a loop.");
    if (button(line, "Use as wallpaper", BUTTON_PLAIN))
        player_state_set_wallpaper(panel->state);
}

void lay_out_render_page(Panel *panel, int width, int height) {
    const PlayerRender *render = &panel->state->render;
    Box title = ui_line(ui_em(BUTTON_HEIGHT));
    if (button(box_inset(box_cut_right(&title, ui_em(4.4f), 0), 0, ui_em(GAP)), "Back", BUTTON_PLAIN))
        panel->shows_render = false;
    ui_text(title, "Render", (TextStyle){INK_TEXT, .font = FONT_TITLE});
    lay_out_settings(panel, (Size){"This window", width & ~1, height & ~1});
    panel->render_subject = (RenderSubject){player_state_document(panel->state), render->settings.kind};
    ui_line(ui_em(GAP));
    (job_is_running(&render->job.process) ? lay_out_progress : lay_out_start)(panel,
                                                                              ui_line(ui_em(BUTTON_HEIGHT)));
    if (render->outcome.message[0])
        lay_out_note(render->outcome.message, render->has_failed ? INK_ERROR : INK_TEXT,
                     render->has_failed ? INK_ERROR_WASH : INK_FIELD);
    ui_line(ui_em(GAP));
    Box line = ui_line(ui_em(BUTTON_HEIGHT));
    lay_out_web_page(panel, box_cut_right(&line, ui_em(9.4f), ui_em(GAP)));
    lay_out_wallpaper(panel, line);
}

// While a render runs, the button is its progress bar too.
void lay_out_render_button(Panel *panel, Box box) {
    const RenderJob *job = &panel->state->render.job;
    explain(panel, box, "Render",
            "Makes a picture, a loop, a music video, a web page or the wallpaper of this look.");
    panel->shows_render ^= button(box, "Render", panel->shows_render ? BUTTON_CHOSEN : BUTTON_PLAIN);
    const float thickness = ui_em(0.18f);
    if (job_is_running(&job->process))
        ui_fill((Box){box.x, box.y + box.height - thickness,
                      fmaxf(box.width * (float)job->process.percent / 100, thickness), thickness},
                INK_ACCENT, thickness / 2);
}
