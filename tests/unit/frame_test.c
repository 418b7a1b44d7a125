// What a frame must not do, and how the GPU layer fails. CMakeLists.txt links this with the wrappers below.
#include "terrain_support.h"

#include "engine/fade.h"
#include "gpu/gl.h"
#include "model/skeleton.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int comparisons, look_ups, poses, data_writes;
    const char *compared; // the last string
} Counts;

static Counts counts;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,cert-dcl37-c,cert-dcl51-cpp)
#define WRAP(type, name, parameters, arguments, count)                                                       \
    type __real_##name parameters;                                                                           \
    type __wrap_##name parameters {                                                                          \
        count;                                                                                               \
        return __real_##name arguments;                                                                      \
    }
#define COMPARED (counts.comparisons++, counts.compared = b)

WRAP(int, strcmp, (const char *a, const char *b), (a, b), COMPARED)
WRAP(int, strcasecmp, (const char *a, const char *b), (a, b), COMPARED)
WRAP(int, strncmp, (const char *a, const char *b, size_t n), (a, b, n), COMPARED)
WRAP(int, strncasecmp, (const char *a, const char *b, size_t n), (a, b, n), COMPARED)
WRAP(char *, strstr, (const char *a, const char *b), (a, b), COMPARED)
WRAP(bool, span_is, (Span a, const char *b), (a, b), COMPARED)
WRAP(int, params_find, (const Params *a, const char *b), (a, b), COMPARED)
WRAP(const mat4s *, skeleton_pose, (Skeleton * a, const Controls *b, bool c), (a, b, c), counts.poses++)
WRAP(bool, texture_write_data, (Texture * a, Format b, const void *c, int d, Error *e), (a, b, c, d, e),
     counts.data_writes++)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,cert-dcl37-c,cert-dcl51-cpp)

static PFNGLGETUNIFORMLOCATIONPROC find_uniform;

static GLint count_look_up(GLuint program, const GLchar *name) {
    counts.look_ups++;
    return find_uniform(program, name);
}

// Leaves the counts of the second frame, and frees the parameters.
static void assert_no_strings(Renderer *renderer, Params params) {
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){8, 8, .format = FORMAT_RGBA8}, &error));
    find_uniform = glGetUniformLocation;
    glGetUniformLocation = count_look_up;
    counts = (Counts){0};
    MUST(renderer_draw(renderer, &params, &(Frame){.width = 8, .height = 8}, &target, &error));
    const Counts first = counts;
    counts = (Counts){0};
    MUST(
        renderer_draw(renderer, &params, &(Frame){.seconds = 0.3, .width = 8, .height = 8}, &target, &error));
    glGetUniformLocation = find_uniform;
    assert_true(first.comparisons > 0 && first.look_ups > 0);
    if (counts.comparisons)
        fail_msg("%d comparisons, the last with '%s'", counts.comparisons, counts.compared);
    assert_int_equal(counts.look_ups, 0);
    texture_free(&target);
    params_free(&params);
}

static void a_pattern_with_a_wave_compares_no_strings(void **state) {
    assert_no_strings(*state, PARAMS_WITH("pattern.folds=1", "modulate.pattern.folds=sine 4 0.5"));
}

static void a_terrain_compares_no_strings(void **state) {
    assert_no_strings(*state, TERRAIN_WITH("water.level=5", "palm.density=0.002", "terrain.drift=0.1"));
}

static void the_band_compares_no_strings_and_poses_each_walker_once(void **state) {
    assert_no_strings(*state,
                      PARAMS_WITH("scene=band", "walker.count=5", "sun.shadows=on", "camera.antialias=off"));
    assert_int_equal(counts.poses, 5);
    assert_int_equal(counts.data_writes, 1);
}

static Params shader_with(const char *code) {
    char assignment[] = "shader.file=/tmp/noisescape-XXXXXX.frag", *path = strchr(assignment, '/');
    const int file = mkstemps(path, sizeof ".frag" - 1);
    assert_int_equal(write(file, code, strlen(code)), strlen(code));
    close(file);
    const Params params = PARAMS_WITH("scene=shader", assignment);
    unlink(path);
    return params;
}

static void a_users_shader_compares_no_strings(void **state) {
    assert_no_strings(*state, shader_with("uniform float u_time, level = 0.5;\n"
                                          "void main() { gl_FragColor = vec4(level * u_time); }"));
}

static void a_uniform_that_nothing_sets_is_refused(void **state) {
    ShaderSource stages[2] = {0};
    text_add(&stages[0].text, "void main() { gl_Position = vec4(0.0); }");
    text_add(&stages[1].text,
             "uniform mediump vec4 u_stray; out mediump vec4 c; void main() { c = u_stray; }");
    const ProgramDesc desc = {"", .sources = stages, .resolver = {NULL, uniforms_resolve}, .waits = true};
    Program *program = NULL;
    Error error;
    assert_false(program_cache_get(renderer_runner(*state)->programs, &desc, &program, &error));
    assert_string_equal(error.message,
                        "a shader has the uniform u_stray, which no code sets and no key is named like");
    shader_source_free(&stages[0]);
    shader_source_free(&stages[1]);
}

static PFNGLGETSHADERINFOLOGPROC read_log;
static long error_offset;

static void find_error(GLuint shader, GLsizei size, GLsizei *length, GLchar *log) {
    read_log(shader, size, length, log);
    const char *found = strstr(log, "missing_name");
    error_offset = found ? found - log : -1;
}

static void an_error_shows_after_many_warnings(void **state) {
    Text code = {0};
    for (int i = 0; i < 60; i++)
        text_format(&code, "#extension GL_NS_absent_%d : warn\n", i);
    text_add(&code, "void main() { gl_FragColor = vec4(missing_name); }");
    Params params = shader_with(text_string(&code));
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){1, 1, .format = FORMAT_RGBA8}, &error));
    read_log = glGetShaderInfoLog;
    glGetShaderInfoLog = find_error;
    Error error;
    assert_false(renderer_draw(*state, &params, &(Frame){.width = 1, .height = 1}, &target, &error));
    glGetShaderInfoLog = read_log;
    assert_true(error_offset > 2048);
    if (!strstr(error.message, "missing_name"))
        fail_msg("%s", error.message);
    texture_free(&target);
    params_free(&params);
    text_free(&code);
}

static void debugging_gives_the_drivers_words(void **state) {
    (void)state;
    Error error;
    glEnable(GL_TRIANGLES);
    assert_false(gpu_check("testing", &error));
    assert_true(starts_with(error.message, "OpenGL error 0x0500 while testing: GL_INVALID_ENUM"));
    MUST(gpu_check("testing", &error));
}

static PFNGLDRAWARRAYSINSTANCEDPROC draw_arrays;
static int samplers, feedback_loops;

static void count_feedback_loops(GLenum shape, GLint first, GLsizei count, GLsizei instances) {
    const GLuint program = (GLuint)gl_integer(GL_CURRENT_PROGRAM);
    GLint target = 0, uniforms = 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &target);
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        char name[256];
        GLint size = 0, unit = 0;
        GLenum type = 0;
        glGetActiveUniform(program, i, sizeof name, NULL, &size, &type, name);
        if (type != GL_SAMPLER_2D)
            continue;
        glGetUniformiv(program, glGetUniformLocation(program, name), &unit);
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        samplers++;
        feedback_loops += gl_integer(GL_TEXTURE_BINDING_2D) == target;
    }
    draw_arrays(shape, first, count, instances);
}

static void warming_a_fade_never_samples_its_target(void **state) {
    Params params = PARAMS_WITH("scene=pattern");
    draw_arrays = glDrawArraysInstanced;
    glDrawArraysInstanced = count_feedback_loops;
    MUST(fader_warm(*state, (FadeSource){.params = &params}, &(Frame){.width = 8, .height = 8}, &error));
    glDrawArraysInstanced = draw_arrays;
    assert_int_equal(samplers, 1);
    assert_int_equal(feedback_loops, 0);
    params_free(&params);
}

int main(void) {
    setenv("NOISESCAPE_GL_DEBUG", "1", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_with_a_wave_compares_no_strings),
        cmocka_unit_test(a_terrain_compares_no_strings),
        cmocka_unit_test(the_band_compares_no_strings_and_poses_each_walker_once),
        cmocka_unit_test(a_users_shader_compares_no_strings),
        cmocka_unit_test(a_uniform_that_nothing_sets_is_refused),
        cmocka_unit_test(an_error_shows_after_many_warnings),
        cmocka_unit_test(debugging_gives_the_drivers_words),
        cmocka_unit_test(warming_a_fade_never_samples_its_target),
    };
    return run_with_renderer(tests, COUNT_OF(tests));
}
