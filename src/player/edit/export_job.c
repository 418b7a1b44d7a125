#include "player/edit/export_job.h"

#include "base/path.h"
#include "engine/clock.h"
#include "engine/picture_preset.h"
#include "output/land/export.h"
#include "output/material/material_export.h"
#include "params/preset_text.h"

#include <stdio.h>

const ExportJobKind EXPORT_JOB_KINDS[] = {
    {"Unity", "", .engine = "unity"}, {"Unreal", "", .engine = "unreal"}, {"Godot", "", .engine = "godot"},
    {".glb", .extension = ".glb"},    {".png", ".png", .is_map = true},
};

const ExportJobKind SHARE_JOB_KIND = {"Share", "", .is_share = true};

bool export_pick_path(char *path, const char *folder, const char *name, const char *suffix,
                      const char *extension, Error *error) {
    char place[PATH_MAX], stem[PATH_MAX], normal[PATH_MAX];
    if (!path_absolute(place, folder[0] ? folder : ".", "", error) ||
        !path_format(stem, error, "%s/%.200s%s%s", place, name, suffix ? "-" : "", suffix ? suffix : ""))
        return false;
    path_normalize(normal, stem);
    return path_make_folders(normal, error) && path_unused(path, normal, extension, error);
}

static bool write_with_comments(const Preset *preset, const Params *params, double seconds, Text *text,
                                Error *error) {
    Params moment = {0};
    text_add(text, text_string(&preset->text));
    const bool ok = params_copy(&moment, params, error) && clock_rebase(&moment, seconds, error) &&
                    preset_text_update(text, STANDARD_INPUT_PATH, &moment, error);
    params_free(&moment);
    return ok;
}

bool export_job_start(ExportJob *job, const ExportJobKind *kind, const ExportSettings *settings,
                      const Preset *preset, const Params *params, double seconds, Error *error) {
    const bool is_material = material_is_offered(params);
    const char *layer =
                   is_material ? MATERIAL_LAYERS[settings->material_layer].name : layer_name(settings->layer),
               *choice = kind->is_map ? layer : kind->engine;
    const int side = is_material      ? settings->material_size
                     : settings->size ? export_nearest_size(kind->engine, settings->size)
                                      : 0;
    *job = (ExportJob){.is_share = kind->is_share};
    enum { FIXED_ARGUMENTS = 5, MOST_OPTIONS = 3 };
    const char *arguments[FIXED_ARGUMENTS + 2 * MOST_OPTIONS + 1] = {
        OWN_PROGRAM_PATH, kind->is_share ? "share" : "export", STANDARD_INPUT_PATH, "-o", job->path};
    const char **next = arguments + FIXED_ARGUMENTS;
    if (!kind->is_share) {
        *next++ = "--progress";
        *next++ = CHILD_FILE;
    }
    if (choice) {
        *next++ = kind->engine ? "--for" : "--layer";
        *next++ = choice;
    }
    char size[16];
    if (side && !kind->is_share) {
        snprintf(size, sizeof size, "%d", side);
        *next++ = "--size";
        *next = size;
    }
    Text text = {0};
    const bool ok =
        export_pick_path(job->path, settings->folder, preset->name, kind->is_share ? "shared" : choice,
                         kind->extension, error) &&
        (kind->is_share ? write_with_comments(preset, params, seconds, &text, error)
                        : picture_preset_write(params, seconds, NULL, &text, error)) &&
        job_start(&job->process,
                  (JobDesc){kind->is_share ? "sharing" : "the export", arguments, .look = &text}, error);
    text_free(&text);
    return ok;
}
