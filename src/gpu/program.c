#include "gpu/program.h"

#include "base/basics.h"
#include "base/text.h"
#include "gpu/gl.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 256 }; // in one call

typedef enum { FLOATS, MATRIX, WHOLES, WORDS, SAMPLER } Kind;

// clang-format off
static const struct { GLenum type; Kind kind; int side; } TYPES[] = {
    {GL_FLOAT, FLOATS, 1}, {GL_FLOAT_VEC2, FLOATS, 2}, {GL_FLOAT_VEC3, FLOATS, 3}, {GL_FLOAT_VEC4, FLOATS, 4},
    {GL_FLOAT_MAT2, MATRIX, 2}, {GL_FLOAT_MAT3, MATRIX, 3}, {GL_FLOAT_MAT4, MATRIX, 4},
    {GL_INT, WHOLES, 1}, {GL_INT_VEC2, WHOLES, 2}, {GL_INT_VEC3, WHOLES, 3}, {GL_INT_VEC4, WHOLES, 4},
    {GL_BOOL, WHOLES, 1}, {GL_UNSIGNED_INT, WORDS, 1}, {GL_UNSIGNED_INT_VEC4, WORDS, 4},
    {GL_SAMPLER_2D, SAMPLER, 0}, {GL_SAMPLER_2D_SHADOW, SAMPLER, 0}, {GL_SAMPLER_2D_MULTISAMPLE, SAMPLER, 0},
    {GL_UNSIGNED_INT_SAMPLER_2D, SAMPLER, 0}, {GL_SAMPLER_CUBE, SAMPLER, 0}, {GL_SAMPLER_3D, SAMPLER, 0},
};
// clang-format on

static GLenum texture_kind_of(GLenum sampler_type) {
    switch (sampler_type) {
    case GL_SAMPLER_2D_MULTISAMPLE:
        return GL_TEXTURE_2D_MULTISAMPLE;
    case GL_SAMPLER_CUBE:
        return GL_TEXTURE_CUBE_MAP;
    case GL_SAMPLER_3D:
        return GL_TEXTURE_3D;
    default:
        return GL_TEXTURE_2D;
    }
}

bool program_reflect(Program *program, const UniformResolver *resolver, Error *error) {
    GLint active = 0, units = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &active);
    free(program->uniforms);
    program->count = 0;
    if (!(program->uniforms = calloc((size_t)active + 1, sizeof *program->uniforms)))
        return FAIL_MEMORY(error);
    glUseProgram(program->name);
    for (GLuint i = 0; i < (GLuint)active; i++) {
        char name[256] = "";
        GLenum type = 0;
        ProgramUniform found = {0};
        glGetActiveUniform(program->name, i, sizeof name, NULL, &found.elements, &type, name);
        program->packs_bytes |= type == GL_UNSIGNED_INT_IMAGE_2D;
        found.location = glGetUniformLocation(program->name, name);
        while (found.type < COUNT_OF(TYPES) && TYPES[found.type].type != type)
            found.type++;
        if (found.location < 0 || found.type == COUNT_OF(TYPES))
            continue;
        name[strlen(name) - (ends_with(name, "[0]") ? 3 : 0)] = '\0';
        if (!resolver->resolve(resolver->context, name, &found.uniform, error))
            return false;
        if (TYPES[found.type].kind == SAMPLER) { // even one that nothing sets: two shapes cannot share a unit
            found.texture_kind = texture_kind_of(type);
            glUniform1i(found.location, found.unit = units++);
        } else if (found.uniform == NO_UNIFORM) {
            continue;
        }
        program->uniforms[program->count++] = found;
    }
    return true;
}

static void upload(const ProgramUniform *to, int count, const double *numbers) {
    const Kind kind = TYPES[to->type].kind;
    const int side = TYPES[to->type].side, size = kind == MATRIX ? side * side : side;
    const int elements = min_int(divide_up(count, size), to->elements);
    union {
        GLfloat floats[MOST_NUMBERS];
        GLint wholes[MOST_NUMBERS];
        GLuint words[MOST_NUMBERS];
    } typed;
    assert(elements * size <= MOST_NUMBERS);
    for (int i = 0; i < elements * size; i++) {
        const double number = i < count ? numbers[i] : 0;
        if (kind == WHOLES)
            typed.wholes[i] = (GLint)clamp(number, INT32_MIN, INT32_MAX);
        else if (kind == WORDS)
            typed.words[i] = (GLuint)(int64_t)clamp(number, INT32_MIN, UINT32_MAX);
        else
            typed.floats[i] = (GLfloat)number;
    }
    const PFNGLUNIFORM1FVPROC floats[] = {NULL, glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC wholes[] = {NULL, glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {
        [2] = glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv};
    if (kind == FLOATS)
        floats[side](to->location, elements, typed.floats);
    else if (kind == MATRIX)
        matrices[side](to->location, elements, GL_FALSE, typed.floats);
    else if (kind == WHOLES)
        wholes[side](to->location, elements, typed.wholes);
    else
        (side == 1 ? glUniform1uiv : glUniform4uiv)(to->location, elements, typed.words);
}

void program_set(const Program *program, Uniform uniform, int count, const double *numbers) {
    for (int i = 0; i < program->count; i++) {
        const ProgramUniform *each = &program->uniforms[i];
        if (each->uniform == uniform && !each->texture_kind) {
            glUseProgram(program->name);
            upload(each, count, numbers);
        }
    }
}

void program_set_floats(const Program *program, Uniform uniform, int count, const float *numbers) {
    double doubles[MOST_NUMBERS];
    assert(count <= MOST_NUMBERS);
    for (int i = 0; i < count; i++)
        doubles[i] = numbers[i];
    program_set(program, uniform, count, doubles);
}

void program_set_words(const Program *program, Uniform uniform, int count, const uint32_t *numbers) {
    double doubles[MOST_NUMBERS];
    assert(count <= MOST_NUMBERS);
    for (int i = 0; i < count; i++)
        doubles[i] = numbers[i];
    program_set(program, uniform, count, doubles);
}

static void set_texture(Program *program, Uniform uniform, const Texture *texture, const Sampler *sampler) {
    for (ProgramUniform *each = program->uniforms; each < program->uniforms + program->count; each++) {
        if (each->uniform != uniform)
            continue;
        each->texture = each->texture_kind == texture_kind(texture) ? texture->name : 0;
        each->has_sampler = sampler != NULL;
        each->sampler = sampler ? *sampler : (Sampler){0};
    }
}

void program_set_texture(Program *program, Uniform uniform, const Texture *texture) {
    set_texture(program, uniform, texture, NULL);
}

void program_set_sampled(Program *program, Uniform uniform, const Texture *texture, Sampler sampler) {
    sampler.filter = texture_filter(&texture->desc, sampler.filter);
    set_texture(program, uniform, texture, &sampler);
}
