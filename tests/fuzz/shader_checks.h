// What the fuzz targets of users' shaders have in common.
#pragma once

#include "fuzz.h"
#include "scenes/shader/user_shader.h"

// The inputs of whatever is accepted must make valid rows.
static inline void check_rows(const UserShader *shader) {
    Params params = {0};
    Error error;
    const bool ok =
        shader->dynamic_rows.group.count == 0 || params_add(&params, &shader->dynamic_rows.group, 1, &error);
    assert(ok);
    params_free(&params);
}
