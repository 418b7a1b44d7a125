// From the panel's choices to a look and the options of `render`.
#pragma once

#include "player/edit/document.h"

typedef enum { RENDER_PICTURE, RENDER_LOOP, RENDER_CLIP, RENDER_MUSIC_VIDEO, RENDER_KIND_COUNT } RenderKind;

typedef struct {
    const char *label, *extension;
    const char *codec;        // or NULL for the extension's own
    const char *best_quality; // or NULL where it stays as it is
    bool has_alpha, has_sound;
} RenderFormat;

enum { MOST_RENDER_FORMATS = 5, MOST_RENDER_OPTIONS = 24 };

// Those of this kind, ended by one with no label.
const RenderFormat *render_formats(RenderKind kind);

// Zero is a PNG, and for each number the usual one.
typedef struct {
    RenderKind kind;
    int picture_format, video_format; // among render_formats()
    int width, height, fps;
    double seconds; // of a loop or a clip
    bool is_best;   // supersampled, and less compressed
} RenderSettings;

// With the usual numbers in place of zeros. A loop's usual length is the look's own.
RenderSettings render_settings_filled(const RenderSettings *settings, const Params *look);
const RenderFormat *render_format(const RenderSettings *settings);

// Zero is empty.
typedef struct {
    Params look;
    Text options;        // each word ended by a zero byte
    char path[PATH_MAX]; // absolute, and unused so far
} RenderPlan;

// `song` is the sound for a music video, or empty, and `folder` may be empty for the working one. Makes no
// file. Free the plan after a failure too.
bool render_plan(RenderPlan *plan, const RenderSettings *settings, const Document *document, const char *song,
                 const char *folder, Error *error);
void render_plan_free(RenderPlan *plan);

// Why a loop of this look would jump at its end, or NULL.
const char *render_loop_flaw(const Params *look);
