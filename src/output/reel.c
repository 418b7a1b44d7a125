#include "output/reel.h"

#include "base/basics.h"
#include "base/crew.h"

#include <stdalign.h>

enum {
    PIECE_SIDE = 8192,
    PIECE_PIXELS = 1 << 21, // holds a 1080p frame
    PIECE_SAMPLES = 16,     // with more, pieces shrink, so that progress and Ctrl+C are not held up
    STRIP_BYTES = 1 << 24,
    WHOLE_FRAME_BYTES = 1 << 26, // holds a 4K frame of 16 bits
    PARALLEL_BYTES = 1 << 29,    // of all the frames that are being encoded
};

typedef struct {
    Strip strip;
    alignas(16) unsigned char pixels[];
} Job;

typedef struct {
    Renderer *renderer;
    const Params *params;
    const Progress *progress;
    const Show *show;
    Fader fader;
    Crew *crew;
    Target target;
    ptrdiff_t pixel_bytes;
    int strip_rows;
    double rows_done, rows_wanted;
} Run;

static bool deliver(void *context, void *job, Error *error) {
    const Receiver *receiver = context;
    return receiver->take(receiver->context, &((Job *)job)->strip, error);
}

static bool report_piece(Run *run, const Frame *frame, Error *error) {
    const double rows = (double)frame->piece.width * frame->piece.height / frame->width;
    run->rows_done += rows;
    return progress_report(run->progress, fmin(run->rows_done / run->rows_wanted, 1), error);
}

// Fills `pixels` with `count` rows, from the row `bottom` up.
static bool draw_strip(Run *run, Frame frame, int bottom, int count, unsigned char *pixels, Error *error) {
    const Target *target = &run->target;
    bool ok = true;
    for (int y = 0; ok && y < count; y += target->height) {
        for (int x = 0; ok && x < frame.width; x += target->width) {
            frame.piece = (Rectangle){x, bottom + y, min_int(target->width, frame.width - x),
                                      min_int(target->height, count - y)};
            ok = (run->show ? show_draw(run->show, &run->fader, run->renderer, &frame, target, error)
                            : renderer_draw(run->renderer, run->params, &frame, target, error)) &&
                 target_read(target, frame.piece.width, frame.piece.height, frame.width,
                             pixels + run->pixel_bytes * ((ptrdiff_t)y * frame.width + x), error) &&
                 report_piece(run, &frame, error);
        }
    }
    return ok;
}

static bool draw_frame(Run *run, const Reel *reel, long number, Error *error) {
    Frame frame = reel->frame;
    frame.seconds += (double)number * reel->period / reel->frames_a_period;
    const ptrdiff_t row_bytes = run->pixel_bytes * frame.width;
    for (int top = frame.height; top > 0; top -= run->strip_rows) {
        const int count = min_int(run->strip_rows, top);
        Job *job = crew_vacancy(run->crew, error);
        if (!job || !draw_strip(run, frame, top - count, count, job->pixels, error))
            return false;
        job->strip = (Strip){number,
                             frame.seconds,
                             top == frame.height,
                             {job->pixels + (count - 1) * row_bytes, -row_bytes, count}};
        crew_submit(run->crew);
    }
    return true;
}

static GLenum format_of(int depth) {
    if (depth == 8)
        return GL_RGBA8;
    return depth == 16 ? GL_RGBA16 : GL_RGBA32F;
}

bool reel_run(Renderer *renderer, const Params *params, const Reel *reel, const Receiver *receiver,
              const Progress *progress, Error *error) {
    const int width = reel->frame.width, height = reel->frame.height;
    Run run = {renderer,
               params,
               progress,
               reel->show,
               .pixel_bytes = reel->depth / 2,
               .rows_wanted = (double)(reel->end - reel->first) * height};
    const ptrdiff_t row_bytes = run.pixel_bytes * width, frame_bytes = row_bytes * height;
    const bool is_parallel = receiver->is_parallel && frame_bytes <= WHOLE_FRAME_BYTES;
    run.strip_rows = is_parallel ? height : min_int(height, (int)(STRIP_BYTES / row_bytes));
    const CrewPlan plan = {
        .workers = is_parallel ? min_int(core_count(), (int)(PARALLEL_BYTES / frame_bytes)) : 1,
        .job_size = sizeof(Job) + (size_t)(row_bytes * run.strip_rows),
        .work = deliver,
        .context = (void *)receiver,
    };
    const int piece_width = min_int(width, PIECE_SIDE);
    const int piece_pixels = PIECE_PIXELS / max_int(reel->frame.samples / PIECE_SAMPLES, 1);
    const int piece_height =
        min_int(min_int(run.strip_rows, PIECE_SIDE), max_int(piece_pixels / piece_width, 1));
    run.crew = crew_create(&plan, error);
    bool ok =
        run.crew && target_reserve(&run.target, piece_width, piece_height, format_of(reel->depth), error);
    for (long number = reel->first; ok && number < reel->end; number++) {
        if (receiver->has && receiver->has(receiver->context, number))
            run.rows_wanted -= height;
        else
            ok = draw_frame(&run, reel, number, error);
    }
    fader_free(&run.fader);
    target_free(&run.target);
    return crew_finish(run.crew, ok, error);
}
