// Textures, each of which can be sampled, drawn into and read back. Row 0 is the bottom, as in GL.
#pragma once

#include "gpu/gpu.h"

typedef struct {
    int x, y; // the lower left corner
    int width, height;
} Rectangle;

// Where a driver cannot filter or blend 16-bit or float colors, a texture that needs it holds half floats.
typedef enum {
    FORMAT_RGBA8,
    FORMAT_RGBA16,
    FORMAT_RGBA32F,
    FORMAT_R32F, // never half floats: without `filters_floats`, it is not filtered
    FORMAT_RGBA32UI,
    FORMAT_SRGB8, // with alpha; sampled as linear light
    FORMAT_RGB10,
    FORMAT_DEPTH, // sampled by comparison
    FORMAT_RGBA16F,
} Format;

typedef enum { FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAPS } Filter;

typedef enum { TEXTURE_FLAT, TEXTURE_CUBE, TEXTURE_VOLUME } TextureShape;

enum { CUBE_FACES = 6 }; // in GL's order: +x, -x, +y, -y, +z, -z

// How one draw reads a texture, in place of what its description says.
typedef struct {
    Filter filter;
    bool repeats; // otherwise clamped
    bool mirrors; // every other repeat
} Sampler;

typedef struct {
    int width, height;
    Format format;
    Filter filter;
    bool repeats[2]; // otherwise clamped
    bool has_depth;  // a depth buffer, for drawing into it
    int samples;     // above one for MSAA
    TextureShape shape;
    int slices; // of a volume
} TextureDesc;

// Zero is "not made yet".
typedef struct {
    int width, height;
    Format format;
    TextureDesc desc;
    unsigned name, framebuffer, depth_buffer;
} Texture;

// Makes the texture, or remakes it when its description differs. Failure leaves it as it was.
bool texture_reserve(Texture *texture, TextureDesc desc, Error *error);

// Accepts a zeroed texture.
void texture_free(Texture *texture);

// `pixels` are whole rows of the area, the bottom one first, in the texture's format; for FORMAT_RGBA16,
// floats.
void texture_write(const Texture *texture, Rectangle area, const void *pixels);

// The same for all of one face of a cube, or one slice of a volume.
void texture_write_layer(const Texture *texture, int layer, const void *pixels);

// Chooses the face or slice that draws, clears, copies and read-backs reach. It is the first until then.
void texture_select_layer(const Texture *texture, int layer);

// Makes the texture a list of 16-byte texels, for data_texel() of shaders/pass/data.glsl.
bool texture_write_data(Texture *texture, Format format, const void *texels, int count, Error *error);

// GL's internal format for such a texture on this driver.
unsigned texture_storage(const TextureDesc *desc);

// GL's target for it.
unsigned texture_kind(const Texture *texture);

// The most that the texture allows of this filter on this driver.
Filter texture_filter(const TextureDesc *desc, Filter wanted);

// For one that is described with FILTER_MIPMAPS.
void texture_make_mipmaps(const Texture *texture);

// Clears the color unless that is NULL, and any depth, of the chosen layer.
void texture_clear(const Texture *texture, const double color[4], double depth);

// Leaves the texture bound as the target. A zeroed one is the window.
void texture_clear_area(const Texture *texture, Rectangle area, const float color[4]);

// Copies an area, and stretches it if the sizes differ. A zeroed `to` is the window.
void texture_blit(const Texture *from, Rectangle area, const Texture *to, Rectangle place);

static inline int texture_layer_count(const Texture *texture) {
    const TextureShape shape = texture->desc.shape;
    return shape == TEXTURE_CUBE ? CUBE_FACES : shape == TEXTURE_VOLUME ? texture->desc.slices : 1;
}

static inline Rectangle texture_whole(const Texture *texture) {
    return (Rectangle){.width = texture->width, .height = texture->height};
}
