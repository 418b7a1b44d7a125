// The pixels of the first start's hint, whose twelve seconds are too long to wait for.
#include "support.h"

#include "base/stopwatch.h"
#include "gpu/headless.h"
#include "gpu/readback.h"
#include "player/panel/parts.h"
#include "player/panel/ui_pass.h"

enum { WIDTH = 120, HEIGHT = 60 };

static const Box WHOLE = {0, 0, WIDTH, HEIGHT};

static int start(void **context) {
    MUST(*context = headless_create(&error));
    assert_true(ui_pass_start());
    return 0;
}

static int stop(void **context) {
    ui_pass_stop();
    headless_destroy(*context);
    return 0;
}

// The alpha of the toast's card, left of its text.
static double opacity_of(Toast toast, double seconds_left) {
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){WIDTH, HEIGHT, .format = FORMAT_RGBA8}, &error));
    ui_pass_begin(WIDTH, HEIGHT, FONT_PIXELS);
    toast.until = stopwatch_now() + seconds_left;
    lay_out_toast(&toast, WHOLE);
    ui_end();
    texture_clear_area(&target, texture_whole(&target), (float[4]){0});
    ui_pass_draw(0, ui_list_count());
    unsigned char pixel[4];
    MUST(texture_read(&target, (Rectangle){WIDTH / 2 - 12, 18, 1, 1}, 1, pixel, &error));
    texture_free(&target);
    return pixel[3] / (double)(INK_CARD & 255);
}

static void the_hint_fades_over_its_last_two_seconds_and_other_toasts_do_not(void **context) {
    (void)context;
    const Toast hint = {"i", .is_hint = true}, plain = {.text = "i"};
    assert_true(opacity_of(hint, 10) == 1);
    for (int quarters = 0; quarters < 4; quarters++) {
        const double start = stopwatch_now(), wanted = quarters / 4.0, seen = opacity_of(hint, 2 * wanted);
        assert_true(seen <= wanted + 0.02 && seen >= wanted - 0.02 - (stopwatch_now() - start) / 2);
    }
    assert_true(opacity_of(plain, 0.5) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hint_fades_over_its_last_two_seconds_and_other_toasts_do_not)};
    return cmocka_run_group_tests(tests, start, stop);
}
