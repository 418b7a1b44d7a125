#include "player/edit/render_plan.h"

#include "base/number.h"
#include "base/path.h"
#include "compose/finish_params.h"
#include "engine/clock.h"
#include "params/condition.h"
#include "params/layers.h"
#include "scenes/scene_list.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_WIDTH = 1920, USUAL_HEIGHT = 1080, USUAL_FPS = 30, USUAL_GIF_FPS = 25, USUAL_SECONDS = 10 };

static const RenderFormat PICTURE_FORMATS[MOST_RENDER_FORMATS + 1] = {
    {"PNG", ".png", .has_alpha = true},
    {"JPEG", ".jpg", .best_quality = "100"},
    {"EXR", ".exr", .has_alpha = true},
};

static const RenderFormat VIDEO_FORMATS[MOST_RENDER_FORMATS + 1] = {
    {"MP4", ".mp4", .best_quality = "85", .has_sound = true},
    {"WebM", ".webm", .best_quality = "85", .has_alpha = true, .has_sound = true},
    {"GIF", .extension = ".gif"},
    {"ProRes", ".mov", "prores", .has_alpha = true, .has_sound = true},
    {"HAP", ".mov", "hap", .has_alpha = true, .has_sound = true},
};

const RenderFormat *render_formats(RenderKind kind) {
    return kind == RENDER_PICTURE ? PICTURE_FORMATS : VIDEO_FORMATS;
}

const RenderFormat *render_format(const RenderSettings *settings) {
    return render_formats(settings->kind) +
           (settings->kind == RENDER_PICTURE ? settings->picture_format : settings->video_format);
}

RenderSettings render_settings_filled(const RenderSettings *settings, const Params *look) {
    RenderSettings filled = *settings;
    const double loop = settings->kind == RENDER_LOOP ? params_number(look, KEY(time, loop)) : 0;
    const bool is_gif = strcmp(render_format(settings)->extension, ".gif") == 0;
    filled.width = filled.width ? filled.width : USUAL_WIDTH;
    filled.height = filled.height ? filled.height : USUAL_HEIGHT;
    filled.fps = filled.fps ? filled.fps : is_gif ? USUAL_GIF_FPS : USUAL_FPS;
    filled.seconds = filled.seconds > 0 ? filled.seconds : loop > 0 ? loop : USUAL_SECONDS;
    return filled;
}

static void add_option(RenderPlan *plan, const char *name, const char *value) {
    text_add_bytes(&plan->options, name, strlen(name) + 1);
    text_add_bytes(&plan->options, value, strlen(value) + 1);
}

static bool set_song(Params *look, const char *song, Error *error) {
    ParamValue value = {0};
    snprintf(value.path, sizeof value.path, "%s", song); // it has been such a value
    return params_set(look, params_index(look, KEY(audio, file)), &value, error);
}

// The loop starts with the picture at `seconds`. A look that had none blends, since a lattice loop is another
// picture than the one that was chosen.
static bool close_loop(Params *look, double length, double seconds, Error *error) {
    const bool had_loop = params_number(look, KEY(time, loop)) > 0;
    bool ok = clock_rebase(look, seconds, error);
    for (int layer = 0; ok && !had_loop && layer < layers_end(look); layer++) {
        Params view = params_layer(look, layer);
        ok = !layer_is_used(look, layer) ||
             (params_set_number(&view, KEY(time, phase), 0, error) &&
              (!params_belongs(look, params_index(&view, KEY(time, loop_mode))) ||
               params_set_text(&view, params_index(&view, KEY(time, loop_mode)), span_of("blend"), error)));
    }
    return ok && params_set_number(look, KEY(time, loop), length, error) && set_song(look, "", error);
}

// `start` comes as the moment that is showing, and becomes the second of the first frame.
static bool prepare_look(Params *look, const RenderSettings *settings, const char *song, double *start,
                         Error *error) {
    const double moment = *start;
    if (settings->kind == RENDER_LOOP) {
        *start = 0;
        return close_loop(look, settings->seconds, moment, error);
    }
    if (settings->kind != RENDER_MUSIC_VIDEO)
        return true;
    *start = -params_number(look, KEY(audio, start));
    return (song[0] || FAIL(error, "A music video needs a song: choose one, or drop it on the window.")) &&
           set_song(look, song, error);
}

static bool check_format(const RenderSettings *settings, const Params *look, Error *error) {
    const RenderFormat *format = render_format(settings);
    if (background_is_transparent(look) && !format->has_alpha)
        return FAIL(error, "The background is transparent, and %s has no alpha: choose %s.", format->label,
                    settings->kind == RENDER_PICTURE ? "PNG or EXR" : "WebM, ProRes or HAP");
    return settings->kind != RENDER_MUSIC_VIDEO || format->has_sound ||
           FAIL(error, "%s holds no sound: choose another format.", format->label);
}

// A % in a picture's name could be read as the counter of a sequence.
static bool pick_path(char *path, const RenderSettings *settings, const char *name, const char *folder,
                      Error *error) {
    static const char *const SUFFIXES[RENDER_KIND_COUNT] = {"", "-loop", "-clip", "-music"};
    char place[PATH_MAX], stem[PATH_MAX], normal[PATH_MAX];
    if (!path_absolute(place, folder[0] ? folder : ".", "", error) ||
        !path_format(stem, error, "%s/%.200s%s", place, name, SUFFIXES[settings->kind]))
        return false;
    for (char *sign = stem + strlen(place); (sign = strchr(sign, '%'));)
        *sign = '_';
    path_normalize(normal, stem);
    return path_unused(path, normal, render_format(settings)->extension, error);
}

bool render_plan(RenderPlan *plan, const RenderSettings *settings, const Document *document, const char *song,
                 const char *folder, Error *error) {
    const RenderSettings filled = render_settings_filled(settings, &document->live);
    const RenderFormat *format = render_format(&filled);
    double start = round(1000 * document->seconds) / 1000; // short, for the command
    if (!params_copy(&plan->look, &document->live, error) || !check_format(&filled, &plan->look, error) ||
        !prepare_look(&plan->look, &filled, song, &start, error) ||
        !pick_path(plan->path, &filled, document->preset.name, folder, error))
        return false;
    char size[32];
    snprintf(size, sizeof size, "%dx%d", filled.width, filled.height);
    add_option(plan, "--size", size);
    if (start != 0)
        add_option(plan, "--time", number_text(start).digits);
    if (filled.kind == RENDER_CLIP)
        add_option(plan, "--duration", number_text(filled.seconds).digits);
    if (filled.kind != RENDER_PICTURE)
        add_option(plan, "--fps", number_text(filled.fps).digits);
    if (format->codec)
        add_option(plan, "--codec", format->codec);
    if (filled.is_best)
        add_option(plan, "--samples", "4");
    if (filled.is_best && format->best_quality)
        add_option(plan, "--quality", format->best_quality);
    add_option(plan, "-o", plan->path);
    return text_ok(&plan->options, error);
}

void render_plan_free(RenderPlan *plan) {
    params_free(&plan->look);
    text_free(&plan->options);
}

const char *render_loop_flaw(const Params *look) {
    for (int layer = 0; layer < layers_end(look); layer++) {
        const Params view = params_layer(look, layer);
        const char *scene =
            layer_is_shown(look, layer) ? params_word(look, params_index(&view, KEY(, scene))) : "";
        if (strcmp(scene, "shader") == 0)
            return "A shader does not repeat by itself, so this loop may jump at its end.";
        if (strcmp(scene, "terrain") == 0 || strcmp(scene, "band") == 0)
            return "A moving camera or a walk does not close by itself, so this loop may jump at its end.";
    }
    if (params_value(look, KEY(effect, file))->path[0])
        return "An effect does not repeat by itself, so this loop may jump at its end.";
    return tracks_exist(look) ? "Keyframes run once: end each list at the loop's length, on its first value."
                              : NULL;
}
