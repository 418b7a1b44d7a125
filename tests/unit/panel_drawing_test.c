// The panel's pixels, where they depend on the time or on the frame before.
#include "support.h"

#include "base/stopwatch.h"
#include "gpu/headless.h"
#include "gpu/readback.h"
#include "player/panel/parts.h"
#include "player/panel/ui_pass.h"

#include <stdio.h>

enum { WIDTH = 200, HEIGHT = 150, BYTES = 4 * WIDTH * HEIGHT };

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
    ui_pass_draw(0, ui_list_count(), WHOLE);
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

// From one step to the next a number changes, and by turns a box moves, the image is rewritten, and the card
// grows.
static void lay_out_card(CardCache *cache, int step, const Texture *image) {
    const int moves = (step + 2) / 4, writes = (step + 1) / 4, growths = step / 4;
    const unsigned char texel[4] = {(unsigned char)(50 * writes), 200, 0, 255};
    texture_write(image, texture_whole(image), texel);
    char number[16];
    snprintf(number, sizeof number, "%d", 37 * step);
    const Box picture = {120, 70, 40, 30};
    ui_pass_begin(WIDTH, HEIGHT, FONT_PIXELS);
    card_cache_begin(cache, "card", (Box){5, 5, 180, 120 + 3 * (float)growths});
    ui_fill((Box){20, 20, 150, 60}, INK_ACCENT_WASH, 6);
    ui_text((Box){25, 22, 90, 20}, number, (TextStyle){.color = INK_TEXT});
    ui_outline((Box){20 + 7 * (float)moves, 50, 30, 40}, INK_ACCENT, 4);
    card_cache_image(cache, picture, image, (uint64_t)writes);
    ui_card_end();
    lay_out_toast(&(Toast){.text = "i"}, WHOLE);
    ui_end();
}

static void draw(CardCache *cache, const Texture *target, bool is_direct, unsigned char *pixels) {
    texture_clear_area(target, texture_whole(target), (float[4]){0, 0, 1, 1});
    card_cache_draw(cache, target, is_direct);
    MUST(texture_read(target, texture_whole(target), WIDTH, pixels, &error));
}

static void a_cached_card_equals_a_drawn_one_and_only_what_changes_is_painted(void **context) {
    (void)context;
    static unsigned char cached[BYTES], direct[BYTES];
    static CardCache cache;
    Texture target = {0}, image = {0};
    MUST(texture_reserve(&target, (TextureDesc){WIDTH, HEIGHT, .format = FORMAT_RGBA8}, &error));
    MUST(texture_reserve(&image, (TextureDesc){1, 1, .format = FORMAT_RGBA8}, &error));
    for (int step = 0; step < 13; step++) {
        lay_out_card(&cache, step, &image);
        draw(&cache, &target, false, cached);
        draw(&cache, &target, true, direct);
        assert_true(memcmp(cached, direct, BYTES) == 0);
    }
    texture_clear_area(&cache.texture, texture_whole(&cache.texture), (float[4]){1, 0, 1, 1});
    lay_out_card(&cache, 13, &image); // only the number
    draw(&cache, &target, false, cached);
    int kept = 0;
    for (int i = 0; i < BYTES; i += 4)
        kept += memcmp(cached + i, (unsigned char[]){255, 0, 255}, 3) == 0;
    assert_in_range(kept, 16000, 180 * 109 - 100);
    texture_free(&cache.texture);
    texture_free(&image);
    texture_free(&target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hint_fades_over_its_last_two_seconds_and_other_toasts_do_not),
        cmocka_unit_test(a_cached_card_equals_a_drawn_one_and_only_what_changes_is_painted)};
    return cmocka_run_group_tests(tests, start, stop);
}
