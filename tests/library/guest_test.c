// The library in a program that has an EGL context of its own, in a state as odd as can be.
#include "support.h"

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

// clang-format off
static const GLenum SWITCHES[] = {
    GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP,
    GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART, GL_SAMPLE_MASK,
    GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE5,
};
static const GLenum STORES[] = {
    GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES,
};
static const GLenum VALUES[] = {
    GL_MULTISAMPLE, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK, GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE, GL_CULL_FACE_MODE,
    GL_FRONT_FACE, GL_POLYGON_MODE, GL_POLYGON_OFFSET_FACTOR, GL_PROVOKING_VERTEX, GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_ACTIVE_TEXTURE,
    GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_BINDING,
    GL_ARRAY_BUFFER_BINDING, GL_COLOR_CLEAR_VALUE, GL_DEPTH_CLEAR_VALUE, GL_SCISSOR_BOX, GL_DRAW_INDIRECT_BUFFER_BINDING,
    GL_BLEND_COLOR,
};
static const GLenum INDEXED[] = {
    GL_VIEWPORT, GL_DEPTH_RANGE, GL_COLOR_WRITEMASK, GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
    GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
    GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_FORMAT,
};
static const GLenum OF_UNITS[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_SAMPLER_BINDING};
// clang-format on

#define EACH_NAME(list)                                                                                      \
    for (const GLenum *name = (list); name < (list) + sizeof(list) / sizeof *(list); name++)

enum { UNITS = 16 };

typedef struct {
    GLint values[256][4];
} Snapshot;

static Snapshot snapshot(void) {
    Snapshot all = {0};
    GLint active = 0, count = 0;
    EACH_NAME(SWITCHES) glGetIntegerv(*name, all.values[count++]);
    EACH_NAME(STORES) glGetIntegerv(*name, all.values[count++]);
    EACH_NAME(VALUES) glGetIntegerv(*name, all.values[count++]);
    for (GLuint index = 0; index < 8; index++)
        EACH_NAME(INDEXED) glGetIntegeri_v(*name, index, all.values[count++]);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        EACH_NAME(OF_UNITS) glGetIntegerv(*name, all.values[count++]);
    }
    glActiveTexture((GLenum)active);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return all;
}

static GLuint new_texture(GLenum format, int width) {
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, width, HEIGHT);
    return texture;
}

static void bind_odd_objects(void) {
    GLuint buffers[2], framebuffers[2], array = 0, volume = 0, sampler = 0;
    glCreateBuffers(2, buffers);
    glNamedBufferData(buffers[0], 512, NULL, GL_STATIC_DRAW);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffers[0]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffers[0]);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffers[0], 256, 16);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 7, buffers[0]);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffers[1]);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffers[1]);
    glCreateFramebuffers(2, framebuffers);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[0]);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[1]);
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    glUseProgram(
        glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &(const char *){"#version 450\nvoid main() {}"}));
    glCreateTextures(GL_TEXTURE_3D, 1, &volume);
    glCreateSamplers(1, &sampler); // wants mipmaps, so most textures would read as black
    const GLuint flat = new_texture(GL_RG8, WIDTH);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glBindTextureUnit(unit, flat);
        glBindTextureUnit(unit, volume);
        glBindSampler(unit, sampler);
    }
    glBindImageTexture(0, flat, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RG8);
    glActiveTexture(GL_TEXTURE3);
}

static void make_state_odd(void) {
    EACH_NAME(SWITCHES) glEnable(*name);
    EACH_NAME(STORES) glPixelStorei(*name, 8);
    glDisable(GL_MULTISAMPLE);
    glScissor(1, 1, 2, 2);
    glViewport(3, 4, 5, 6);
    glViewportIndexedf(1, 7, 8, 9, 10);
    glDepthRange(1, 0);
    glBlendFunc(GL_ZERO, GL_DST_COLOR);
    glBlendFunci(1, GL_DST_ALPHA, GL_ONE);
    glBlendEquation(GL_MIN);
    glBlendColor(0.25F, 0.5F, 0.75F, 1);
    glColorMaski(0, GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glLogicOp(GL_INVERT);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(90, 90);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glSampleMaski(0, 0);
    glSampleCoverage(0, GL_FALSE);
    glPrimitiveRestartIndex(1);
    bind_odd_objects();
}

static Picture read_texture(GLuint texture) {
    Picture picture;
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    EACH_NAME(STORES) glPixelStorei(*name, *name == GL_PACK_ALIGNMENT || *name == GL_UNPACK_ALIGNMENT);
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof picture, &picture);
    return flipped(picture);
}

static EGLDisplay display(void) {
    return eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
}

static void use(EGLContext context) {
    assert_true(eglMakeCurrent(display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
}

static EGLContext new_context(EGLenum api) {
    static const EGLint CORE[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    static const EGLint EMBEDDED[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    assert_true(eglInitialize(display(), NULL, NULL) && eglBindAPI(api));
    EGLContext context = eglCreateContext(display(), EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          api == EGL_OPENGL_API ? CORE : EMBEDDED);
    assert_non_null(context);
    use(context);
    return context;
}

static void compare_scene(ns_renderer *own, ns_renderer *guest, const char *source) {
    ns_preset *preset = opened(source);
    MUST(ns_preset_set(preset, "terrain.vertices", "65", &error));
    const Picture wanted = drawn(own, preset, FRAME(.seconds = 0.2));
    const GLuint texture = new_texture(GL_SRGB8_ALPHA8, WIDTH);
    make_state_odd();
    const Snapshot before = snapshot();
    glEnable(GL_RED); // an error that is not ours
    MUST(ns_render_texture(guest, preset, FRAME(.seconds = 0.2), texture, &error));
    assert_true(same(drawn(guest, preset, FRAME(.seconds = 0.2)), wanted));
    float values[2];
    MUST(ns_sample_noise(own, preset, 0, (double[]){0.1, 0.2, 0.3}, 1, &values[0], &error));
    MUST(ns_sample_noise(guest, preset, 0, (double[]){0.1, 0.2, 0.3}, 1, &values[1], &error));
    assert_true(values[0] == values[1]);
    const Snapshot after = snapshot();
    assert_memory_equal(&before, &after, sizeof before);
    assert_true(same(read_texture(texture), wanted));
    ns_preset_destroy(preset);
}

static void odd_state_survives_and_spoils_nothing(void **state) {
    (void)state;
    new_context(EGL_OPENGL_API);
    for (ns_path path = NS_PATH_FRAGMENT; path <= NS_PATH_COMPUTE; path++) {
        ns_renderer *own = created(NULL, path), *guest = created(eglGetProcAddress, path);
        compare_scene(own, guest, "lava");
        compare_scene(own, guest, DYE);
        compare_scene(own, guest, ROOT "/tests/library/crowded.fs");
        compare_scene(own, guest, path == NS_PATH_FRAGMENT ? "island" : "mobius");
        ns_renderer_destroy(own);
        ns_renderer_destroy(guest);
    }
}

static void alpha_replaces_that_of_a_texture_or_a_framebuffer(void **state) {
    (void)state;
    new_context(EGL_OPENGL_API);
    ns_preset *preset = NULL;
    MUST(preset = ns_preset_parse(TRANSLUCENT, &error));
    ns_renderer *guest = created(eglGetProcAddress, NS_PATH_FRAGMENT);
    GLuint texture = new_texture(GL_RGBA8, WIDTH), framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    make_state_odd();
    MUST(ns_render_texture(guest, preset, FRAME(), texture, &error));
    assert_memory_equal(read_texture(texture).rows[3][5], "\xff\x99\x00\x55", 4);
    MUST(ns_render_framebuffer(guest, preset, FRAME(.is_premultiplied = 1), framebuffer, &error));
    assert_memory_equal(read_texture(texture).rows[3][5], "\x55\x33\x00\x55", 4);
    ns_renderer_destroy(guest);
    ns_preset_destroy(preset);
}

static void a_renderers_own_context_leaves_the_callers_current(void **state) {
    (void)state;
    EGLContext context = new_context(EGL_OPENGL_ES_API);
    ns_preset *preset = opened("lava");
    ns_renderer *renderer = created(NULL, NS_PATH_AUTO);
    assert_ptr_equal(eglGetCurrentContext(), context);
    drawn(renderer, preset, FRAME());
    ns_renderer_destroy(renderer);
    assert_ptr_equal(eglGetCurrentContext(), context);
    assert_int_equal(eglQueryAPI(), EGL_OPENGL_ES_API);
    use(context); // fails if the display was terminated
    REFUSED(ns_renderer_create(&(ns_renderer_options){.loader = eglGetProcAddress, .gl = "4.5"}, &error),
            "4.5 is needed");
    ns_preset_destroy(preset);
}

static int blits;

static void count_blit(void) {
    blits++;
}

static ns_function load_with_counter(const char *name) {
    return strcmp(name, "glBlitFramebuffer") == 0 ? count_blit : eglGetProcAddress(name);
}

static void each_renderer_calls_the_functions_of_its_own_loader(void **state) {
    (void)state;
    new_context(EGL_OPENGL_API);
    ns_preset *preset = opened("lava");
    ns_renderer *renderers[] = {created(load_with_counter, NS_PATH_AUTO),
                                created(eglGetProcAddress, NS_PATH_AUTO)};
    for (int i = 0; i < 4; i++) {
        MUST(ns_render_texture(renderers[i % 2], preset, FRAME(), new_texture(GL_RGBA8, WIDTH), &error));
        assert_int_equal(blits, i / 2 + 1);
    }
    ns_renderer_destroy(renderers[0]);
    ns_renderer_destroy(renderers[1]);
    ns_preset_destroy(preset);
}

static void a_wrong_context_or_target_is_named(void **state) {
    (void)state;
    EGLContext context = new_context(EGL_OPENGL_API);
    ns_preset *preset = opened("lava");
    ns_renderer *guest = created(eglGetProcAddress, NS_PATH_AUTO);
    REFUSED(ns_render_texture(guest, preset, FRAME(), 999, &error), "no GL_TEXTURE_2D with the name 999");
    REFUSED(ns_render_texture(guest, preset, FRAME(), new_texture(GL_RGBA8, 44), &error),
            "44 x 31 pixels cannot");
    REFUSED(ns_render_texture(guest, preset, FRAME(), new_texture(GL_RGBA8UI, 45), &error), "normalized");
    REFUSED(ns_render_framebuffer(guest, preset, FRAME(), 999, &error), "none with the name 999");
    REFUSED(ns_render_framebuffer(guest, preset, FRAME(), 0, &error), "not complete");
    assert_int_equal(glGetError(), GL_NO_ERROR);

    new_context(EGL_OPENGL_API);
    bind_odd_objects();
    REFUSED(ns_render_framebuffer(guest, preset, FRAME(), 1, &error), "is not current");
    use(EGL_NO_CONTEXT);
    REFUSED(ns_render_framebuffer(guest, preset, FRAME(), 1, &error), "is not current");
    REFUSED(ns_renderer_create(&(ns_renderer_options){.loader = eglGetProcAddress}, &error),
            "no OpenGL context");
    use(context);
    drawn(guest, preset, FRAME());
    ns_renderer_destroy(guest);
    ns_preset_destroy(preset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_state_survives_and_spoils_nothing),
        cmocka_unit_test(alpha_replaces_that_of_a_texture_or_a_framebuffer),
        cmocka_unit_test(a_renderers_own_context_leaves_the_callers_current),
        cmocka_unit_test(each_renderer_calls_the_functions_of_its_own_loader),
        cmocka_unit_test(a_wrong_context_or_target_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
