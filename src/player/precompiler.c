#include "player/precompiler.h"

#include "base/hash_set.h"
#include "params/sound_rows.h"
#include "platform/system.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct Precompiler {
    SpareContext context;
    TableCache *tables;
    pthread_t thread;
    atomic_bool is_abandoned;

    pthread_mutex_t mutex; // of these four
    pthread_cond_t has_news;
    bool is_busy, quits, wants_trim;
    HashSet finished;

    // The thread's while it is busy.
    PrecompileJob job;
    Params params;
    HashSet met;
};

static bool admit(void *context, uint64_t program, bool is_built) {
    (void)is_built;
    Precompiler *precompiler = context;
    hash_set_add(&precompiler->met, program);
    return !precompiler->is_abandoned;
}

static bool goes_on(void *context, const char *stage, double done) {
    (void)stage, (void)done;
    return !((Precompiler *)context)->is_abandoned;
}

// True if something stands in for what is still being solved. The player meets any failure again, and tells
// it.
static bool draw_look(Precompiler *precompiler, bool waits) {
    const PrecompileJob *job = &precompiler->job;
    Frame frame = {
        .width = job->width, .height = job->height, .progress = {goes_on, .listener = precompiler}};
    Error ignored;
    Renderer *renderer = renderer_create(job->path, &ignored);
    if (!renderer)
        return false;
    renderer_keep_layers(renderer);
    renderer_runner(renderer)->tables = precompiler->tables;
    renderer_runner(renderer)->never_waits = !waits;
    renderer_runner(renderer)->is_dry_run = true;
    program_cache_set_gate(renderer_runner(renderer)->programs, (ProgramGate){precompiler, admit});
    bool ready = false;
    while (!precompiler->is_abandoned &&
           renderer_prepare(renderer, job->params, FORMAT_RGBA8, &ready, &ignored) && !ready)
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    // llvmpipe compiles a program anew for other sizes of texture, and only for what is in sight. So the edge
    // that a show draws ahead is followed by the whole.
    const FadeSource look = {job->params, .seconds = job->seconds};
    if (ready && job->solves)
        fader_warm(renderer, look, &frame, &ignored);
    frame.piece = frame_whole(&frame);
    if (ready && (waits || !renderer_runner(renderer)->is_behind))
        fader_warm(renderer, look, &frame, &ignored);
    gpu_finish();
    const bool is_behind = renderer_runner(renderer)->is_behind;
    renderer_destroy(renderer);
    gpu_check("precompiling", &ignored);
    return is_behind;
}

static void run_job(Precompiler *precompiler, bool has_context) {
    precompiler->met.count = 0;
    hash_set_add(&precompiler->met, precompiler->job.program);
    // The player draws a land both before and after its erosion has come.
    if (has_context && draw_look(precompiler, false) && precompiler->job.solves)
        draw_look(precompiler, true);
    params_free(&precompiler->params);
}

static void *work(void *context) {
    Precompiler *precompiler = context;
    const bool has_context = precompiler->context.use(precompiler->context.handle, true);
    pthread_mutex_lock(&precompiler->mutex);
    while (!precompiler->quits) {
        if (precompiler->is_busy) {
            pthread_mutex_unlock(&precompiler->mutex);
            run_job(precompiler, has_context);
            pthread_mutex_lock(&precompiler->mutex);
            if (!precompiler->is_abandoned)
                hash_set_merge(&precompiler->finished, &precompiler->met);
            precompiler->is_busy = false;
        } else if (precompiler->wants_trim) {
            precompiler->wants_trim = false;
            pthread_mutex_unlock(&precompiler->mutex);
            memory_trim();
            pthread_mutex_lock(&precompiler->mutex);
        } else {
            pthread_cond_wait(&precompiler->has_news, &precompiler->mutex);
        }
    }
    pthread_mutex_unlock(&precompiler->mutex);
    if (has_context)
        precompiler->context.use(precompiler->context.handle, false);
    return NULL;
}

static void release(Precompiler *precompiler) {
    table_cache_destroy(precompiler->tables);
    params_free(&precompiler->params);
    pthread_cond_destroy(&precompiler->has_news);
    pthread_mutex_destroy(&precompiler->mutex);
    free(precompiler);
}

Precompiler *precompiler_create(SpareContext context) {
    Precompiler *precompiler = calloc(1, sizeof *precompiler);
    if (!precompiler)
        return NULL;
    precompiler->context = context;
    precompiler->tables = table_cache_create();
    pthread_mutex_init(&precompiler->mutex, NULL);
    pthread_cond_init(&precompiler->has_news, NULL);
    if (pthread_create(&precompiler->thread, NULL, work, precompiler) == 0)
        return precompiler;
    release(precompiler);
    return NULL;
}

void precompiler_destroy(Precompiler *precompiler) {
    if (!precompiler)
        return;
    pthread_mutex_lock(&precompiler->mutex);
    precompiler->quits = true;
    precompiler->is_abandoned = true;
    pthread_cond_signal(&precompiler->has_news);
    pthread_mutex_unlock(&precompiler->mutex);
    pthread_join(precompiler->thread, NULL);
    release(precompiler);
}

void precompiler_ask(Precompiler *precompiler, const PrecompileJob *job) {
    static const Live SILENCE; // the player changes its own in every frame
    Error no_memory;           // then the player compiles for itself
    pthread_mutex_lock(&precompiler->mutex);
    if (precompiler->is_busy) {
        if (job->program != precompiler->job.program)
            precompiler->is_abandoned = true;
    } else if (hash_set_has(&precompiler->finished, job->program) ||
               !params_copy(&precompiler->params, job->params, &no_memory)) {
        hash_set_add(&precompiler->finished, job->program);
    } else {
        precompiler->params.live = job->params->live ? &SILENCE : NULL;
        precompiler->job = *job;
        precompiler->job.params = &precompiler->params;
        precompiler->is_abandoned = false;
        precompiler->is_busy = true;
        pthread_cond_signal(&precompiler->has_news);
    }
    pthread_mutex_unlock(&precompiler->mutex);
}

void precompiler_trim_memory(Precompiler *precompiler) {
    pthread_mutex_lock(&precompiler->mutex);
    precompiler->wants_trim = true;
    pthread_cond_signal(&precompiler->has_news);
    pthread_mutex_unlock(&precompiler->mutex);
}

TableCache *precompiler_tables(const Precompiler *precompiler) {
    return precompiler->tables;
}

bool precompiler_has(Precompiler *precompiler, uint64_t program) {
    pthread_mutex_lock(&precompiler->mutex);
    const bool has = hash_set_has(&precompiler->finished, program);
    pthread_mutex_unlock(&precompiler->mutex);
    return has;
}
