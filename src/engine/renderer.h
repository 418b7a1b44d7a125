// Turns parameters and a time into pixels, in the calling thread's OpenGL context.
#pragma once

#include "compose/stack.h"

typedef struct Renderer Renderer;

// For PATH_AUTO, see renderer_create_auto().
Renderer *renderer_create(RenderPath path, Error *error);

// Accepts NULL. The context must still be current.
void renderer_destroy(Renderer *renderer);

// Drops all that scenes and effects keep between frames, feedback too. Programs stay.
void renderer_forget(Renderer *renderer);

// Starts building the programs that these parameters need for a target of this format, without waiting
// where the driver allows. `ready` tells whether renderer_draw() could now go ahead without compiling.
bool renderer_prepare(Renderer *renderer, const Params *params, Format format, bool *ready, Error *error);

// Queues the drawing, compiling first if need be.
// A float target receives premultiplied linear light, and any other sRGB-encoded values.
bool renderer_draw(Renderer *renderer, const Params *params, const Frame *frame, const Texture *target,
                   Error *error);

typedef struct {
    const Params *params;
    double seconds;
    int bank;             // see renderer_use_bank()
    const Texture *still; // optional, for a first look: this picture stands in for its piece
} FadeSource;

// The same for two looks, each at its own seconds, with `share` of the second, by its transition if it
// has one. Its bank is then in use.
bool renderer_cross_fade(Renderer *renderer, const FadeSource looks[2], double share, const Frame *frame,
                         const Texture *target, Error *error);

// From here on, a layer is drawn again only when it has changed: see compose/layer_cache.h. Its files count
// as changed if the runner `is_behind`.
void renderer_keep_layers(Renderer *renderer);

// Scenes keep their lands and models in one of two banks, 0 at first, so that a fade need not rebuild them.
void renderer_use_bank(Renderer *renderer, int bank);

// The world that the scene of this layer last drew, until it draws again; NULL when there is none.
const World *renderer_world(Renderer *renderer, const Params *params);

// Adds a line for each flaw of what was last drawn with these parameters, such as a missing texture.
void renderer_warn(const Renderer *renderer, const Params *params, Text *warnings);

// For passes that are not scenes, such as those of scenes/field.h.
PassRunner *renderer_runner(Renderer *renderer);

// The path in use: never PATH_AUTO.
RenderPath renderer_path(const Renderer *renderer);
const char *render_path_name(RenderPath path);
