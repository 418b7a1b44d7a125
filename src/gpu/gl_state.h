// The state of a context that belongs to somebody else: all that our drawing changes, or is changed by.
// Code that starts to set more state must add it here.
#pragma once

#include "gpu/gl.h"

enum {
    STATE_SWITCHES = 29,
    STATE_PIXEL_STORES = 16,
    STATE_TEXTURE_KINDS = 11,
    STATE_MOST_UNITS = 192,
    STATE_MOST_INDICES = 32, // of draw buffers, and of viewports
};

typedef struct {
    GLboolean switches[STATE_SWITCHES];
    GLint pixel_stores[STATE_PIXEL_STORES];
    GLint depth_function, depth_mask, clip_origin, clip_depth, cull_face, front_face, polygon_modes[2];
    GLint provoking_vertex, derivative_hint, clamps_reads;
    GLfloat offset_factor, offset_units;

    int output_count, view_count, unit_count;
    struct {
        GLboolean blends, mask[4];
        GLint factors[4], equations[2];
    } outputs[STATE_MOST_INDICES];
    struct {
        GLboolean has_scissor;
        GLfloat viewport[4];
        GLdouble depths[2];
    } views[STATE_MOST_INDICES];
    struct {
        GLint textures[STATE_TEXTURE_KINDS], sampler;
    } units[STATE_MOST_UNITS];

    GLint program, vertex_array, draw_framebuffer, read_framebuffer, active_unit;
    GLint pack_buffer, unpack_buffer, storage_buffer;
    struct {
        GLint buffer;
        GLint64 start, size;
    } storage; // at index 0
    struct {
        GLint texture, level, is_layered, layer, access, format;
    } image; // at unit 0
} GlState;

// Notes the state, with that of the first `units` texture units, and then sets that of a new context.
void gl_state_save(GlState *state, int units);
void gl_state_restore(const GlState *state);
