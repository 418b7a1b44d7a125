// OpenGL 4.5 itself. Everything in gpu/ works on the calling thread's current context.
#pragma once

#include "base/error.h"

#include <glad/gl.h>

// Loads the functions of the current context, and refuses one older than 4.5.
bool gl_load(GLADloadfunc find_function, Error *error);

// Fails when GL has recorded an error since the last check. `doing` completes "while ...".
bool gl_check(const char *doing, Error *error);

const char *gl_string(GLenum name);
int gl_integer(GLenum name);

// What glDrawElements() takes for the first of its 32-bit indices.
const void *gl_index_offset(int index);

// Whether this is Mesa's software renderer, whose costs are unlike any GPU's.
bool gl_is_llvmpipe(void);
