// What Xvfb and llvmpipe cannot show: several monitors, and the live output as a GPU reads it.
#include "support.h"

#include "base/basics.h"
#include "gpu/headless.h"
#include "player/live_output.h"
#include "player/monitors.h"
#include "player/wall.h"

#include <unistd.h>

// These three stand in for GLFW's own.
struct GLFWmonitor {
    int x, y;
    GLFWvidmode mode;
};

GLFWmonitor **glfwGetMonitors(int *count) {
    static GLFWmonitor monitors[] = {{1080, 400, {.width = 1920, .height = 1080}},
                                     {0, 100, {.width = 1080, .height = 1920}},
                                     {3000, 0, {.width = 800, .height = 600}}};
    static GLFWmonitor *list[] = {&monitors[0], &monitors[1], &monitors[2]};
    *count = COUNT_OF(list);
    return list;
}

const GLFWvidmode *glfwGetVideoMode(GLFWmonitor *monitor) {
    return &monitor->mode;
}

void glfwGetMonitorPos(GLFWmonitor *monitor, int *xpos, int *ypos) {
    *xpos = monitor->x;
    *ypos = monitor->y;
}

static void the_bounds_hold_every_monitor(void **state) {
    (void)state;
    const Rectangle bounds = monitors_bounds(), wanted = {0, 0, 3800, 2020};
    assert_memory_equal(&bounds, &wanted, sizeof bounds);
}

static void regions_meet_at_any_scale(void **state) {
    (void)state;
    for (int percent = 5; percent <= 400; percent++) {
        const Frame upper_left = region_frame((Region){71, 37, 0, 0, 151, 93}, percent / 100.0);
        const Frame lower_right = region_frame((Region){80, 56, 71, 37, 151, 93}, percent / 100.0);
        assert_int_equal(upper_left.piece.width, lower_right.piece.x);
        assert_int_equal(upper_left.piece.y, lower_right.piece.height);
        assert_int_equal(upper_left.piece.width + lower_right.piece.width, upper_left.width);
        assert_int_equal(upper_left.piece.height + lower_right.piece.height, upper_left.height);
    }
}

static void an_overlapped_read_sends_the_picture_as_it_was_asked_for(void **state) {
    (void)state;
    Headless *context = NULL;
    MUST((context = headless_create(&error)));
    Texture picture = {0};
    LiveOutput output = {1, 2, 30, .overlaps = true};
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    MUST(texture_reserve(&picture, (TextureDesc){1, 2, .format = FORMAT_RGBA8}, &error));
    texture_write(&picture, texture_whole(&picture), (unsigned char[]){1, 2, 3, 255, 4, 5, 6, 255});
    MUST(live_output_open(&output, ends[1], &error));
    MUST(live_output_step(&output, &picture, true, &error));
    assert_true(live_output_is_behind(&output));
    texture_clear(&picture, (double[]){0, 0, 0, 0}, 0);
    MUST(live_output_step(&output, &picture, false, &error));
    assert_false(live_output_is_behind(&output));

    unsigned char frame[6];
    assert_int_equal(read(ends[0], frame, sizeof frame), sizeof frame);
    assert_memory_equal(frame, "\4\5\6\1\2\3", sizeof frame);
    live_output_close(&output);
    close(ends[0]);
    close(ends[1]);
    texture_free(&picture);
    headless_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bounds_hold_every_monitor),
        cmocka_unit_test(regions_meet_at_any_scale),
        cmocka_unit_test(an_overlapped_read_sends_the_picture_as_it_was_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
