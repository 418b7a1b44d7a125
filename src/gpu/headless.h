// An OpenGL 4.5 context that needs no display, through EGL.
#pragma once

#include "gpu/gl.h"

typedef struct Headless Headless;

// The context is entered on the calling thread, with its functions loaded.
Headless *headless_create(Error *error);

// Accepts NULL. Leaves the context, if it is entered.
void headless_destroy(Headless *headless);

// Makes it current, and leaving puts back whichever context was current before.
bool headless_enter(Headless *headless, Error *error);
void headless_leave(Headless *headless);

// For gl_load().
GLADapiproc headless_find_function(const char *name);
