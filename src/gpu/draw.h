// Drawing. Each call sets all the state that it depends on, so none leaves anything to the next.
#pragma once

#include "gpu/program.h"
#include "gpu/vertex_array.h"

// With a test, clip space is 0 to 1 deep: see clip_position() in shaders/view/lighting.glsl.
typedef enum {
    DEPTH_OFF,
    DEPTH_REVERSED, // nearer is greater, which spends a float's precision evenly
    DEPTH_SHADOW,   // nearer is less, and surfaces are pushed away by their slope
} DepthTest;

typedef enum { CULL_NONE, CULL_BACK, CULL_FRONT } Culling;

typedef struct {
    const Texture *target;
    int width, height; // of the viewport, in the target's lower left corner
    Rectangle scissor; // zero is none
    DepthTest depth;
    Culling culling;
    bool blends;           // straight colors over premultiplied ones
    bool is_premultiplied; // the colors that it blends are, too; with an alpha of zero they then add
    double fade_share;     // unless zero, the target moves by this share toward what is drawn, alpha too
    bool clips;            // by four gl_ClipDistance, where the driver has them

    const VertexArray *vertices;
    int first, count; // of its indices, or else of its vertices
    int instances;    // zero means one
    bool is_strip;    // otherwise separate triangles

    // Optional, with compute shaders: indexed draws, as OpenGL's DrawElementsIndirectCommand. `first` and
    // `count` then say which of them.
    const Buffer *commands;
} Draw;

enum { DRAW_COMMAND_BYTES = 20 };

void gpu_draw(const Program *program, const Draw *draw);

// Runs a compute program, which writes to the image at unit 0. What follows sees its result.
void gpu_dispatch(const Program *program, const Texture *target, int groups_across, int groups_up);

// Runs one whose storage blocks are these buffers, each at the binding of its index. A later dispatch sees
// its result, and so does a draw, as vertices or commands.
void gpu_dispatch_buffers(const Program *program, const Buffer *buffers, int count, int groups);
