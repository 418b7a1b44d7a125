// Runs the passes of a user's shader, and keeps its textures between frames.
#pragma once

#include "scenes/shader/host_spectra.h"
#include "scenes/shader/shader_buffers.h"
#include "scenes/shader/shader_textures.h"

// Zero is "nothing yet".
typedef struct {
    uint64_t hash; // of the shader's path and buffers
    ShaderBuffers buffers;
    ShaderTextures textures;
    HostSpectra *spectra; // or NULL
    Frame frame;          // the last one
    ShaderClock clock;
    double band_pixels[SHADER_MAX_PASSES]; // how many each pass draws between two reports of progress
} ShaderPasses;

bool shader_passes_prepare(PassRunner *runner, const UserShader *shader, const Params *params,
                           const PassOutput *output, Error *error);

bool shader_passes_draw(ShaderPasses *passes, PassRunner *runner, const ShaderFrame *shader_frame,
                        Error *error);

void shader_passes_free(ShaderPasses *passes);
