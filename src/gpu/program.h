// A linked program, and the setting of its uniforms. They are known by numbers, given once when it is linked.
#pragma once

#include "gpu/texture.h"

typedef int Uniform;

// Says which number stands for a uniform, whose name has no final [0]. Several may share one. NO_UNIFORM
// leaves it unset, and failure refuses the program.
typedef struct {
    const void *context;
    bool (*resolve)(const void *context, const char *name, Uniform *uniform, Error *error);
} UniformResolver;

enum { NO_UNIFORM = -1 };

typedef struct {
    Uniform uniform;
    int location, elements;
    int type;                       // an index into the table of program.c
    unsigned texture_kind, texture; // of a sampler
    int unit;
    bool has_sampler;
    Sampler sampler;
} ProgramUniform;

typedef struct {
    unsigned name;
    bool is_compute;
    bool packs_bytes; // it writes each texel of a FORMAT_RGBA8 target as one word
    bool is_dry_run;  // it draws only the first pixels, which is enough for the driver to finish it
    ProgramUniform *uniforms;
    int count;
} Program;

// For the cache: fills in the uniforms of a program that has linked.
bool program_reflect(Program *program, const UniformResolver *resolver, Error *error);

// Each does nothing if the program does not use the uniform. The numbers take its type, and fill the elements
// of an array in turn, with zeros for what the last one lacks. A matrix goes by columns.
void program_set(const Program *program, Uniform uniform, int count, const double *numbers);
void program_set_floats(const Program *program, Uniform uniform, int count, const float *numbers);
void program_set_words(const Program *program, Uniform uniform, int count, const uint32_t *numbers);

// The last two arguments of program_set().
#define NUMBERS(...) (int)(sizeof((double[]){__VA_ARGS__}) / sizeof(double)), ((double[]){__VA_ARGS__})

// Holds until the program is next asked for.
void program_set_texture(Program *program, Uniform uniform, const Texture *texture);

// The same with a sampler of its own, so that two uniforms can read one texture in two ways. In both, a
// texture of another shape than the uniform's reads as black.
void program_set_sampled(Program *program, Uniform uniform, const Texture *texture, Sampler sampler);
