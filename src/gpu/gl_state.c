#include "gpu/gl_state.h"

#include "base/basics.h"

// Only the compatibility profile has these two, so glad does not name them.
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, OLD_SWITCHES = 2 };

// clang-format off
static const GLenum SWITCHES[] = {
    GL_DITHER, GL_MULTISAMPLE, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_STENCIL_TEST,
    GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING, GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7,
    ALPHA_TEST, POLYGON_STIPPLE,
};

static const GLenum PIXEL_STORES[] = {
    GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SWAP_BYTES,
    GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_PACK_LSB_FIRST,
    GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SWAP_BYTES,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_LSB_FIRST,
};

// Binding no texture to a unit unbinds those of every kind.
#define KIND(name) {GL_TEXTURE_##name, GL_TEXTURE_BINDING_##name}
static const struct { GLenum target, binding; } TEXTURE_KINDS[] = {
    KIND(1D), KIND(2D), KIND(3D), KIND(1D_ARRAY), KIND(2D_ARRAY), KIND(RECTANGLE), KIND(BUFFER),
    KIND(CUBE_MAP), KIND(CUBE_MAP_ARRAY), KIND(2D_MULTISAMPLE), KIND(2D_MULTISAMPLE_ARRAY),
};
// clang-format on

_Static_assert(COUNT_OF(SWITCHES) == STATE_SWITCHES && COUNT_OF(PIXEL_STORES) == STATE_PIXEL_STORES &&
                   COUNT_OF(TEXTURE_KINDS) == STATE_TEXTURE_KINDS,
               "a GlState has room for each");

static int switch_count(void) {
    const bool is_core = gl_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT;
    return STATE_SWITCHES - (is_core ? OLD_SWITCHES : 0);
}

static GLint indexed(GLenum name, GLuint index) {
    GLint value = 0;
    glGetIntegeri_v(name, index, &value);
    return value;
}

static void read_settings(GlState *state) {
    for (int i = 0, count = switch_count(); i < count; i++)
        state->switches[i] = glIsEnabled(SWITCHES[i]);
    for (int i = 0; i < STATE_PIXEL_STORES; i++)
        state->pixel_stores[i] = gl_integer(PIXEL_STORES[i]);
    state->depth_function = gl_integer(GL_DEPTH_FUNC);
    state->depth_mask = gl_integer(GL_DEPTH_WRITEMASK);
    state->clip_origin = gl_integer(GL_CLIP_ORIGIN);
    state->clip_depth = gl_integer(GL_CLIP_DEPTH_MODE);
    state->cull_face = gl_integer(GL_CULL_FACE_MODE);
    state->front_face = gl_integer(GL_FRONT_FACE);
    state->polygon_modes[1] = 0; // a core context may answer with one mode for both faces
    glGetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    state->provoking_vertex = gl_integer(GL_PROVOKING_VERTEX);
    state->derivative_hint = gl_integer(GL_FRAGMENT_SHADER_DERIVATIVE_HINT);
    state->clamps_reads = gl_integer(GL_CLAMP_READ_COLOR);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &state->offset_units);
}

static void write_settings(const GlState *state) {
    for (int i = 0, count = switch_count(); i < count; i++)
        (state->switches[i] ? glEnable : glDisable)(SWITCHES[i]);
    for (int i = 0; i < STATE_PIXEL_STORES; i++)
        glPixelStorei(PIXEL_STORES[i], state->pixel_stores[i]);
    glDepthFunc((GLenum)state->depth_function);
    glDepthMask((GLboolean)state->depth_mask);
    glClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    glCullFace((GLenum)state->cull_face);
    glFrontFace((GLenum)state->front_face);
    glPolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
    if (state->polygon_modes[1] && state->polygon_modes[1] != state->polygon_modes[0])
        glPolygonMode(GL_BACK, (GLenum)state->polygon_modes[1]);
    glProvokingVertex((GLenum)state->provoking_vertex);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, (GLenum)state->derivative_hint);
    glClampColor(GL_CLAMP_READ_COLOR, (GLenum)state->clamps_reads);
    glPolygonOffset(state->offset_factor, state->offset_units);
}

static void read_outputs(GlState *state) {
    static const GLenum FACTORS[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    state->output_count = min_int(gl_integer(GL_MAX_DRAW_BUFFERS), STATE_MOST_INDICES);
    for (GLuint i = 0; i < (GLuint)state->output_count; i++) {
        state->outputs[i].blends = glIsEnabledi(GL_BLEND, i);
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, state->outputs[i].mask);
        for (int j = 0; j < COUNT_OF(FACTORS); j++)
            state->outputs[i].factors[j] = indexed(FACTORS[j], i);
        state->outputs[i].equations[0] = indexed(GL_BLEND_EQUATION_RGB, i);
        state->outputs[i].equations[1] = indexed(GL_BLEND_EQUATION_ALPHA, i);
    }
    state->view_count = min_int(gl_integer(GL_MAX_VIEWPORTS), STATE_MOST_INDICES);
    for (GLuint i = 0; i < (GLuint)state->view_count; i++) {
        state->views[i].has_scissor = glIsEnabledi(GL_SCISSOR_TEST, i);
        glGetFloati_v(GL_VIEWPORT, i, state->views[i].viewport);
        glGetDoublei_v(GL_DEPTH_RANGE, i, state->views[i].depths);
    }
}

static void write_outputs(const GlState *state) {
    for (GLuint i = 0; i < (GLuint)state->output_count; i++) {
        const GLboolean *mask = state->outputs[i].mask;
        const GLint *factors = state->outputs[i].factors, *equations = state->outputs[i].equations;
        (state->outputs[i].blends ? glEnablei : glDisablei)(GL_BLEND, i);
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        glBlendFuncSeparatei(i, (GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                             (GLenum)factors[3]);
        if (equations[0] == equations[1]) // the only way to those of KHR_blend_equation_advanced
            glBlendEquationi(i, (GLenum)equations[0]);
        else
            glBlendEquationSeparatei(i, (GLenum)equations[0], (GLenum)equations[1]);
    }
    for (GLuint i = 0; i < (GLuint)state->view_count; i++) {
        (state->views[i].has_scissor ? glEnablei : glDisablei)(GL_SCISSOR_TEST, i);
        glViewportIndexedfv(i, state->views[i].viewport);
        glDepthRangeIndexed(i, state->views[i].depths[0], state->views[i].depths[1]);
    }
}

static void read_textures(GlState *state) {
    state->active_unit = gl_integer(GL_ACTIVE_TEXTURE);
    for (int i = 0; i < state->unit_count; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        for (int kind = 0; kind < STATE_TEXTURE_KINDS; kind++)
            state->units[i].textures[kind] = gl_integer(TEXTURE_KINDS[kind].binding);
        state->units[i].sampler = gl_integer(GL_SAMPLER_BINDING);
    }
    state->image.texture = indexed(GL_IMAGE_BINDING_NAME, 0);
    state->image.level = indexed(GL_IMAGE_BINDING_LEVEL, 0);
    state->image.is_layered = indexed(GL_IMAGE_BINDING_LAYERED, 0);
    state->image.layer = indexed(GL_IMAGE_BINDING_LAYER, 0);
    state->image.access = indexed(GL_IMAGE_BINDING_ACCESS, 0);
    state->image.format = indexed(GL_IMAGE_BINDING_FORMAT, 0);
}

static void write_textures(const GlState *state) {
    glBindTextures(0, state->unit_count, NULL);
    for (int i = 0; i < state->unit_count; i++) {
        for (int kind = 0; kind < STATE_TEXTURE_KINDS; kind++)
            if (state->units[i].textures[kind])
                glBindTextureUnit((GLuint)i, (GLuint)state->units[i].textures[kind]);
        glBindSampler((GLuint)i, (GLuint)state->units[i].sampler);
    }
    glActiveTexture((GLenum)state->active_unit);
    glBindImageTexture(0, (GLuint)state->image.texture, state->image.level,
                       (GLboolean)state->image.is_layered, state->image.layer, (GLenum)state->image.access,
                       (GLenum)state->image.format);
}

static void read_bindings(GlState *state) {
    state->program = gl_integer(GL_CURRENT_PROGRAM);
    state->vertex_array = gl_integer(GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    state->pack_buffer = gl_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    state->unpack_buffer = gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    state->storage_buffer = gl_integer(GL_SHADER_STORAGE_BUFFER_BINDING);
    state->storage.buffer = indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 0);
    glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, 0, &state->storage.start);
    glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, 0, &state->storage.size);
}

static void write_bindings(const GlState *state) {
    // A program that was deleted while in use is gone once another has been used.
    glUseProgram(glIsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    glBindVertexArray((GLuint)state->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    if (state->storage.buffer && state->storage.size > 0)
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLuint)state->storage.buffer, state->storage.start,
                          state->storage.size);
    else
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, (GLuint)state->storage.buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)state->storage_buffer);
}

// Our drawing sets all else that it depends on.
static void write_new_context(const GlState *like) {
    GlState fresh = {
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
        .unit_count = like->unit_count,
        .outputs = {{.mask = {1, 1, 1, 1}, {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}, {GL_FUNC_ADD, GL_FUNC_ADD}}},
        .views = {{.depths = {0, 1}}},
        .active_unit = GL_TEXTURE0,
        .image = {.access = GL_READ_ONLY, .format = GL_R8},
    };
    for (int i = 0; i < STATE_SWITCHES; i++)
        fresh.switches[i] = SWITCHES[i] == GL_DITHER || SWITCHES[i] == GL_MULTISAMPLE;
    for (int i = 0; i < STATE_PIXEL_STORES; i++)
        fresh.pixel_stores[i] =
            PIXEL_STORES[i] == GL_PACK_ALIGNMENT || PIXEL_STORES[i] == GL_UNPACK_ALIGNMENT ? 4 : 0;
    gl_state_restore(&fresh);
    glDisable(GL_BLEND); // for every draw buffer, since the caller's framebuffer may have several
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void gl_state_save(GlState *state, int units) {
    state->unit_count =
        min_int(min_int(units, STATE_MOST_UNITS), gl_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS));
    read_settings(state);
    read_outputs(state);
    read_textures(state);
    read_bindings(state);
    write_new_context(state);
}

void gl_state_restore(const GlState *state) {
    write_settings(state);
    write_outputs(state);
    write_textures(state);
    write_bindings(state);
}
