// A user's shader as a scene, and as an effect over any scene.
#pragma once

#include "scenes/scene.h"
#include "scenes/shader/user_shader.h"

extern const Scene SHADER_SCENE;
extern const ParamGroup EFFECT_PARAMS;

// By its extension.
bool is_shader_name(const char *path);

// NULL when the table has none in use.
const UserShader *shader_of(const Params *params);
const UserShader *effect_of(const Params *params);

// Reads the pictures that it names, and warns of inputs that have none.
bool shader_check_images(const UserShader *shader, const Params *params, int *culprit, Text *warnings,
                         Error *error);
