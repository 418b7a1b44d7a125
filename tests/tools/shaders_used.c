// Writes each shader that a terrain's picture and maps hand to the driver into the working folder, as
// NUMBER.STAGE, for glslangValidator.
// Usage: shaders_used PRESET [KEY=VALUE...]
#include "engine/preset.h"
#include "engine/renderer.h"
#include "gpu/headless.h"
#include "scenes/terrain/survey.h"

#include <stdio.h>
#include <stdlib.h>

static PFNGLSHADERSOURCEPROC give_source;

static void write_source(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths) {
    GLint stage = 0;
    glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
    const char *graphics = stage == GL_VERTEX_SHADER ? "vert" : "frag";
    char name[32];
    snprintf(name, sizeof name, "%u.%s", shader, stage == GL_COMPUTE_SHADER ? "comp" : graphics);
    FILE *file = fopen(name, "w");
    if (!file || fputs(texts[0], file) < 0 || fclose(file) != 0)
        abort();
    give_source(shader, count, texts, lengths);
}

static bool use_all(Renderer *renderer, const Params *params, Error *error) {
    const Land land = land_of(params, 0);
    Survey survey = {renderer_runner(renderer), land, land.grid, .shot = {.time = 0}};
    bool ready = false, ok = renderer_prepare(renderer, params, GL_RGBA8, &ready, error);
    for (Layer layer = 0; ok && layer < LAYER_COUNT; layer++)
        ok = survey_read(&survey, layer, false, (Rectangle){.width = 1, .height = 1}, (float[4]){0}, error);
    survey_free(&survey);
    return ok;
}

int main(int argc, char **argv) {
    Error error = {"too few arguments"};
    Preset preset = {0};
    bool ok = argc >= 2 && preset_open(&preset, argv[1], &error);
    for (int i = 2; ok && i < argc; i++)
        ok = params_assign(&preset.params, argv[i], &error);
    Headless *context = ok ? headless_create(&error) : NULL;
    Renderer *renderer = context ? renderer_create(PATH_FRAGMENT, &error) : NULL;
    give_source = glShaderSource;
    glShaderSource = write_source;
    ok = renderer && use_all(renderer, &preset.params, &error);
    if (!ok)
        fputs(error.message, stderr);
    renderer_destroy(renderer);
    headless_destroy(context);
    preset_free(&preset);
    return !ok;
}
