#include "player/edit/thumbnail_maker.h"

#include "base/basics.h"
#include "base/child.h"
#include "base/file.h"
#include "base/stopwatch.h"
#include "engine/picture_preset.h"
#include "gpu/picture_file.h"
#include "player/edit/thumbnail_cache.h"
#include "scenes/shader/user_shader_load.h"
#include "view/camera.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ERROR_PREFIX "noisescape: "
#define SHADER_SECONDS 2.0 // many shaders begin black

enum { MOST_RENDERS = 4, CORES_PER_RENDER = 4, NICENESS = 5, LIMIT_SECONDS = 120 };
enum { POLL_NANOSECONDS = 10000000 };

typedef enum { JOB_FREE, JOB_NEW, JOB_UNCACHED, JOB_RENDERING, JOB_DONE } JobStage;

typedef struct {
    // Under the mutex. Only the thread frees a job that is not done.
    JobStage stage;
    int rank; // within the last round
    bool is_asked, is_abandoned;

    // The thread's, from JOB_NEW until JOB_DONE; the id stays.
    ThumbnailResult result;
    Text source;
    Params *params;
    double seconds, deadline;
    uint64_t key;
    bool is_slow; // it has a 3D scene, which takes many times as long as a flat one
    Child child;
} Job;

struct ThumbnailMaker {
    const char *program;
    pthread_t thread;
    ThumbnailCache cache; // the thread's

    pthread_mutex_t mutex;
    pthread_cond_t has_news;
    bool quits;
    int asked; // in this round
    Job jobs[MOST_THUMBNAILS];
};

static void free_job(Job *job) {
    child_stop(&job->child);
    if (job->params)
        params_free(job->params);
    free(job->params);
    free(job->result.pixels.rgba);
    text_free(&job->source);
    *job = (Job){0};
}

// A look is wanted once, so its file does not stay.
static bool read_picture(const ThumbnailMaker *maker, Job *job, Error *error) {
    char path[PATH_MAX];
    if (!thumbnail_cache_path(&maker->cache, job->key, path, error))
        return false;
    const bool ok = picture_file_read(path, &job->result.pixels, error);
    if (job->params)
        unlink(path);
    else
        utimensat(AT_FDCWD, path, NULL, 0); // marks it as used
    return ok;
}

static bool has_camera(const Params *params) {
    bool has = false;
    for (int layer = 0; layer < params_layer_count(params); layer++) {
        const Params view = params_layer(params, layer);
        has |= camera_applies(&view);
    }
    return has;
}

static JobStage look_up(const ThumbnailMaker *maker, Job *job) {
    if (job->params) {
        job->key = number_hash(getpid(), job->result.id);
        return JOB_UNCACHED;
    }
    Preset preset = {0};
    Text warnings = {0};
    Error *problem = &job->result.problem, uncached;
    const char *source = text_string(&job->source);
    const bool ok = (!strchr(source, '/') || file_check_regular(source, problem)) &&
                    preset_open(&preset, source, problem) && preset_check(&preset, &warnings, problem) &&
                    thumbnail_cache_key(&preset, &job->key, problem);
    job->seconds = is_shader_name(preset.path) ? SHADER_SECONDS : 0;
    job->is_slow = ok && has_camera(&preset.params);
    text_free(&warnings);
    preset_free(&preset);
    return !ok || read_picture(maker, job, &uncached) ? JOB_DONE : JOB_UNCACHED;
}

static JobStage start_render(const ThumbnailMaker *maker, Job *job) {
    char path[PATH_MAX], size[32], seconds[32];
    snprintf(size, sizeof size, "%dx%d", THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    snprintf(seconds, sizeof seconds, "%g", job->params ? 0 : job->seconds);
    const char *source = text_string(&job->source);
    const char *arguments[] = {maker->program, "render",   "--quiet",  "--size", size, "--time", seconds,
                               "--path",       "fragment", "--output", path,     "--", source,   NULL};
    Text text = {0};
    Error *problem = &job->result.problem;
    const bool ok = thumbnail_cache_path(&maker->cache, job->key, path, problem) &&
                    (!job->params || picture_preset_write(job->params, job->seconds, NULL, &text, problem)) &&
                    child_start_reader(&job->child, arguments, STDERR_FILENO, problem);
    if (ok) {
        process_lower_priority(job->child.process, NICENESS);
        job->child.name = "drawing it";
        job->deadline = stopwatch_now() + LIMIT_SECONDS;
        fputs(text_string(&text), job->child.input);
        child_end_input(&job->child);
    }
    text_free(&text);
    return ok ? JOB_RENDERING : JOB_DONE;
}

// Where the program has named the cause, that is all that matters.
static void keep_cause(Error *problem) {
    const char *cause = strstr(problem->message, ERROR_PREFIX);
    if (cause)
        memmove(problem->message, cause + strlen(ERROR_PREFIX), strlen(cause) - strlen(ERROR_PREFIX) + 1);
}

static JobStage finish_render(const ThumbnailMaker *maker, Job *job) {
    if (!child_has_ended(&job->child))
        error_set(&job->result.problem, "drawing it took more than %d seconds", LIMIT_SECONDS);
    else if (child_finish(&job->child, &job->result.problem))
        read_picture(maker, job, &job->result.problem);
    else
        keep_cause(&job->result.problem);
    child_stop(&job->child);
    return JOB_DONE;
}

static int turn_of(const Job *job) {
    return job->rank + (job->is_slow ? MOST_THUMBNAILS : 0);
}

static Job *first_at(ThumbnailMaker *maker, JobStage stage) {
    Job *first = NULL;
    for (Job *job = maker->jobs; job < maker->jobs + MOST_THUMBNAILS; job++)
        if (job->stage == stage && (!first || turn_of(job) < turn_of(first)))
            first = job;
    return first;
}

// Cached pictures never wait for one that is being drawn.
static Job *next_job(ThumbnailMaker *maker, int *renders) {
    *renders = 0;
    for (Job *job = maker->jobs; job < maker->jobs + MOST_THUMBNAILS; job++) {
        if (job->is_abandoned || (job->stage == JOB_RENDERING &&
                                  (child_has_ended(&job->child) || stopwatch_now() > job->deadline)))
            return job;
        *renders += job->stage == JOB_RENDERING;
    }
    Job *job = first_at(maker, JOB_NEW);
    const bool has_room = *renders < min_int(divide_up(core_count(), CORES_PER_RENDER), MOST_RENDERS);
    return job || !has_room ? job : first_at(maker, JOB_UNCACHED);
}

// Without the mutex.
static JobStage advance(const ThumbnailMaker *maker, Job *job, JobStage stage) {
    if (stage == JOB_FREE) {
        child_stop(&job->child);
        return JOB_FREE;
    }
    if (stage == JOB_NEW)
        return look_up(maker, job);
    return stage == JOB_UNCACHED ? start_render(maker, job) : finish_render(maker, job);
}

static void *work(void *context) {
    ThumbnailMaker *maker = context;
    thumbnail_cache_open(&maker->cache);
    pthread_mutex_lock(&maker->mutex);
    while (!maker->quits) {
        int renders;
        Job *job = next_job(maker, &renders);
        if (!job && !renders) {
            pthread_cond_wait(&maker->has_news, &maker->mutex);
            continue;
        }
        JobStage stage = job && !job->is_abandoned ? job->stage : JOB_FREE;
        pthread_mutex_unlock(&maker->mutex);
        if (job)
            stage = advance(maker, job, stage);
        else
            nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        pthread_mutex_lock(&maker->mutex);
        if (job && stage == JOB_FREE)
            free_job(job);
        else if (job)
            job->stage = stage;
    }
    pthread_mutex_unlock(&maker->mutex);
    return NULL;
}

static void release(ThumbnailMaker *maker) {
    for (int i = 0; i < MOST_THUMBNAILS; i++)
        free_job(&maker->jobs[i]);
    thumbnail_cache_close(&maker->cache);
    pthread_cond_destroy(&maker->has_news);
    pthread_mutex_destroy(&maker->mutex);
    free(maker);
}

ThumbnailMaker *thumbnail_maker_create(const char *program) {
    ThumbnailMaker *maker = calloc(1, sizeof *maker);
    if (!maker)
        return NULL;
    maker->program = program;
    pthread_mutex_init(&maker->mutex, NULL);
    pthread_cond_init(&maker->has_news, NULL);
    if (pthread_create(&maker->thread, NULL, work, maker) == 0)
        return maker;
    release(maker);
    return NULL;
}

void thumbnail_maker_destroy(ThumbnailMaker *maker) {
    if (!maker)
        return;
    pthread_mutex_lock(&maker->mutex);
    maker->quits = true;
    pthread_cond_signal(&maker->has_news);
    pthread_mutex_unlock(&maker->mutex);
    pthread_join(maker->thread, NULL);
    release(maker);
}

static void fill_job(Job *job, const ThumbnailRequest *request) {
    Error *problem = &job->result.problem;
    job->result.id = request->id;
    job->seconds = request->seconds;
    text_add(&job->source, request->params ? STANDARD_INPUT_PATH : request->source);
    bool ok = text_ok(&job->source, problem);
    if (ok && request->params) {
        job->params = calloc(1, sizeof *job->params);
        ok = job->params ? params_copy(job->params, request->params, problem) : FAIL_MEMORY(problem);
    }
    if (job->params)
        job->params->live = NULL; // the player changes its own in every frame
    job->stage = ok ? JOB_NEW : JOB_DONE;
}

void thumbnail_maker_ask(ThumbnailMaker *maker, const ThumbnailRequest *request) {
    pthread_mutex_lock(&maker->mutex);
    Job *job = NULL;
    for (Job *other = maker->jobs; !job && other < maker->jobs + MOST_THUMBNAILS; other++)
        if (other->stage != JOB_FREE && !other->is_abandoned && other->result.id == request->id)
            job = other;
    if (!job && (job = first_at(maker, JOB_FREE))) {
        fill_job(job, request);
        pthread_cond_signal(&maker->has_news);
    }
    if (job) {
        job->rank = maker->asked++;
        job->is_asked = true;
    }
    pthread_mutex_unlock(&maker->mutex);
}

void thumbnail_maker_end_round(ThumbnailMaker *maker) {
    pthread_mutex_lock(&maker->mutex);
    for (Job *job = maker->jobs; job < maker->jobs + MOST_THUMBNAILS; job++) {
        if (job->stage != JOB_FREE && !job->is_asked) {
            job->is_abandoned = true;
            pthread_cond_signal(&maker->has_news);
        }
        job->is_asked = false;
    }
    maker->asked = 0;
    pthread_mutex_unlock(&maker->mutex);
}

bool thumbnail_maker_take(ThumbnailMaker *maker, ThumbnailResult *result) {
    pthread_mutex_lock(&maker->mutex);
    Job *job = maker->jobs;
    while (job < maker->jobs + MOST_THUMBNAILS && (job->stage != JOB_DONE || job->is_abandoned))
        job++;
    const bool is_found = job < maker->jobs + MOST_THUMBNAILS;
    if (is_found) {
        *result = job->result;
        job->result.pixels.rgba = NULL;
        free_job(job);
    }
    pthread_mutex_unlock(&maker->mutex);
    return is_found;
}
