#include "gpu/draw.h"

#include "base/basics.h"
#include "gpu/gl.h"

#include <assert.h>

enum { CLIP_DISTANCES = 4, MOST_SAMPLERS = 192 };

// Sampler objects last for one draw. Deleting them unbinds them, and drivers cache the state behind them.
typedef struct {
    GLuint names[MOST_SAMPLERS];
    int count;
} Samplers;

static void bind_sampler(Samplers *samplers, int unit, Sampler sampler) {
    GLuint *name = &samplers->names[samplers->count++];
    const GLint wrap = sampler.mirrors ? GL_MIRRORED_REPEAT : gl_wrap(sampler.repeats);
    glGenSamplers(1, name);
    glSamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, gl_minifier(sampler.filter));
    glSamplerParameteri(*name, GL_TEXTURE_MAG_FILTER, sampler.filter ? GL_LINEAR : GL_NEAREST);
    glSamplerParameteri(*name, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(*name, GL_TEXTURE_WRAP_T, wrap);
    glSamplerParameteri(*name, GL_TEXTURE_WRAP_R, wrap);
    glBindSampler((GLuint)unit, *name);
}

static void use(const Program *program, Samplers *samplers) {
    samplers->count = 0;
    glUseProgram(program->name);
    for (const ProgramUniform *each = program->uniforms; each < program->uniforms + program->count; each++) {
        if (each->texture_kind) {
            glActiveTexture(GL_TEXTURE0 + (GLenum)each->unit);
            glBindTexture(each->texture_kind, each->texture);
        }
        if (each->has_sampler && samplers->count < MOST_SAMPLERS)
            bind_sampler(samplers, each->unit, each->sampler);
        if (each->texture_kind == GL_TEXTURE_CUBE_MAP && !gpu_is_es()) // GLES always filters across faces
            glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
}

static void set_blending(const Draw *draw) {
    gl_switch(GL_BLEND, draw->blends || draw->fade_share > 0);
    if (draw->fade_share > 0) {
        glBlendColor(0, 0, 0, (GLfloat)draw->fade_share);
        glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    } else {
        glBlendFuncSeparate(draw->is_premultiplied ? GL_ONE : GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                            GL_ONE_MINUS_SRC_ALPHA);
    }
}

static void set_state(const Draw *draw) {
    const GpuCapabilities *gpu = gpu_capabilities();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw->target->framebuffer);
    glViewport(0, 0, draw->width, draw->height);
    gl_switch(GL_SCISSOR_TEST, draw->scissor.width > 0);
    if (draw->scissor.width > 0)
        glScissor(draw->scissor.x, draw->scissor.y, draw->scissor.width, draw->scissor.height);
    gl_switch(GL_DEPTH_TEST, draw->depth != DEPTH_OFF);
    glDepthFunc(draw->depth == DEPTH_REVERSED ? GL_GEQUAL : GL_LESS);
    gl_switch(GL_POLYGON_OFFSET_FILL, draw->depth == DEPTH_SHADOW);
    glPolygonOffset(1.5F, 2);
    if (gpu->has_clip_control)
        glClipControl(GL_LOWER_LEFT, draw->depth ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    gl_switch(GL_CULL_FACE, draw->culling != CULL_NONE);
    glCullFace(draw->culling == CULL_FRONT ? GL_FRONT : GL_BACK);
    set_blending(draw);
    for (GLenum i = 0; gpu->has_clip_distances && i < CLIP_DISTANCES; i++)
        gl_switch(GL_CLIP_DISTANCE0 + i, draw->clips);
}

void gpu_draw(const Program *program, const Draw *draw) {
    const GLenum shape = draw->is_strip ? GL_TRIANGLE_STRIP : GL_TRIANGLES;
    const int instances = max_int(draw->instances, 1);
    Samplers samplers;
    use(program, &samplers);
    set_state(draw);
    if (program->is_dry_run) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 1, 1);
    }
    glBindVertexArray(draw->vertices->name);
    if (draw->commands) {
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, draw->commands->name);
        glMultiDrawElementsIndirect(shape, GL_UNSIGNED_INT,
                                    gl_offset(DRAW_COMMAND_BYTES * (size_t)draw->first), draw->count, 0);
    } else if (draw->vertices->is_indexed) {
        glDrawElementsInstanced(shape, draw->count, GL_UNSIGNED_INT,
                                gl_offset(sizeof(GLuint) * (size_t)draw->first), instances);
    } else {
        glDrawArraysInstanced(shape, draw->first, draw->count, instances);
    }
    glDeleteSamplers(samplers.count, samplers.names);
    // Dear ImGui may draw next, and knows nothing of these.
    for (GLenum i = 0; draw->clips && gpu_capabilities()->has_clip_distances && i < CLIP_DISTANCES; i++)
        glDisable(GL_CLIP_DISTANCE0 + i);
}

void gpu_dispatch(const Program *program, const Texture *target, int groups_across, int groups_up) {
    assert(!program->packs_bytes || target->desc.format == FORMAT_RGBA8);
    Samplers samplers;
    use(program, &samplers);
    glBindImageTexture(0, target->name, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       program->packs_bytes ? GL_R32UI : texture_storage(&target->desc));
    if (program->is_dry_run)
        groups_across = groups_up = 1;
    glDispatchCompute((GLuint)groups_across, (GLuint)groups_up, 1);
    glDeleteSamplers(samplers.count, samplers.names);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void gpu_dispatch_buffers(const Program *program, const Buffer *buffers, int count, int groups) {
    assert(count <= MOST_STORAGE_BUFFERS);
    Samplers samplers;
    use(program, &samplers);
    for (int i = 0; i < count; i++)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)i, buffers[i].name);
    // Before it, so that it also overwrites nothing that an earlier draw has yet to read.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute((GLuint)groups, 1, 1);
    glDeleteSamplers(samplers.count, samplers.names);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT);
}
