#include "base/crew.h"

#include "base/basics.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum { MOST_WORKERS = 64 };

// Job number n lies in slot n modulo the number of slots.
typedef struct {
    void *job;
    bool is_busy;
} Slot;

struct Crew {
    CrewPlan plan;
    pthread_t threads[MOST_WORKERS];
    int started;

    pthread_mutex_t lock; // guards all that follows
    pthread_cond_t changed;
    Slot slots[MOST_WORKERS + 1];
    long submitted, begun;
    bool is_closing, has_failed;
    Error cause;
};

static Slot *slot_of(Crew *crew, long number) {
    return &crew->slots[number % (crew->plan.workers + 1)];
}

static void *work(void *argument) {
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    while (!crew->has_failed && (crew->begun < crew->submitted || !crew->is_closing)) {
        if (crew->begun == crew->submitted) {
            pthread_cond_wait(&crew->changed, &crew->lock);
            continue;
        }
        Slot *slot = slot_of(crew, crew->begun++);
        pthread_mutex_unlock(&crew->lock);
        Error error;
        const bool ok = crew->plan.work(crew->plan.context, slot->job, &error);
        pthread_mutex_lock(&crew->lock);
        if (!ok && !crew->has_failed)
            crew->cause = error;
        crew->has_failed |= !ok;
        slot->is_busy = false;
        pthread_cond_broadcast(&crew->changed);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

Crew *crew_create(const CrewPlan *plan, Error *error) {
    Crew *crew = malloc(sizeof *crew);
    if (!crew) {
        error_set(error, "out of memory");
        return NULL;
    }
    *crew = (Crew){.plan = *plan, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    crew->plan.workers = min_int(max_int(plan->workers, 1), MOST_WORKERS);
    for (; crew->started < crew->plan.workers; crew->started++) {
        if (pthread_create(&crew->threads[crew->started], NULL, work, crew) != 0) {
            crew_finish(crew, FAIL(error, "cannot start a thread"), error);
            return NULL;
        }
    }
    return crew;
}

void *crew_vacancy(Crew *crew, Error *error) {
    pthread_mutex_lock(&crew->lock);
    Slot *slot = slot_of(crew, crew->submitted);
    while (slot->is_busy && !crew->has_failed)
        pthread_cond_wait(&crew->changed, &crew->lock);
    const bool ok = !crew->has_failed || FAIL(error, "%s", crew->cause.message);
    pthread_mutex_unlock(&crew->lock);
    if (ok && !slot->job && !(slot->job = malloc(crew->plan.job_size)))
        error_set(error, "out of memory");
    return ok ? slot->job : NULL;
}

void crew_submit(Crew *crew) {
    pthread_mutex_lock(&crew->lock);
    slot_of(crew, crew->submitted++)->is_busy = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

bool crew_finish(Crew *crew, bool ok, Error *error) {
    if (!crew)
        return false;
    pthread_mutex_lock(&crew->lock);
    crew->is_closing = true;
    crew->has_failed |= !ok;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < crew->started; i++)
        pthread_join(crew->threads[i], NULL);
    ok = ok && (!crew->has_failed || FAIL(error, "%s", crew->cause.message));
    for (int i = 0; i < COUNT_OF(crew->slots); i++)
        free(crew->slots[i].job);
    free(crew);
    return ok;
}

int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}
