#include "gpu/gpu.h"

#include "base/text.h"
#include "gpu/gl.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const GpuLevelFacts GPU_LEVELS[] = {
    [GPU_ANY_LEVEL] = {"auto", .name = "OpenGL 3.3 or OpenGL ES 3.1"},
    [GPU_GL_45] = {"4.5", "OpenGL 4.5", "#version 450 core", 4, 5},
    [GPU_GL_33] = {"3.3", "OpenGL 3.3", "#version 330 core", 3, 3},
    [GPU_ES_31] = {"es", "OpenGL ES 3.1", "#version 310 es", 3, 1},
};

// These go with glad's table of functions, of which a process has one.
static GpuCapabilities loaded;
static _Thread_local char complaint[512];

bool gpu_level_parse(const char *option, GpuLevel *level, Error *error) {
    const char *word = option ? option : getenv("NOISESCAPE_GL");
    for (*level = GPU_ANY_LEVEL; *level < GPU_LEVEL_END; ++*level)
        if (!word || !*word || span_is(span_of(word), GPU_LEVELS[*level].option))
            return true;
    return FAIL(error, "%s'%.60s' is no level of OpenGL: the levels are 4.5, es, 3.3 and auto",
                option ? "" : "NOISESCAPE_GL: ", word);
}

static bool is_among(const char *renderer, const char *const *names) {
    while (*names && !strstr(renderer, *names))
        names++;
    return *names != NULL;
}

static void describe(GpuLevel level, int version_number) {
    const bool is_es = level == GPU_ES_31, is_full = level == GPU_GL_45;
    loaded = (GpuCapabilities){
        .level = level,
        .version_number = version_number,
        .max_texture_size = gl_integer(GL_MAX_TEXTURE_SIZE),
        .max_texture_units = gl_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS),
        .has_compute = is_full,
        .has_clip_control = is_full,
        .has_clip_distances = !is_es,
        .draws_floats = !is_es || GLAD_GL_EXT_color_buffer_float,
        .filters_floats = !is_es || GLAD_GL_OES_texture_float_linear,
        .compiles_in_background = GLAD_GL_KHR_parallel_shader_compile,
    };
    snprintf(loaded.renderer, sizeof loaded.renderer, "%s", glGetString(GL_RENDERER));
    snprintf(loaded.version, sizeof loaded.version, "%s", glGetString(GL_VERSION));
    loaded.is_llvmpipe = starts_with(loaded.renderer, "llvmpipe");
    const char *mesa = strstr(loaded.version, "Mesa ");
    loaded.converts_slowly = loaded.is_llvmpipe && mesa && strtol(mesa + strlen("Mesa "), NULL, 10) >= 24;
    loaded.is_software =
        is_among(loaded.renderer, (const char *[]){"llvmpipe", "softpipe", "SwiftShader", NULL});
    loaded.has_timers = !is_es && !loaded.is_software; // llvmpipe's time only a part of its work
}

bool gpu_load(ns_loader loader, GpuLevel level, Error *error) {
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    const bool is_es = version && starts_with(version, "OpenGL ES");
    const int found = !version ? 0 : is_es ? gladLoadGLES2(loader) : gladLoadGL(loader);
    if (!found)
        return FAIL(error, "no OpenGL context is current, or its functions cannot be loaded");
    for (GpuLevel each = GPU_GL_45; each < GPU_LEVEL_END; each++) {
        if ((!level || each == level) && is_es == (each == GPU_ES_31) &&
            found >= GLAD_MAKE_VERSION(GPU_LEVELS[each].major, GPU_LEVELS[each].minor)) {
            describe(each, 10 * GLAD_VERSION_MAJOR(found) + GLAD_VERSION_MINOR(found));
            return true;
        }
    }
    return FAIL(error, "%s is needed, but the driver offers %.100s: update the graphics driver",
                GPU_LEVELS[level].name, version);
}

const GpuCapabilities *gpu_capabilities(void) {
    return &loaded;
}

// A shader's faults are told by its log.
static void GLAD_API_PTR note_complaint(GLenum source, GLenum type, GLuint id, GLenum severity,
                                        GLsizei length, const GLchar *message, const void *context) {
    (void)id, (void)severity, (void)length, (void)context;
    if (source == GL_DEBUG_SOURCE_API &&
        (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) && !complaint[0])
        snprintf(complaint, sizeof complaint, ": %s", message);
}

void gpu_watch_errors(void) {
    if (!getenv("NOISESCAPE_GL_DEBUG") || !GLAD_GL_KHR_debug)
        return;
    (gpu_is_es() ? glDebugMessageCallbackKHR : glDebugMessageCallback)(note_complaint, NULL);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

bool gpu_check(const char *doing, Error *error) {
    const GLenum code = glGetError();
    if (code == GL_NO_ERROR && !complaint[0])
        return true;
    // A lost context reports errors for ever, so the draining is bounded.
    for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR; i++)
        continue;
    if (code == GL_OUT_OF_MEMORY)
        error_set(error, "the GPU ran out of memory while %s: try a smaller size", doing);
    else
        error_set(error, "OpenGL error 0x%04x while %s%s", code, doing, complaint);
    complaint[0] = '\0';
    return false;
}

void gpu_finish(void) {
    glFinish();
}

GpuTimer gpu_timer_start(void) {
    GLuint query = 0;
    if (loaded.has_timers) {
        glGenQueries(1, &query);
        glBeginQuery(GL_TIME_ELAPSED, query);
    }
    return query;
}

double gpu_timer_seconds(GpuTimer timer) {
    if (!timer)
        return NAN;
    GLuint64 nanoseconds = 0;
    glEndQuery(GL_TIME_ELAPSED);
    glGetQueryObjectui64v(timer, GL_QUERY_RESULT, &nanoseconds);
    glDeleteQueries(1, &timer);
    return 1e-9 * (double)nanoseconds;
}
