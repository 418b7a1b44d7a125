// Finds a texture by the path that a model, made on Windows, gives for it.
#pragma once

// The path of a regular file, from malloc(), or NULL. It forgives backslashes, the wrong case and stray
// spaces, and at last tries the bare name beside the model. An absolute path is not followed.
char *texture_path(const char *model_path, const char *written);
