// The player's show without a window, through every built-in look or those that are named. A switch's slowest
// frame, making ready included, is held against the usual frame of the slower of its two looks.
// With --thread-time first, frames are timed by the drawing thread's processor time. On a busy machine that
// is steadier, and with LP_NUM_THREADS=0 it holds all of llvmpipe's work.
#include "bench.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "gpu/headless.h"
#include "player/playlist.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, FPS = 60, USUAL_FRAMES = 5, FADE_FRAMES = 4, MOST_RATIO = 3 };

#define TURN_SECONDS 1e4 // the clock is moved to the end of a turn once the next look is ready

typedef struct {
    PlayerState player;
    Playlist playlist;
    Picture picture;
    double frame_seconds; // of the last one
    double (*now)(void);
} Fixture;

// A look plays, and the next comes on. Times are in seconds.
typedef struct {
    const char *name;
    double usual, slowest_ahead, slowest_fading, until_ready;
} Turn;

static PictureRequest advance(Fixture *fixture, double elapsed) {
    player_state_document(&fixture->player)->seconds += elapsed;
    playlist_advance(&fixture->playlist, &fixture->player, &fixture->picture, elapsed);
    const Document *document = player_state_document(&fixture->player);
    PictureRequest request = {&document->live, document->seconds, elapsed, .width = WIDTH, .height = HEIGHT};
    playlist_complete(&fixture->playlist, &request);
    return request;
}

// Raises `slowest` to this frame's time.
static bool play_frame(Fixture *fixture, double *slowest, Error *error) {
    const double start = fixture->now();
    const bool is_early =
        fixture->playlist.seconds < (double)(fixture->playlist.turn + 1) * TURN_SECONDS - 10;
    const bool is_paced = is_early && !fixture->playlist.is_fading; // a fade gets all its frames
    const PictureRequest request = advance(fixture, is_paced ? fixture->frame_seconds : 1.0 / FPS);
    const PictureChange change = picture_update(&fixture->picture, &request);
    gpu_finish();
    fixture->frame_seconds = fixture->now() - start;
    *slowest = fmax(*slowest, fixture->frame_seconds);
    return change != PICTURE_FAILED || FAIL(error, "%s", fixture->picture.problem.message);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool play_turn(Fixture *fixture, Turn *turn, Error *error) {
    Playlist *playlist = &fixture->playlist;
    const double start = stopwatch_now();
    double times[USUAL_FRAMES] = {0};
    bool ok = true;
    turn->name = player_state_document(&fixture->player)->preset.name;
    while (ok && !(playlist->warming && playlist->is_warm))
        ok = play_frame(fixture, &turn->slowest_ahead, error);
    turn->until_ready = stopwatch_now() - start;
    for (int i = 0; ok && i < USUAL_FRAMES; i++)
        ok = play_frame(fixture, &times[i], error);
    qsort(times, USUAL_FRAMES, sizeof *times, compare);
    turn->usual = times[USUAL_FRAMES / 2];
    playlist->seconds = (double)(playlist->turn + 1) * TURN_SECONDS - playlist->schedule.fade;
    do
        ok = ok && play_frame(fixture, &turn->slowest_fading, error);
    while (ok && (playlist->is_fading || fixture->picture.is_waiting));
    return ok;
}

static double print_switch(const Turn *from, const Turn *to) {
    const double usual = fmax(from->usual, to->usual);
    printf("| %s to %s | %.1f | %.2f | %.2f | %.1f | %.1f |\n", from->name, to->name, 1000 * usual,
           from->slowest_ahead / usual, from->slowest_fading / usual, from->until_ready,
           1000 * fmax(from->slowest_ahead - from->usual, 0));
    fflush(stdout);
    return fmax(from->slowest_ahead, from->slowest_fading) / usual;
}

static bool measure(Fixture *fixture, Error *error) {
    const int count = fixture->player.presets.count;
    Turn first = {0}, last = {0};
    double worst = 0;
    int met = 0;
    printf("\n| A show at %d x %d | Usual ms | Slowest frame while making ready | In the fade | Ready after, "
           "s | Longest pause, ms |\n"
           "|---|--:|--:|--:|--:|--:|\n",
           WIDTH, HEIGHT);
    for (int i = 0; i <= count; i++) {
        Turn turn = i < count ? (Turn){0} : first;
        if (i < count && !play_turn(fixture, &turn, error))
            return false;
        const double ratio = i ? print_switch(&last, &turn) : INFINITY;
        met += ratio <= MOST_RATIO;
        worst = i ? fmax(worst, ratio) : 0;
        first = i ? first : turn;
        last = turn;
    }
    printf("\n%d of %d switches stay within %d times the usual frame, and the worst takes %.2f: %s\n", met,
           count, MOST_RATIO, worst, verdict(met == count));
    return true;
}

static bool start(Fixture *fixture, const char *const *presets, int count, Error *error) {
    fixture->player.quiet = true;
    fixture->playlist.schedule = (Schedule){.every = TURN_SECONDS, .fade = (double)FADE_FRAMES / FPS};
    if (!player_state_start(&fixture->player, presets, count, error))
        return false;
    const PictureRequest request = advance(fixture, 0);
    const bool ok = picture_start(&fixture->picture, PATH_AUTO, &request, error);
    gpu_finish();
    return ok && (fixture->player.presets.count > 1 || FAIL(error, "a show needs two looks"));
}

int main(int argc, char **argv) {
    static Fixture fixture;
    const bool times_thread = argc > 1 && strcmp(argv[1], "--thread-time") == 0;
    const int first = 1 + times_thread;
    fixture.now = times_thread ? thread_seconds : stopwatch_now;
    Error error;
    Headless *spare = headless_create(&error);
    if (spare)
        headless_leave(spare);
    Headless *context = spare ? headless_create(&error) : NULL;
    if (context)
        fixture.picture.precompiler = precompiler_create((SpareContext){spare, headless_use});
    const bool ok = context && start(&fixture, (const char *const *)argv + first, argc - first, &error) &&
                    measure(&fixture, &error);
    if (!ok)
        fprintf(stderr, "show_player: %s\n", error.message);
    picture_free(&fixture.picture);
    playlist_free(&fixture.playlist);
    open_presets_free(&fixture.player.presets);
    headless_destroy(context);
    headless_destroy(spare);
    return !ok;
}
