// The library in a program with a window, whose context comes from GLX and has the compatibility profile.
#include "support.h"

#include <GLFW/glfw3.h>

static void a_window_shows_what_a_renderers_own_context_draws(void **state) {
    (void)state;
    assert_true(glfwInit());
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "host", NULL, NULL);
    assert_non_null(window);
    glfwMakeContextCurrent(window);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_NEVER, 0);

    ns_preset *preset = opened("lava");
    ns_renderer *own = created(NULL, NS_PATH_FRAGMENT),
                *guest = created(glfwGetProcAddress, NS_PATH_FRAGMENT);
    const Picture wanted = drawn(own, preset, FRAME());
    ns_renderer_destroy(own);
    MUST(ns_render_framebuffer(guest, preset, FRAME(), 0, &error));
    Picture shown = {0};
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, &shown);
    assert_true(same(flipped(shown), wanted));
    assert_true(glIsEnabled(GL_ALPHA_TEST));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    ns_renderer_destroy(guest);
    ns_preset_destroy(preset);
    glfwTerminate();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_window_shows_what_a_renderers_own_context_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
