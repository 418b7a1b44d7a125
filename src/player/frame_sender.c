#include "player/frame_sender.h"

#include "base/basics.h"
#include "base/stopwatch.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PARTING_SECONDS 0.3   // for the rest of the last frame; less than a signal leaves the player
#define CATCH_UP_SECONDS 0.25 // a reader that is held up for longer loses frames, and gets no burst
enum { POLL_MILLISECONDS = 50 };

struct FrameSender {
    int descriptor, flags;
    size_t width, height;
    double period;
    unsigned char *filling;        // the caller's
    unsigned char *taken, *packed; // the thread's
    atomic_int failure;            // an errno
    atomic_bool stops;
    double stop_time; // by stopwatch_now(); set before `stops`
    pthread_t thread;

    pthread_mutex_t lock; // of what follows
    pthread_cond_t changed;
    unsigned char *waiting;
    bool is_fresh; // `waiting` holds a picture
};

static void swap(unsigned char **a, unsigned char **b) {
    unsigned char *first = *a;
    *a = *b;
    *b = first;
}

// Each pixel is copied with its alpha, which the next one overwrites. `packed` has a spare byte for the last.
static void pack(const FrameSender *sender) {
    unsigned char *to = sender->packed;
    const size_t row_bytes = 4 * sender->width;
    for (size_t y = sender->height; y-- > 0;) {
        const unsigned char *row = sender->taken + y * row_bytes;
        for (size_t x = 0; x < row_bytes; x += 4, to += 3)
            memcpy(to, row + x, 4);
    }
}

static bool write_frame(FrameSender *sender) {
    const size_t size = 3 * sender->width * sender->height;
    for (size_t done = 0; done < size;) {
        if (sender->stops && stopwatch_now() > sender->stop_time)
            return false;
        const ssize_t count = write(sender->descriptor, sender->packed + done, size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&(struct pollfd){sender->descriptor, .events = POLLOUT}, 1, POLL_MILLISECONDS);
        } else {
            sender->failure = errno;
            return false;
        }
    }
    return true;
}

// A fresh picture may go up to a period early, and the old one is repeated only a period late. So pictures
// that come at the same rate, though unevenly, each go once. True if a fresh one has been taken.
static bool await_turn(FrameSender *sender, double due) {
    pthread_mutex_lock(&sender->lock);
    while (!sender->stops) {
        const double until = sender->is_fresh ? due - sender->period : due + sender->period;
        if (stopwatch_now() >= until)
            break;
        const struct timespec moment = {(time_t)until, (long)(1e9 * (until - floor(until)))};
        pthread_cond_timedwait(&sender->changed, &sender->lock, &moment);
    }
    const bool is_fresh = sender->is_fresh;
    if (is_fresh)
        swap(&sender->waiting, &sender->taken);
    sender->is_fresh = false;
    pthread_mutex_unlock(&sender->lock);
    return is_fresh;
}

static void *send_frames(void *context) {
    FrameSender *sender = context;
    pthread_mutex_lock(&sender->lock);
    while (!sender->is_fresh && !sender->stops)
        pthread_cond_wait(&sender->changed, &sender->lock);
    pthread_mutex_unlock(&sender->lock);
    double due = stopwatch_now();
    while (true) {
        if (await_turn(sender, due))
            pack(sender);
        if (sender->stops || !write_frame(sender))
            return NULL;
        due = fmax(due + sender->period, stopwatch_now() - CATCH_UP_SECONDS - sender->period);
    }
}

static void release(FrameSender *sender) {
    fcntl(sender->descriptor, F_SETFL, sender->flags);
    pthread_cond_destroy(&sender->changed);
    pthread_mutex_destroy(&sender->lock);
    free(sender->filling);
    free(sender->waiting);
    free(sender->taken);
    free(sender->packed);
    free(sender);
}

FrameSender *frame_sender_create(int descriptor, int width, int height, double fps, Error *error) {
    FrameSender *sender = malloc(sizeof *sender);
    if (!sender) {
        error_set(error, "out of memory");
        return NULL;
    }
    const size_t pixels = (size_t)width * (size_t)height;
    *sender = (FrameSender){.descriptor = descriptor,
                            .flags = fcntl(descriptor, F_GETFL),
                            .width = (size_t)width,
                            .height = (size_t)height,
                            .period = 1 / fps,
                            .filling = malloc(4 * pixels),
                            .waiting = malloc(4 * pixels),
                            .taken = malloc(4 * pixels),
                            .packed = malloc(3 * pixels + 1),
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC); // the stopwatch's
    pthread_cond_init(&sender->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    fcntl(descriptor, F_SETFL, sender->flags | O_NONBLOCK);
    if (((sender->filling && sender->waiting && sender->taken && sender->packed) || FAIL_MEMORY(error)) &&
        (pthread_create(&sender->thread, NULL, send_frames, sender) == 0 ||
         FAIL(error, "cannot start a thread")))
        return sender;
    release(sender);
    return NULL;
}

void frame_sender_destroy(FrameSender *sender) {
    if (!sender)
        return;
    pthread_mutex_lock(&sender->lock);
    sender->stop_time = stopwatch_now() + PARTING_SECONDS;
    sender->stops = true;
    pthread_cond_signal(&sender->changed);
    pthread_mutex_unlock(&sender->lock);
    pthread_join(sender->thread, NULL);
    release(sender);
}

unsigned char *frame_sender_buffer(FrameSender *sender) {
    return sender->filling;
}

void frame_sender_submit(FrameSender *sender) {
    pthread_mutex_lock(&sender->lock);
    swap(&sender->filling, &sender->waiting);
    sender->is_fresh = true;
    pthread_cond_signal(&sender->changed);
    pthread_mutex_unlock(&sender->lock);
}

bool frame_sender_check(const FrameSender *sender, Error *error) {
    const int failure = sender->failure;
    if (failure == EPIPE)
        return FAIL(error, "the program that was reading the frames has closed the pipe");
    return !failure || FAIL(error, "cannot write the frames: %s", strerror(failure));
}
