#include "gpu/guest_state.h"

#include "base/basics.h"
#include "gpu/buffer.h"
#include "gpu/gl.h"
#include "gpu/gpu.h"

#include <stdlib.h>

// Only the compatibility profile has these two, so glad does not name them.
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };

enum { MOST_UNITS = 192, MOST_INDICES = 32 }; // of draw buffers, and of viewports

// The first versions of OpenGL and of GLES that have something. Zero is all that we run on.
typedef struct {
    int gl, es;
} Since;

enum { NEVER = 99, COMPATIBILITY = 98, SRGB_CONTROL = 97 };

typedef struct {
    GLenum name;
    Since since;
} Item;

// clang-format off
#define ALL(name) {name, {0, 0}}
#define DESKTOP(name) {name, {0, NEVER}}
static const Item SWITCHES[] = {
    ALL(GL_DITHER), ALL(GL_CULL_FACE), ALL(GL_DEPTH_TEST), ALL(GL_STENCIL_TEST), ALL(GL_POLYGON_OFFSET_FILL),
    ALL(GL_RASTERIZER_DISCARD), ALL(GL_SAMPLE_ALPHA_TO_COVERAGE), ALL(GL_SAMPLE_COVERAGE), ALL(GL_SAMPLE_MASK),
    DESKTOP(GL_MULTISAMPLE), DESKTOP(GL_COLOR_LOGIC_OP), DESKTOP(GL_DEPTH_CLAMP), DESKTOP(GL_TEXTURE_CUBE_MAP_SEAMLESS),
    DESKTOP(GL_POLYGON_SMOOTH), DESKTOP(GL_PRIMITIVE_RESTART), DESKTOP(GL_SAMPLE_ALPHA_TO_ONE),
    DESKTOP(GL_CLIP_DISTANCE0), DESKTOP(GL_CLIP_DISTANCE1), DESKTOP(GL_CLIP_DISTANCE2), DESKTOP(GL_CLIP_DISTANCE3),
    DESKTOP(GL_CLIP_DISTANCE4), DESKTOP(GL_CLIP_DISTANCE5), DESKTOP(GL_CLIP_DISTANCE6), DESKTOP(GL_CLIP_DISTANCE7),
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, {43, 0}}, {GL_SAMPLE_SHADING, {40, 32}}, {GL_FRAMEBUFFER_SRGB, {0, SRGB_CONTROL}},
    {ALPHA_TEST, {COMPATIBILITY, NEVER}}, {POLYGON_STIPPLE, {COMPATIBILITY, NEVER}},
};

static const Item PIXEL_STORES[] = {
    ALL(GL_PACK_ALIGNMENT), ALL(GL_PACK_ROW_LENGTH), ALL(GL_PACK_SKIP_PIXELS), ALL(GL_PACK_SKIP_ROWS),
    ALL(GL_UNPACK_ALIGNMENT), ALL(GL_UNPACK_ROW_LENGTH), ALL(GL_UNPACK_SKIP_PIXELS), ALL(GL_UNPACK_SKIP_ROWS),
    ALL(GL_UNPACK_IMAGE_HEIGHT), ALL(GL_UNPACK_SKIP_IMAGES),
    DESKTOP(GL_PACK_SWAP_BYTES), DESKTOP(GL_UNPACK_SWAP_BYTES),
};
// clang-format on

struct GuestState {
    bool switches[COUNT_OF(SWITCHES)];
    GLint pixel_stores[COUNT_OF(PIXEL_STORES)];
    GLint depth_function, depth_mask, cull_face, front_face, polygon_modes[2], provoking_vertex, clamps_reads;
    GLenum clip_origin, clip_depth, derivative_hint;
    GLfloat offset_factor, offset_units, blend_color[4];

    int output_count, view_count, unit_count;
    struct {
        GLboolean blends, mask[4];
        GLint factors[4], equations[2];
    } outputs[MOST_INDICES];
    struct {
        GLboolean has_scissor;
        GLint scissor[4];
        GLfloat viewport[4], depths[2];
    } views[MOST_INDICES];
    struct {
        GLint texture, multisample_texture, cube, volume, sampler;
    } units[MOST_UNITS];

    GLint program, vertex_array, draw_framebuffer, read_framebuffer, renderbuffer, active_unit;
    GLint array_buffer, pack_buffer, unpack_buffer, indirect_buffer, storage_buffer;
    struct {
        GLint buffer;
        GLint64 start, size; // a size of zero is all of it
    } storage[MOST_STORAGE_BUFFERS];
    struct {
        GLint texture, level, is_layered, layer, access, format;
    } image; // at unit 0
};

static bool has(Since since) {
    if (since.gl == COMPATIBILITY && !gpu_is_es())
        return !(gl_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
    if (since.es == SRGB_CONTROL && gpu_is_es())
        return GLAD_GL_EXT_sRGB_write_control;
    return gpu_capabilities()->version_number >= (gpu_is_es() ? since.es : since.gl);
}

static bool has_clip_control(void) {
    return gpu_is_es() ? GLAD_GL_EXT_clip_control : has((Since){45, NEVER}) || GLAD_GL_ARB_clip_control;
}

// When each draw buffer got its own switch and mask, and its own blending; and when viewports became many.
static const Since OUTPUTS = {0, 32}, BLENDINGS = {40, 32}, VIEWS = {41, NEVER};

static GLint indexed(GLenum name, GLuint index, Since since) {
    GLint value = 0;
    has(since) ? glGetIntegeri_v(name, index, &value) : glGetIntegerv(name, &value);
    return value;
}

static void read_settings(GuestState *state) {
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        state->switches[i] = has(SWITCHES[i].since) && glIsEnabled(SWITCHES[i].name);
    for (int i = 0; i < COUNT_OF(PIXEL_STORES); i++)
        state->pixel_stores[i] = has(PIXEL_STORES[i].since) ? gl_integer(PIXEL_STORES[i].name) : 0;
    state->depth_function = gl_integer(GL_DEPTH_FUNC);
    state->depth_mask = gl_integer(GL_DEPTH_WRITEMASK);
    state->cull_face = gl_integer(GL_CULL_FACE_MODE);
    state->front_face = gl_integer(GL_FRONT_FACE);
    state->derivative_hint = (GLenum)gl_integer(GL_FRAGMENT_SHADER_DERIVATIVE_HINT);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    glGetFloatv(GL_BLEND_COLOR, state->blend_color);
    if (has_clip_control()) {
        state->clip_origin = (GLenum)gl_integer(GL_CLIP_ORIGIN);
        state->clip_depth = (GLenum)gl_integer(GL_CLIP_DEPTH_MODE);
    }
    if (gpu_is_es())
        return;
    state->polygon_modes[1] = 0; // a core context may answer with one mode for both faces
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    state->provoking_vertex = gl_integer(GL_PROVOKING_VERTEX);
    state->clamps_reads = gl_integer(GL_CLAMP_READ_COLOR);
}

static void write_settings(const GuestState *state) {
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        if (has(SWITCHES[i].since))
            gl_switch(SWITCHES[i].name, state->switches[i]);
    for (int i = 0; i < COUNT_OF(PIXEL_STORES); i++)
        if (has(PIXEL_STORES[i].since))
            glPixelStorei(PIXEL_STORES[i].name, state->pixel_stores[i]);
    glDepthFunc((GLenum)state->depth_function);
    glDepthMask((GLboolean)state->depth_mask);
    glCullFace((GLenum)state->cull_face);
    glFrontFace((GLenum)state->front_face);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, state->derivative_hint);
    glPolygonOffset(state->offset_factor, state->offset_units);
    glBlendColor(state->blend_color[0], state->blend_color[1], state->blend_color[2], state->blend_color[3]);
    if (has_clip_control())
        (gpu_is_es() ? glClipControlEXT : glClipControl)(state->clip_origin, state->clip_depth);
    if (gpu_is_es())
        return;
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
    if (state->polygon_modes[1] && state->polygon_modes[1] != state->polygon_modes[0])
        glPolygonMode(GL_BACK, (GLenum)state->polygon_modes[1]);
    glProvokingVertex((GLenum)state->provoking_vertex);
    glClampColor(GL_CLAMP_READ_COLOR, (GLenum)state->clamps_reads);
}

static void read_outputs(GuestState *state) {
    static const GLenum FACTORS[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    state->output_count = has(OUTPUTS) ? min_int(gl_integer(GL_MAX_DRAW_BUFFERS), MOST_INDICES) : 1;
    for (GLuint i = 0; i < (GLuint)state->output_count; i++) {
        GLboolean *mask = state->outputs[i].mask;
        state->outputs[i].blends = has(OUTPUTS) ? glIsEnabledi(GL_BLEND, i) : glIsEnabled(GL_BLEND);
        has(OUTPUTS) ? glGetBooleani_v(GL_COLOR_WRITEMASK, i, mask) : glGetBooleanv(GL_COLOR_WRITEMASK, mask);
        for (int j = 0; j < COUNT_OF(FACTORS); j++)
            state->outputs[i].factors[j] = indexed(FACTORS[j], i, BLENDINGS);
        state->outputs[i].equations[0] = indexed(GL_BLEND_EQUATION_RGB, i, BLENDINGS);
        state->outputs[i].equations[1] = indexed(GL_BLEND_EQUATION_ALPHA, i, BLENDINGS);
    }
}

// The first output's state goes to all of them, and then each other's to its own. One equation for both parts
// is the only way to those of KHR_blend_equation_advanced.
static void write_outputs(const GuestState *state) {
    for (GLuint i = 0; i < (GLuint)state->output_count; i++) {
        const GLboolean *mask = state->outputs[i].mask;
        const GLenum *factors = (const GLenum *)state->outputs[i].factors;
        const GLenum rgb = (GLenum)state->outputs[i].equations[0],
                     alpha = (GLenum)state->outputs[i].equations[1];
        if (i == 0) {
            gl_switch(GL_BLEND, state->outputs[i].blends);
            glColorMask(mask[0], mask[1], mask[2], mask[3]);
            glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
            rgb == alpha ? glBlendEquation(rgb) : glBlendEquationSeparate(rgb, alpha);
            continue;
        }
        (state->outputs[i].blends ? glEnablei : glDisablei)(GL_BLEND, i);
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        if (has(BLENDINGS)) {
            glBlendFuncSeparatei(i, factors[0], factors[1], factors[2], factors[3]);
            rgb == alpha ? glBlendEquationi(i, rgb) : glBlendEquationSeparatei(i, rgb, alpha);
        }
    }
}

static void read_views(GuestState *state) {
    state->view_count = has(VIEWS) ? min_int(gl_integer(GL_MAX_VIEWPORTS), MOST_INDICES) : 1;
    for (GLuint i = 0; i < (GLuint)state->view_count; i++) {
        GLfloat *viewport = state->views[i].viewport, *depths = state->views[i].depths;
        state->views[i].has_scissor = i ? glIsEnabledi(GL_SCISSOR_TEST, i) : glIsEnabled(GL_SCISSOR_TEST);
        GLint *scissor = state->views[i].scissor;
        i ? glGetIntegeri_v(GL_SCISSOR_BOX, i, scissor) : glGetIntegerv(GL_SCISSOR_BOX, scissor);
        i ? glGetFloati_v(GL_VIEWPORT, i, viewport) : glGetFloatv(GL_VIEWPORT, viewport);
        i ? glGetFloati_v(GL_DEPTH_RANGE, i, depths) : glGetFloatv(GL_DEPTH_RANGE, depths);
    }
}

static void write_views(const GuestState *state) {
    for (GLuint i = 0; i < (GLuint)state->view_count; i++) {
        const GLfloat *viewport = state->views[i].viewport, *depths = state->views[i].depths;
        const GLint *scissor = state->views[i].scissor;
        if (has(VIEWS)) {
            (state->views[i].has_scissor ? glEnablei : glDisablei)(GL_SCISSOR_TEST, i);
            glScissorIndexedv(i, scissor);
            glViewportIndexedfv(i, viewport);
            glDepthRangeIndexed(i, depths[0], depths[1]);
        } else {
            gl_switch(GL_SCISSOR_TEST, state->views[i].has_scissor);
            glScissor(scissor[0], scissor[1], scissor[2], scissor[3]);
            glViewport((GLint)viewport[0], (GLint)viewport[1], (GLsizei)viewport[2], (GLsizei)viewport[3]);
            gpu_is_es() ? glDepthRangef(depths[0], depths[1]) : glDepthRange(depths[0], depths[1]);
        }
    }
}

static void read_textures(GuestState *state) {
    state->active_unit = gl_integer(GL_ACTIVE_TEXTURE);
    for (int i = 0; i < state->unit_count; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        state->units[i].texture = gl_integer(GL_TEXTURE_BINDING_2D);
        state->units[i].multisample_texture = gl_integer(GL_TEXTURE_BINDING_2D_MULTISAMPLE);
        state->units[i].cube = gl_integer(GL_TEXTURE_BINDING_CUBE_MAP);
        state->units[i].volume = gl_integer(GL_TEXTURE_BINDING_3D);
        state->units[i].sampler = gl_integer(GL_SAMPLER_BINDING);
    }
    if (!gpu_capabilities()->has_compute)
        return;
    glGetIntegeri_v(GL_IMAGE_BINDING_NAME, 0, &state->image.texture);
    glGetIntegeri_v(GL_IMAGE_BINDING_LEVEL, 0, &state->image.level);
    glGetIntegeri_v(GL_IMAGE_BINDING_LAYERED, 0, &state->image.is_layered);
    glGetIntegeri_v(GL_IMAGE_BINDING_LAYER, 0, &state->image.layer);
    glGetIntegeri_v(GL_IMAGE_BINDING_ACCESS, 0, &state->image.access);
    glGetIntegeri_v(GL_IMAGE_BINDING_FORMAT, 0, &state->image.format);
}

static void write_textures(const GuestState *state) {
    for (int i = 0; i < state->unit_count; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        glBindTexture(GL_TEXTURE_2D, (GLuint)state->units[i].texture);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, (GLuint)state->units[i].multisample_texture);
        glBindTexture(GL_TEXTURE_CUBE_MAP, (GLuint)state->units[i].cube);
        glBindTexture(GL_TEXTURE_3D, (GLuint)state->units[i].volume);
        glBindSampler((GLuint)i, (GLuint)state->units[i].sampler);
    }
    glActiveTexture((GLenum)state->active_unit);
    if (gpu_capabilities()->has_compute)
        glBindImageTexture(0, (GLuint)state->image.texture, state->image.level,
                           (GLboolean)state->image.is_layered, state->image.layer,
                           (GLenum)state->image.access, (GLenum)state->image.format);
}

static void read_bindings(GuestState *state) {
    state->program = gl_integer(GL_CURRENT_PROGRAM);
    state->vertex_array = gl_integer(GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    state->renderbuffer = gl_integer(GL_RENDERBUFFER_BINDING);
    state->array_buffer = gl_integer(GL_ARRAY_BUFFER_BINDING);
    state->pack_buffer = gl_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    state->unpack_buffer = gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
}

static void write_bindings(const GuestState *state) {
    // A program that was deleted while in use is gone once another has been used.
    glUseProgram(glIsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    glBindVertexArray((GLuint)state->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, (GLuint)state->renderbuffer);
    glBindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
}

static void read_storage(GuestState *state) {
    if (!gpu_capabilities()->has_compute)
        return;
    state->indirect_buffer = gl_integer(GL_DRAW_INDIRECT_BUFFER_BINDING);
    state->storage_buffer = gl_integer(GL_SHADER_STORAGE_BUFFER_BINDING);
    for (GLuint i = 0; i < MOST_STORAGE_BUFFERS; i++) {
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, &state->storage[i].buffer);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, i, &state->storage[i].start);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, &state->storage[i].size);
    }
}

static void write_storage(const GuestState *state) {
    if (!gpu_capabilities()->has_compute)
        return;
    for (GLuint i = 0; i < MOST_STORAGE_BUFFERS; i++) {
        const GLuint buffer = (GLuint)state->storage[i].buffer;
        if (buffer && state->storage[i].size > 0)
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, (GLintptr)state->storage[i].start,
                              (GLsizeiptr)state->storage[i].size);
        else
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer);
    }
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)state->storage_buffer);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, (GLuint)state->indirect_buffer);
}

static void write_new_context(int unit_count) {
    GuestState fresh = {
        .depth_function = GL_LESS,
        .depth_mask = GL_TRUE,
        .clip_origin = GL_LOWER_LEFT,
        .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
        .cull_face = GL_BACK,
        .front_face = GL_CCW,
        .polygon_modes = {GL_FILL},
        .provoking_vertex = GL_LAST_VERTEX_CONVENTION,
        .derivative_hint = GL_DONT_CARE,
        .clamps_reads = GL_FIXED_ONLY,
        .output_count = 1,
        .view_count = 1,
        .unit_count = unit_count,
        .outputs = {{.mask = {1, 1, 1, 1}, {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}, {GL_FUNC_ADD, GL_FUNC_ADD}}},
        .views = {{.depths = {0, 1}}},
        .active_unit = GL_TEXTURE0,
        .image = {.access = GL_READ_ONLY, .format = GL_R8},
    };
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        fresh.switches[i] = SWITCHES[i].name == GL_DITHER || SWITCHES[i].name == GL_MULTISAMPLE;
    for (int i = 0; i < COUNT_OF(PIXEL_STORES); i++)
        fresh.pixel_stores[i] =
            PIXEL_STORES[i].name == GL_PACK_ALIGNMENT || PIXEL_STORES[i].name == GL_UNPACK_ALIGNMENT ? 4 : 0;
    guest_state_restore(&fresh);
}

GuestState *guest_state_create(Error *error) {
    GuestState *state = calloc(1, sizeof *state);
    if (!state)
        error_set(error, "out of memory");
    return state;
}

void guest_state_save(GuestState *state, int units) {
    state->unit_count = min_int(min_int(units, MOST_UNITS), gpu_capabilities()->max_texture_units);
    read_settings(state);
    read_outputs(state);
    read_views(state);
    read_textures(state);
    read_bindings(state);
    read_storage(state);
    write_new_context(state->unit_count);
}

void guest_state_restore(const GuestState *state) {
    write_settings(state);
    write_outputs(state);
    write_views(state);
    write_textures(state);
    write_bindings(state);
    write_storage(state);
}
