#include "player/picture.h"

#include "compose/stillness.h"
#include "engine/modulation.h"
#include "engine/path_choice.h"
#include "platform/files.h"
#include "platform/system.h"

#include <math.h>
#include <string.h>

#define FORMAT FORMAT_RGBA8

static Rectangle piece_of(const PictureRequest *request) {
    return request->piece.width ? request->piece : (Rectangle){0, 0, request->width, request->height};
}

static bool has_size(const Picture *picture, const PictureRequest *request) {
    const Rectangle piece = piece_of(request);
    return picture->width == request->width && picture->height == request->height &&
           memcmp(&picture->piece, &piece, sizeof piece) == 0;
}

// A new size is drawn into a new target, so that failure leaves the old frame.
static bool draw(Picture *picture, const PictureRequest *request, Error *error) {
    const Frame frame = {.seconds = request->seconds,
                         .width = request->width,
                         .height = request->height,
                         .piece = piece_of(request),
                         .is_kiosk = picture->is_kiosk};
    const FadeSource looks[2] = {request->outgoing,
                                 {request->params, request->seconds, .bank = request->bank}};
    const double share = request->outgoing.params ? request->share : 1;
    renderer_runner(picture->renderer)->never_waits = true;
    renderer_keep_layers(picture->renderer);
    renderer_runner(picture->renderer)->is_behind = false;
    if (has_size(picture, request))
        return fader_draw(&picture->fader, picture->renderer, looks, share, &frame, &picture->target, error);

    Texture fresh = {0};
    const bool ok =
        texture_reserve(&fresh, (TextureDesc){frame.piece.width, frame.piece.height, .format = FORMAT},
                        error) &&
        fader_draw(&picture->fader, picture->renderer, looks, share, &frame, &fresh, error);
    texture_free(ok ? &picture->target : &fresh);
    if (!ok)
        return false;
    picture->target = fresh;
    picture->width = frame.width;
    picture->height = frame.height;
    picture->piece = frame.piece;
    return true;
}

// What earlier looks have left behind. The C library keeps freed pages, as a compiler leaves many, until
// told.
static void release_unused(Picture *picture) {
    ProgramCache *programs = renderer_runner(picture->renderer)->programs;
    const bool needs_state = stack_keeps_state(&picture->shown);
    const bool forgets = picture->has_state && !needs_state && !picture->is_show;
    if (forgets)
        renderer_forget(picture->renderer);
    picture->has_state = needs_state;
    if (!picture->is_show)
        program_cache_trim(programs, PICTURE_KEPT_PROGRAMS);
    const bool has_freed = forgets || program_cache_built(programs) != picture->programs_built;
    if (has_freed && picture->is_show && picture->precompiler)
        precompiler_trim_memory(picture->precompiler);
    else if (has_freed)
        memory_trim();
    picture->programs_built = program_cache_built(programs);
}

// The pool frees what is idle, and making a target takes as long as drawing a fast pattern.
static void keep_fade_target(Picture *picture) {
    TexturePool *pool = &renderer_runner(picture->renderer)->pool;
    Error later;
    texture_pool_give(pool, texture_pool_take(pool, picture->target.desc, false, &later));
}

static bool adopt(Picture *picture, const PictureRequest *request, Error *error) {
    if (!draw(picture, request, error) || !params_copy(&picture->shown, request->params, error))
        return false;
    picture->seconds = request->seconds;
    picture->is_still = !modulation_is_needed(request->params) && stack_is_still(request->params);
    picture->bank = request->bank;
    picture->is_mixed = request->outgoing.params != NULL;
    if (picture->is_mixed)
        picture->has_state = true;
    else
        release_unused(picture);
    if (picture->is_show)
        keep_fade_target(picture);
    return true;
}

bool picture_start(Picture *picture, RenderPath path, const PictureRequest *request, Error *error) {
    picture->renderer = picture->renderer ? picture->renderer : renderer_create_auto(path, error);
    return picture->renderer && adopt(picture, request, error);
}

static bool was_refused(const Picture *picture, const PictureRequest *request) {
    return picture->problem.message[0] && picture->refused_width == request->width &&
           picture->refused_height == request->height && params_equal(&picture->refused, request->params);
}

static PictureChange refuse(Picture *picture, const PictureRequest *request, const Error *cause) {
    Error ignored; // without the copy, the request is merely tried again
    params_copy(&picture->refused, request->params, &ignored);
    picture->refused_width = request->width;
    picture->refused_height = request->height;
    picture->problem = *cause;
    return PICTURE_FAILED;
}

static PictureChange carry_on(Picture *picture, double elapsed) {
    picture->seconds += elapsed;
    const PictureRequest old = {&picture->shown,        picture->seconds, 0,
                                picture->width,         picture->height,  .bank = picture->bank,
                                .piece = picture->piece};
    Error ignored; // these parameters have been drawn before, and the last frame stays if they fail now
    return elapsed > 0 && !picture->is_still && draw(picture, &old, &ignored) ? PICTURE_NEW : PICTURE_SAME;
}

bool picture_is_behind(const Picture *picture) {
    return renderer_runner(picture->renderer)->is_behind;
}

void picture_watch(Picture *picture) {
    const Params *shown = &picture->shown;
    Text files = {0};
    uint64_t stamp = 0;
    stack_list_channel_files(shown, &files);
    for (size_t place = 0; !files.failed && place < files.length; place += strlen(files.data + place) + 1)
        stamp = 3 * stamp + file_stamp(files.data + place);
    for (int i = 0; i < params_own_count(shown); i++) {
        const Param *param = &shown->items[i];
        if (param->row->type == PARAM_PATH && !param->dynamic_rows && value_names_file(&param->value))
            stamp = 3 * stamp + file_stamp(param->value.path);
    }
    renderer_runner(picture->renderer)->is_behind |= stamp != picture->stamp;
    picture->stamp = stamp;
    text_free(&files);
}

PictureChange picture_update(Picture *picture, const PictureRequest *request) {
    picture->is_waiting = false;
    if (was_refused(picture, request))
        return carry_on(picture, request->elapsed);
    picture->problem.message[0] = '\0';

    const bool same_params = params_equal(&picture->shown, request->params);
    const bool is_mixed = request->outgoing.params != NULL;
    if (same_params && (picture->seconds == request->seconds || (picture->is_still && !is_mixed)) &&
        has_size(picture, request) && picture->is_mixed == is_mixed && !picture_is_behind(picture)) {
        picture->seconds = request->seconds;
        return PICTURE_SAME;
    }

    Error error;
    bool ready = same_params;
    if (!ready &&
        !warm_up_programs(picture->renderer, picture->precompiler,
                          (FadeSource){request->params, .seconds = request->seconds},
                          &(Frame){.width = request->width, .height = request->height}, &ready, &error))
        return refuse(picture, request, &error);
    picture->is_waiting = !ready;
    if (!ready) // one of a fade's two looks alone would be a jump
        return picture->is_mixed ? PICTURE_SAME : carry_on(picture, request->elapsed);
    if (adopt(picture, request, &error))
        return PICTURE_NEW;
    // A file that was damaged under a scene fails only once. That is told, but the request is not to blame.
    const PictureChange change = refuse(picture, request, &error);
    if (adopt(picture, request, &error))
        picture->refused_width = 0;
    return change;
}

bool picture_warm(Picture *picture, WarmUp *warm_up, FadeSource look) {
    picture->is_show = true;
    const Frame frame = {.width = picture->width, .height = picture->height, .is_kiosk = picture->is_kiosk};
    const bool is_done = warm_up_step(warm_up, picture->renderer, picture->precompiler, look, &frame);
    renderer_use_bank(picture->renderer, picture->bank);
    return is_done;
}

const Texture *picture_hold(Picture *picture) {
    const Texture *target = &picture->target;
    Error ignored;
    if (!texture_reserve(&picture->held, (TextureDesc){target->width, target->height, .format = FORMAT},
                         &ignored))
        return NULL;
    texture_blit(target, texture_whole(target), &picture->held, texture_whole(target));
    return &picture->held;
}

void picture_show(const Picture *picture, int width, int height) {
    texture_blit(&picture->target, texture_whole(&picture->target), &(Texture){0},
                 (Rectangle){0, 0, width, height});
}

void picture_show_fitted(const Picture *picture, int width, int height) {
    const Texture *target = &picture->target, window = {0};
    const double scale = fmin((double)width / target->width, (double)height / target->height);
    const int across = (int)lround(target->width * scale), up = (int)lround(target->height * scale);
    if (across != width || up != height)
        texture_clear(&window, (double[]){0, 0, 0, 1}, 0);
    texture_blit(target, texture_whole(target), &window,
                 (Rectangle){(width - across) / 2, (height - up) / 2, across, up});
}

void picture_free(Picture *picture) {
    precompiler_destroy(picture->precompiler);
    picture->precompiler = NULL;
    texture_free(&picture->target);
    texture_free(&picture->held);
    fader_free(&picture->fader);
    renderer_destroy(picture->renderer);
    params_free(&picture->shown);
    params_free(&picture->refused);
    picture->renderer = NULL;
}
