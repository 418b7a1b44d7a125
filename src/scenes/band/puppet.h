// One copy of a model on the GPU, which every walker is drawn from.
#pragma once

#include "gpu/gl.h"
#include "model/gait.h"

// Zero is "none".
typedef struct {
    Model model; // its warnings also name the textures that could not be read
    double height;

    GLuint vertex_array, buffers[5], pose_texture, shift_texture;
    GLuint *textures, white; // zero for one that could not be read
    vec4s *pose_texels;
    bool has_textures, has_skinning[3];
} Puppet;

// An empty path gives our own figure. Free the puppet after a failure too.
bool puppet_load(Puppet *puppet, const char *path, Error *error);
void puppet_free(Puppet *puppet);

// Adds to the model's warnings the textures that puppet_load() could not read. Needs no context.
void puppet_check_textures(Model *model);

// Adds the #defines that specialize shaders/band/walker.vert and .frag.
void puppet_define(const Puppet *puppet, Text *defines);

typedef enum { COAT_SHADOW, COAT_OUTLINE, COAT_PAINT } Coat;

// With the coat's program current, and placed.
void puppet_draw(const Puppet *puppet, const Pose *pose, Coat coat);
