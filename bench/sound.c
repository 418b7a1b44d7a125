// What hearing costs: a file of an hour, and live sound.
#include "bench.h"

#include "audio/sound.h"
#include "base/basics.h"
#include "base/child.h"
#include "base/path.h"
#include "base/stopwatch.h"
#include "params/row.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOOP_SECONDS = 30, HOUR = 3600, PIECE_FRAMES = SOUND_RATE / 100 };

// Kicks at 120 beats a minute, hats between them, and a chord.
static const char LOOP[] = "aevalsrc='0.6*sin(350*mod(t,0.5))*exp(-14*mod(t,0.5))"
                           "+(random(0)-0.5)*(0.02+0.3*exp(-50*mod(t+0.25,0.5)))"
                           "+0.05*(sin(1382*t)+sin(2071*t))':c=stereo:s=44100:d=30";

static bool run_ffmpeg(const char *const *arguments, Error *error) {
    Child child = {0};
    const bool ok = child_start(&child, arguments, fileno(stderr), error) && child_finish(&child, error);
    child_stop(&child);
    return ok;
}

static void print_row(const char *name, double figure, const char *target, bool is_met) {
    printf("| %-42s | %.3g | %s%s%s |\n", name, figure, target, *target ? ": " : "",
           *target ? verdict(is_met) : "");
}

static bool measure_hour(const char *path, Error *error) {
    const char *const *command = PARAM_WORDS(OUR_PROGRAM, "audio", path, "--fps", "1");
    Usage first, second;
    const double start = stopwatch_now();
    if (!run_program(command, &first, error))
        return false;
    const double middle = stopwatch_now(), speed = HOUR / (middle - start);
    if (!run_program(command, &second, error))
        return false;
    print_row("An hour of MP3, times as fast as it plays", speed, "at least 100", speed >= 100);
    print_row("Its peak memory without ffmpeg's, MB", first.peak_megabytes, "at most 100",
              first.peak_megabytes < 100);
    print_row("Again, from the cache, ms", (stopwatch_now() - middle) * 1e3, "", true);
    return first.output_bytes > HOUR * 50 || FAIL(error, "audio printed only %.0f bytes", first.output_bytes);
}

static bool measure_live(const char *path, Error *error) {
    static float samples[SOUND_RATE][2];
    Sound *file = sound_open(path, error), *live = file ? sound_create_live(error) : NULL;
    double spent = 0;
    bool ok = live != NULL;
    for (int second = 1; second <= LOOP_SECONDS; second++) {
        if (!(ok = ok && sound_samples(file, second, SOUND_RATE, samples[0], error)))
            break;
        const double start = thread_seconds();
        for (int frame = 0; frame < SOUND_RATE; frame += PIECE_FRAMES) {
            sound_feed(live, samples[frame], PIECE_FRAMES);
            for (SoundFeature feature = 0; feature < SOUND_FEATURE_COUNT; feature++)
                sound_feature(live, feature, (Envelope){0.01, 0.2}, 0);
        }
        spent += thread_seconds() - start;
    }
    ok = ok && (fabs(sound_beat(live, 0).tempo - 120) < 1 || FAIL(error, "the loop's tempo was not heard"));
    if (ok)
        print_row("Live analysis, % of a core", 100 * spent / LOOP_SECONDS, "at most 3",
                  spent < 0.03 * LOOP_SECONDS);
    sound_destroy(live);
    sound_destroy(file);
    return ok;
}

bool bench_sound(const Bench *bench, Error *error) {
    printf("\n| %-42s | Figure | Target |\n|---|--:|---|\n", "Sound");
    char loop[PATH_MAX], hour[PATH_MAX];
    const char *usual = getenv(USER_CACHE.variable);
    char *cache = usual ? strdup(usual) : NULL;
    setenv(USER_CACHE.variable, bench->scratch, 1);
    const bool ok =
        path_format(loop, error, "%s/loop.mp3", bench->scratch) &&
        path_format(hour, error, "%s/hour.mp3", bench->scratch) &&
        run_ffmpeg(PARAM_WORDS("ffmpeg", "-f", "lavfi", "-i", LOOP, "-b:a", "192k", loop), error) &&
        run_ffmpeg(PARAM_WORDS("ffmpeg", "-stream_loop", "-1", "-i", loop, "-t", "3600", "-c", "copy", hour),
                   error) &&
        measure_hour(hour, error) && measure_live(loop, error);
    if (cache)
        setenv(USER_CACHE.variable, cache, 1);
    else
        unsetenv(USER_CACHE.variable);
    free(cache);
    return ok;
}
