// What a 3D scene draws into, and the pass that takes it through the color stage.
#pragma once

#include "scenes/scene.h"

// Zero is "not made yet".
typedef struct {
    GLuint framebuffer, textures[2]; // color and depth
    GLenum format;
    int width, height, samples;
} Film;

// What the film holds: the shot's piece, grown to start at even pixels. Derivatives are taken within blocks
// of 2 by 2, which must be those of the whole picture.
Rectangle film_piece(const Shot *shot);

// Binds and clears it for the shot's piece, with the depth test on and nearer meaning greater.
bool film_begin(Film *film, const Params *params, const Shot *shot, Error *error);

// Sets the state for drawing with depth, and puts back GL's defaults.
void depth_begin(GLenum test, double cleared);
void depth_end(void);

// As pass_use(), for the program of film_develop().
bool film_use(PassRunner *runner, const Params *params, GLenum format, bool *ready, Error *error);
bool film_develop(const Film *film, PassRunner *runner, const Params *params, const Shot *shot, Error *error);
void film_free(Film *film);
