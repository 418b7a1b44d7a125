// What the precompiler leaves in Mesa's shader cache. That gains a file whenever anything is compiled.
#include "support.h"

#include "gpu/headless.h"
#include "player/picture.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 48, HEIGHT = 31 }; // half the height is rounded up to a power of two

static char folder[] = "driver-cache-XXXXXX";

static bool cache_is_being_written(void) {
    glob_t threads;
    bool is_running = false;
    assert_int_equal(glob("/proc/self/task/*/stat", 0, NULL, &threads), 0);
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        char line[128] = "";
        FILE *file = fopen(threads.gl_pathv[i], "r");
        is_running |=
            file && fgets(line, sizeof line, file) && strstr(line, "disk$") && !strstr(line, ") S ");
        if (file)
            fclose(file);
    }
    globfree(&threads);
    return is_running;
}

static size_t cached_files(void) {
    for (int idle = 0; idle < 5; idle = cache_is_being_written() ? 0 : idle + 1)
        usleep(5000);
    char pattern[64];
    glob_t files;
    snprintf(pattern, sizeof pattern, "%s/*/*/*", folder);
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    const size_t count = files.gl_pathc;
    globfree(&files);
    return count;
}

// Bloom runs one program on textures of many sizes, and its source is wider than a warm-up's edge.
static void the_player_compiles_nothing_of_a_look_that_was_made_ready(void **state) {
    (void)state;
    Params first = PARAMS_WITH("scene=off"),
           next = PARAMS_WITH("noise.octaves=1", "bloom.strength=1", "bloom.radius=0.5");
    Headless *spare = NULL, *context = NULL;
    MUST(spare = headless_create(&error));
    headless_leave(spare);
    MUST(context = headless_create(&error));
    Picture picture = {.precompiler = precompiler_create((SpareContext){spare, headless_use})};
    MUST(picture_start(&picture, PATH_FRAGMENT, &(PictureRequest){&first, .width = WIDTH, .height = HEIGHT},
                       &error));
    const size_t at_start = cached_files();

    const PrecompileJob job = {1, &next, 0, WIDTH, HEIGHT, PATH_FRAGMENT, .solves = true};
    for (; !precompiler_has(picture.precompiler, job.program); usleep(2000))
        precompiler_ask(picture.precompiler, &job);
    const size_t precompiled = cached_files();
    assert_true(precompiled > at_start);

    for (WarmUp warm_up = {0}; !picture_warm(&picture, &warm_up, (FadeSource){&next, .bank = 1});)
        usleep(2000);
    for (int frame = 1; frame <= 3; frame++) {
        const PictureRequest request = {
            &next, frame, 1, WIDTH, HEIGHT, 1, {&first, frame, .bank = 0}, .share = frame / 3.0};
        assert_int_equal(picture_update(&picture, &request), PICTURE_NEW);
    }
    gpu_finish();
    assert_int_equal(cached_files(), precompiled);

    picture_free(&picture);
    params_free(&first);
    params_free(&next);
    headless_destroy(context);
    headless_destroy(spare);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int main(void) {
    if (!mkdtemp(folder))
        return 1;
    setenv("MESA_SHADER_CACHE_DIR", folder, 1);
    setenv("MESA_DISK_CACHE_MULTI_FILE", "1", 1); // Mesa 25.0 would keep a database instead
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_compiles_nothing_of_a_look_that_was_made_ready)};
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed;
}
