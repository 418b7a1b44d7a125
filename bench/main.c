#include "bench.h"

#include "base/basics.h"
#include "base/number.h"
#include "base/path.h"
#include "gpu/gl.h"
#include "gpu/headless.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    bool (*run)(const Bench *bench, Error *error);
} PARTS[] = {
    {"frame", bench_frame},
    {"field", bench_field},
    {"4k", bench_large_frame},
    {"scaling", bench_scaling},
    {"start", bench_start},
    {"presets", bench_presets},
    {"loop", bench_loop},
    {"output", bench_output},
    {"terrain", bench_terrain},
    {"culling", bench_culling},
    {"ground", bench_ground},
    {"export", bench_export},
    {"band", bench_band},
    {"physics", bench_physics},
    {"erosion", bench_erosion},
    {"endless", bench_endless},
    {"memory", bench_memory},
    {"peaks", bench_peaks},
    {"osc", bench_osc},
    {"switch", bench_switch},
    {"show", bench_show},
    {"shader", bench_shader},
    {"buffers", bench_buffers},
    {"growth", bench_growth},
    {"paths", bench_paths},
    {"compositor", bench_compositor},
    {"poster", bench_layered_poster},
    {"flow", bench_flow},
    {"sky", bench_sky},
    {"looks", bench_looks},
    {"sound", bench_sound},
};

static void print_usage(void) {
    fputs("bench/run [OPTION...] [PART...]\n"
          "bench/run --against COMMIT [--help]\n"
          "bench/run --amd [--help]\n\n"
          "  --webgl-noise FILE   its 3D simplex shader; npm's glsl-noise unless given\n"
          "  --glsl FILE          another rival: FastNoiseLite.glsl, psrdnoise3.glsl, or any snoise(vec3)\n"
          "  --fastnoise2 FILE    an installed libFastNoise.so\n"
          "  --gpu N|NAME         one of those that 'noisescape info' lists, or 'software'\n"
          "  --rounds N           timed turns of each candidate; 21 unless given\n\n"
          "The parts, all unless named:",
          stdout);
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        printf(" %s", PARTS[i].name);
    puts("");
}

static bool read_option(Bench *bench, const char *name, const char *value, Error *error) {
    double number = 0;
    if (!value)
        return FAIL(error, "%s needs a value", name);
    if (strcmp(name, "--webgl-noise") == 0)
        bench->webgl_noise = value;
    else if (strcmp(name, "--gpu") == 0)
        setenv("NOISESCAPE_GPU", value, 1); // which the programs that it starts inherit
    else if (strcmp(name, "--fastnoise2") == 0)
        bench->fastnoise2 = value;
    else if (strcmp(name, "--glsl") == 0 && bench->other_count < COUNT_OF(bench->other_rivals))
        bench->other_rivals[bench->other_count++] = value;
    else if (strcmp(name, "--rounds") == 0 && number_parse(span_of(value), &number) && number >= 1 &&
             number <= COMPARISON_MOST_ROUNDS)
        bench->rounds = (int)number;
    else
        return FAIL(error, "cannot use '%s %s'", name, value);
    return true;
}

// `chosen` gets a bit for each part that is named.
static bool read_arguments(Bench *bench, char **words, unsigned *chosen, Error *error) {
    for (; *words; words++) {
        int part = 0;
        while (part < COUNT_OF(PARTS) && strcmp(*words, PARTS[part].name) != 0)
            part++;
        if (part < COUNT_OF(PARTS))
            *chosen |= 1U << part;
        else if (!starts_with(*words, "--"))
            return FAIL(error, "there is no part '%s'", *words);
        else if (!read_option(bench, words[0], words[1], error))
            return false;
        else
            words++;
    }
    return bench->webgl_noise || FAIL(error, "--webgl-noise is missing");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static bool run_parts(Bench bench, unsigned chosen, Error *error) {
    char scratch[PATH_MAX];
    const char *temporary = getenv("TMPDIR");
    if (!path_format(scratch, error, "%s/noisescape-bench-XXXXXX", temporary ? temporary : "/tmp"))
        return false;
    bench.scratch = mkdtemp(scratch);
    if (!bench.scratch)
        return FAIL(error, "%s: %s", scratch, strerror(errno));
    Headless *context = headless_create(error);
    bool ok = context != NULL;
    if (ok)
        printf("%s, OpenGL %s, %ld cores; medians of %d rounds\n", gpu_capabilities()->renderer,
               gpu_capabilities()->version, sysconf(_SC_NPROCESSORS_ONLN), bench.rounds);
    for (int i = 0; ok && i < COUNT_OF(PARTS); i++)
        if (!chosen || (chosen >> i & 1))
            ok = PARTS[i].run(&bench, error);
    headless_destroy(context);
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return ok;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage();
            return 0;
        }
    }
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    Bench bench = {.rounds = 21};
    unsigned chosen = 0;
    Error error;
    const bool is_usable = read_arguments(&bench, argv + 1, &chosen, &error);
    if (is_usable && run_parts(bench, chosen, &error))
        return 0;
    fprintf(stderr, "bench/run: %s%s\n", error.message, is_usable ? "" : " (see --help)");
    return is_usable ? 1 : 2;
}
