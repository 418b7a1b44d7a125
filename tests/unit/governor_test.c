#include "support.h"

#include "player/governor.h"

#include <math.h>

#define PERIOD (1 / 60.0)

// A machine that takes `drawing` at full size, give or take 4 %. Returns how often the scale changed.
static int play(Governor *governor, double drawing, double showing, int frames) {
    int changes = 0;
    for (int i = 0; i < frames; i++) {
        const double scale = governor_scale(governor), jitter = 1 + 0.04 * sin(i * 0.1);
        governor_note(governor, (FrameCost){drawing * scale * scale * jitter, showing}, PERIOD);
        changes += governor_scale(governor) != scale;
    }
    return changes;
}

static void it_lowers_the_scale_just_enough_and_then_holds_still(void **state) {
    (void)state;
    for (int milliseconds = 15; milliseconds < 200; milliseconds++) {
        Governor governor = {0};
        const double drawing = milliseconds / 1000.0;
        play(&governor, drawing, 0.002, 100);
        assert_int_equal(play(&governor, drawing, 0.002, 1000), 0);
        assert_true(drawing * pow(governor_scale(&governor), 2) + 0.002 < PERIOD);
        assert_true(drawing * pow(governor_scale(&governor) + 0.05, 2) + 0.002 > 0.8 * PERIOD);
    }
}

static void it_returns_to_full_size_for_a_lighter_look(void **state) {
    (void)state;
    Governor governor = {0};
    play(&governor, 5, 0.002, 100);
    assert_true(governor_scale(&governor) == 0.2);
    play(&governor, 0.005, 0.002, 100);
    assert_true(governor_scale(&governor) == 1);
}

static void one_slow_frame_changes_nothing(void **state) {
    (void)state;
    Governor governor = {0};
    assert_int_equal(play(&governor, 0.5, 0.002, 1) + play(&governor, 0.005, 0.002, 100), 0);
}

static void it_keeps_the_picture_where_the_window_itself_is_what_is_slow(void **state) {
    (void)state;
    Governor governor = {0};
    assert_int_equal(play(&governor, 0.01, 0.04, 100), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lowers_the_scale_just_enough_and_then_holds_still),
        cmocka_unit_test(it_returns_to_full_size_for_a_lighter_look),
        cmocka_unit_test(one_slow_frame_changes_nothing),
        cmocka_unit_test(it_keeps_the_picture_where_the_window_itself_is_what_is_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
