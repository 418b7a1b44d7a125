// A user's shader, read and made ready to compile. It needs no GL context, and never changes.
// Every dialect's reader fills the same model: passes, which draw into buffers and read images and buffers.
#pragma once

#include "gpu/shader_source.h"
#include "gpu/texture.h"
#include "params/dynamic_rows.h"

enum {
    SHADER_MAX_INPUTS = 128,
    SHADER_MAX_PASSES = 64,   // and buffers
    SHADER_MAX_IMAGES = 32,   // of inputs and imported ones
    SHADER_MAX_BINDINGS = 16, // that one pass names itself
    SHADER_NAME_SIZE = 64,
    SHADER_MAX_BUFFER_SIDE = 16384,
};

// Which names are declared for the GLSL, and how it is entered.
typedef enum { DIALECT_ISF, DIALECT_SHADERTOY, DIALECT_PLAIN } Dialect;

// An effect's image of this name is fed the picture under it.
#define FED_IMAGE "inputImage"

// A transition's image of this name is fed the look that it leads to, and its other one the look before.
#define FED_END_IMAGE "endImage"

typedef enum {
    IMAGE_INPUT,
    IMAGE_FED,
    IMAGE_IMPORTED,
    IMAGE_WAVE,
    IMAGE_SPECTRUM,
    IMAGE_HOST_SPECTRA
} ImageKind;

// What the file says of an input, which shows while its row is empty.
typedef enum {
    MEDIUM_NONE,
    MEDIUM_PICTURE, // of any shape
    MEDIUM_VIDEO,
    MEDIUM_CAMERA,
    MEDIUM_MUSIC, // or a microphone
    MEDIUM_KEYBOARD,
} MediumKind;

typedef struct {
    MediumKind kind;
    const char *path; // as the file spells it, which may be a URL or a path on a site; never NULL with a kind
    const char *id;   // Shadertoy's, or NULL
    bool is_top_first; // the top row is at v = 0: Shadertoy's vflip is off
    bool is_srgb;
} ShaderMedia;

typedef struct {
    const char *name;
    ImageKind kind;
    const char *path;    // of an imported one
    int samples;         // of audio
    const ParamRow *row; // of an input
    TextureShape shape;
    ShaderMedia media;
    bool is_optional; // while its row is empty, nothing reads it
} ShaderImage;

typedef struct {
    const char *name;
    const ShaderImage *input; // optional: read in its place while that has a picture
    const char *sizes[2];     // expressions; NULL for the picture's width or height
    int line;                 // or zero
    TextureShape shape;       // flat or cube
    bool is_persistent, is_float;
    bool has_mipmaps;  // set by binding it with them
    bool keeps_texels; // they hold state: a new size does not stretch them, and a discard leaves them
    bool is_nearest, repeats;
} ShaderBuffer;

// A buffer is read as it was last drawn: in this frame, or else, if it persists, in the frame before.
typedef enum { READS_NOTHING, READS_IMAGE, READS_BUFFER } BindingKind;

// What a sampler uniform reads.
typedef struct {
    const char *name;
    BindingKind kind;
    int number;       // of the image or buffer
    bool has_sampler; // otherwise it is sampled as its texture is
    Sampler sampler;
} ShaderBinding;

// A user's GLSL.
typedef struct {
    const char *path; // absolute. With a text, only what messages call it, as in "/a/b.json: Buffer A"
    const char *text; // NULL to read the file
} ShaderCode;

typedef struct {
    ShaderSource stages[2];        // vertex and fragment, without #version
    const ShaderBinding *bindings; // the pass's own, then each image and buffer under its name
    int binding_count;
} ShaderProgram;

enum { SHADER_SCREEN = -1 };

// The picture is what the last pass draws, even into a buffer.
typedef struct {
    int target;          // a buffer's number, or SHADER_SCREEN
    ShaderCode code;     // zero is the shader's own file
    const char *defines; // optional lines before it
    ShaderBinding bindings[SHADER_MAX_BINDINGS];
    int binding_count;
    ShaderProgram *program; // made by the loader; passes that differ only in their target share one
} ShaderPass;

// What another host gives a uniform. It is a row all the same, since stored presets set it, and is fed while
// that stays zero.
typedef enum { FED_NOTHING, FED_TIME, FED_DELTA, FED_RESOLUTION, FED_SURFACE_SIZE, FED_BANDS } FedValue;

typedef struct {
    DynamicRows dynamic_rows;
    const char *path;
    const char *title, *author; // NULL, or one line of UTF-8
    Text warnings;              // its reader's, a line each
    Dialect dialect;
    bool is_webgl;         // known to have been compiled by a browser
    bool is_effect;        // then it has no color stage
    bool is_from_template; // of a host whose shaders declare samplers that they never read
    bool has_bands;        // KodeLife's uniform `spectrum`
    bool keeps_sound;      // it smooths or sums a spectrum from frame to frame
    bool has_feedback;     // while no key replaces a buffer
    bool has_own_vertices, discards;

    ParamRow rows[SHADER_MAX_INPUTS]; // `dynamic_rows.group.count` of them, each named as its uniform
    FedValue fed[SHADER_MAX_INPUTS];  // for each row
    ShaderImage images[SHADER_MAX_IMAGES];
    ShaderBuffer buffers[SHADER_MAX_PASSES];
    ShaderPass passes[SHADER_MAX_PASSES]; // in the order of drawing
    int image_count, buffer_count, pass_count;
    const char *uniform_block; // the name of one that it declares, or NULL
    ShaderCode common;         // optional: goes before the code of every pass

    struct Kept *kept; // holds all that the members point to
} UserShader;

// Whether the buffer's key gives a picture in its place, so that nothing reads it.
bool user_shader_replaces(const UserShader *shader, const ShaderBuffer *buffer, const Params *params);

// Whether, with these keys, one draw makes any piece of its picture.
bool user_shader_is_simple(const UserShader *shader, const Params *params);

// Whether, with these keys, a frame depends on the one before.
bool user_shader_feeds_back(const UserShader *shader, const Params *params);

// Whether a pass may leave some pixels of its target undrawn.
static inline bool user_shader_leaves_gaps(const UserShader *shader) {
    return shader->discards || shader->has_own_vertices;
}

// The row of the uniform with this name, or NULL.
const ParamRow *user_shader_row(const UserShader *shader, Span name);

// The index of one of its rows, in a table that has loaded it.
int user_shader_index(const UserShader *shader, const ParamRow *row, const Params *params);

TextureShape user_shader_binding_shape(const UserShader *shader, const ShaderBinding *binding);

// Goes by the name, so a frame reads `fed` instead.
FedValue user_shader_fed_value(const UserShader *shader, const ParamRow *row);

// Whether the image is optional, and its row is empty.
bool user_shader_skips(const UserShader *shader, const ShaderImage *image, const Params *params);

// N for the name iChannelN, and otherwise -1.
int user_shader_channel(const char *name);

// Puts the file, and the line if it is known, before a message about a buffer.
void user_shader_blame(const UserShader *shader, const ShaderBuffer *buffer, Error *error);

// What the uniform gets: a choice's own number, and otherwise the value's.
double user_shader_number(const ParamRow *row, const ParamValue *value, int part);

// Evaluates a buffer's size, with the inputs of `params`, or without it with ones.
bool user_shader_buffer_size(const UserShader *shader, const ShaderBuffer *buffer, const Params *params,
                             const int picture[2], int size[2], Error *error);
