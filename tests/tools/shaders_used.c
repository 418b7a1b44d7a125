// Writes each shader that a preset hands to the driver into the working folder, as NUMBER.STAGE, for
// glslangValidator. The driver compiles and draws nothing, so this takes little time.
// Usage: shaders_used PRESET [KEY=VALUE...] [--compute] [--passes]
// --compute takes the compute path, and --passes adds the passes that belong to no scene.
#include "../../bench/field_grid.h"
#include "engine/fade.h"
#include "engine/preset.h"
#include "gpu/gl.h"
#include "gpu/headless.h"
#include "scenes/field.h"
#include "scenes/pattern/pattern_maps.h"
#include "scenes/terrain/map_sampler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_source(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths) {
    static int number;
    GLint stage = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    const char *graphics = stage == GL_VERTEX_SHADER ? "vert" : "frag";
    char name[32];
    snprintf(name, sizeof name, "%d.%s", number++, stage == GL_COMPUTE_SHADER ? "comp" : graphics);
    FILE *file = fopen(name, "w");
    if (count != 1 || lengths || !file || fputs(texts[0], file) < 0 || fclose(file) != 0)
        abort();
}

static void skip_object(GLuint name) {
    (void)name;
}

static void tell_linked(GLuint program, GLenum question, GLint *answer) {
    (void)program;
    *answer = question == GL_LINK_STATUS || question == GL_COMPLETION_STATUS_KHR;
}

static void skip_arrays(GLenum shape, GLint first, GLsizei count, GLsizei instances) {
    (void)shape, (void)first, (void)count, (void)instances;
}

static void skip_elements(GLenum shape, GLsizei count, GLenum type, const void *first, GLsizei instances) {
    (void)shape, (void)count, (void)type, (void)first, (void)instances;
}

static void skip_dispatch(GLuint x, GLuint y, GLuint z) {
    (void)x, (void)y, (void)z;
}

static void intercept(void) {
    glShaderSource = write_source;
    glCompileShader = glLinkProgram = glUseProgram = skip_object;
    glGetProgramiv = tell_linked;
    glDrawArraysInstanced = skip_arrays;
    glDrawElementsInstanced = skip_elements;
    glDispatchCompute = skip_dispatch;
}

static bool draw(Renderer *renderer, const Params *params, Format format, int samples, Error *error) {
    enum { SIDE = 64 }; // large enough for a wide bloom to have a level between its first and its last
    Texture target = {0};
    const Frame frame = {.width = SIDE, .height = SIDE, .samples = samples, .is_straight = true};
    const bool ok = texture_reserve(&target, (TextureDesc){SIDE, SIDE, .format = format}, error) &&
                    renderer_draw(renderer, params, &frame, &target, error);
    texture_free(&target);
    return ok;
}

// The walkers' programs depend on the model, so only drawing builds them. A terrain cannot be drawn, since it
// reads back what its passes have made.
static bool use_scene(Renderer *renderer, const Params *params, Error *error) {
    if (!params_belongs(params, params_index(params, KEY(terrain, form))))
        return draw(renderer, params, FORMAT_RGBA8, 1, error);
    const Land land = land_of(params, 0);
    MapSampler sampler = {renderer_runner(renderer), land, land.grid, .scene_frame = {.time = 0}};
    bool ready = false, ok = renderer_prepare(renderer, params, FORMAT_RGBA8, &ready, error);
    for (Layer layer = 0; ok && layer < LAYER_COUNT; layer++)
        ok = map_sampler_read(&sampler, layer, false, (Rectangle){.width = 1, .height = 1}, (float[4]){0},
                              error);
    map_sampler_free(&sampler);
    return ok;
}

static bool use_passes(Renderer *renderer, const Params *params, Error *error) {
    PassRunner *runner = renderer_runner(renderer);
    Texture field = {0}, deep = {0};
    bool ok =
        draw(renderer, params, FORMAT_RGBA8, 3, error) && draw(renderer, params, FORMAT_RGBA32F, 1, error) &&
        texture_reserve(&deep, (TextureDesc){2, 2, .format = FORMAT_RGBA16}, error) &&
        renderer_cross_fade(renderer, (FadeSource[]){{.params = params}, {params, .bank = 1}}, 0.5,
                            &(Frame){.width = 2, .height = 2}, &deep, error) &&
        fader_warm(renderer, (FadeSource){.params = params}, &(Frame){.width = 2, .height = 2}, error) &&
        field_sample(runner, params, (double[3]){0}, 1, (float[1]){0}, error) &&
        texture_reserve(&field, (TextureDesc){2, 2, .format = FORMAT_R32F}, error) &&
        field_draw(runner, params, &(FieldGrid){.spacing = {1, 1}}, &field, error);
    PatternMaps maps = {runner, params, .heights = field, .strip = field};
    for (MapsKind kind = MAPS_SHAPE; ok && kind <= MAPS_FINISH; kind++)
        ok = pattern_maps_derive(&maps, kind, texture_whole(&field), error);
    texture_free(&field);
    texture_free(&deep);
    return ok;
}

int main(int argc, char **argv) {
    Error error = {"too few arguments"};
    Preset preset = {0};
    RenderPath path = PATH_FRAGMENT;
    bool adds_passes = false, keeps_layers = false, ok = argc >= 2 && preset_open(&preset, argv[1], &error);
    for (int i = 2; ok && i < argc; i++) {
        if (strcmp(argv[i], "--compute") == 0)
            path = PATH_COMPUTE;
        else if (strcmp(argv[i], "--window") == 0)
            keeps_layers = true;
        else if (strcmp(argv[i], "--passes") == 0)
            adds_passes = true;
        else
            ok = params_assign(&preset.params, argv[i], &error);
    }
    Headless *context = ok ? headless_create(&error) : NULL;
    Renderer *renderer = context ? renderer_create(path, &error) : NULL;
    intercept();
    if (renderer && keeps_layers)
        renderer_keep_layers(renderer);
    ok = renderer && use_scene(renderer, &preset.params, &error) &&
         (!adds_passes || use_passes(renderer, &preset.params, &error));
    if (!ok)
        fputs(error.message, stderr);
    renderer_destroy(renderer);
    headless_destroy(context);
    preset_free(&preset);
    return !ok;
}
