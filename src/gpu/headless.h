// An OpenGL 4.5 context that needs no display, through EGL.
#pragma once

#include "base/error.h"

typedef struct Headless Headless;

// The context is current on the calling thread, with its functions loaded.
Headless *headless_create(Error *error);

// Accepts NULL.
void headless_destroy(Headless *headless);
