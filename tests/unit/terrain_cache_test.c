// What a terrain keeps between frames, by the calls that it makes to OpenGL.
#include "terrain_support.h"

#include "gpu/gl.h"
#include "view/atmosphere.h"

typedef struct {
    int shadow_draws, sky_tables, cloud_draws;
} Remade;

static Remade remade;
static PFNGLDEPTHFUNCPROC depth_func;
static PFNGLVIEWPORTPROC viewport;
static PFNGLTEXSUBIMAGE2DPROC write_texels;

static void count_shadows(GLenum test) {
    remade.shadow_draws += test == GL_LESS && glIsEnabled(GL_DEPTH_TEST);
    depth_func(test);
}

static void count_clouds(GLint x, GLint y, GLsizei width, GLsizei height) {
    remade.cloud_draws += width == 512 && height == 512;
    viewport(x, y, width, height);
}

static void count_sky(GLenum kind, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                      GLenum format, GLenum type, const void *texels) {
    remade.sky_tables += width == SKY_VIEW_WIDTH && height == SKY_VIEW_HEIGHT;
    write_texels(kind, level, x, y, width, height, format, type, texels);
}

static Remade draw_after(Renderer *renderer, Params *params, const char *edit, double seconds) {
    Texture target = {0};
    MUST(params_assign(params, edit, &error) &&
         texture_reserve(&target, (TextureDesc){8, 8, .format = FORMAT_RGBA8}, &error));
    remade = (Remade){0};
    depth_func = glDepthFunc;
    viewport = glViewport;
    write_texels = glTexSubImage2D;
    glDepthFunc = count_shadows;
    glViewport = count_clouds;
    glTexSubImage2D = count_sky;
    MUST(renderer_draw(renderer, params, &(Frame){seconds, 8, .height = 8}, &target, &error));
    glDepthFunc = depth_func;
    glViewport = viewport;
    glTexSubImage2D = write_texels;
    texture_free(&target);
    return remade;
}

static void only_what_an_edit_outdates_is_made_again(void **state) {
    Params params =
        TERRAIN_WITH("sun.shadows=on", "sky.model=physical", "sky.clouds=0.4", "pine.density=0.002");
    const struct {
        const char *edit;
        bool shadows, sky, clouds;
    } steps[] = {
        {"noise.seed=8", true, true, true},    // the first frame
        {"noise.seed=8", false, false, false}, // only time passes
        {"orbit.heading=77", false, false, false}, {"terrain.tree_cards=30", false, false, false},
        {"sun.strength=0.8", false, false, false}, {"noise.seed=9", true, false, false},
        {"pine.size=3", true, false, false},       {"sky.turbidity=5", false, true, false},
        {"sky.clouds=0.5", false, false, true},    {"sun.heading=10", true, false, true},
        {"sun.elevation=61", true, true, true},
    };
    for (int i = 0; i < COUNT_OF(steps); i++) {
        const Remade made = draw_after(*state, &params, steps[i].edit, i);
        if ((made.shadow_draws > 0) != steps[i].shadows || (made.sky_tables > 0) != steps[i].sky ||
            (made.cloud_draws > 0) != steps[i].clouds)
            fail_msg("%s: %d draws of shadows, %d sky tables, %d draws of the clouds' map", steps[i].edit,
                     made.shadow_draws, made.sky_tables, made.cloud_draws);
    }
    params_free(&params);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_what_an_edit_outdates_is_made_again)};
    return run_with_renderer(tests, COUNT_OF(tests));
}
