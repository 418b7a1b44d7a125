#include "scenes/shader/user_shader.h"

#include "base/basics.h"
#include "base/glsl_tokens.h"
#include "scenes/shader/size_expression.h"

#include <string.h>

bool user_shader_replaces(const UserShader *shader, const ShaderBuffer *buffer, const Params *params) {
    return buffer->input && !user_shader_skips(shader, buffer->input, params);
}

// False if it has none.
static bool replaces_all_buffers(const UserShader *shader, const Params *params) {
    for (int i = 0; i < shader->buffer_count; i++)
        if (!user_shader_replaces(shader, &shader->buffers[i], params))
            return false;
    return shader->buffer_count > 0;
}

bool user_shader_is_simple(const UserShader *shader, const Params *params) {
    return !shader->has_own_vertices &&
           ((shader->pass_count == 1 && shader->buffer_count == 0) || replaces_all_buffers(shader, params));
}

bool user_shader_feeds_back(const UserShader *shader, const Params *params) {
    return shader->keeps_sound || (shader->has_feedback && !replaces_all_buffers(shader, params));
}

const ParamRow *user_shader_row(const UserShader *shader, Span name) {
    for (int i = 0; i < shader->dynamic_rows.group.count; i++)
        if (token_is(name, shader->rows[i].name))
            return &shader->rows[i];
    return NULL;
}

int user_shader_index(const UserShader *shader, const ParamRow *row, const Params *params) {
    return params_first(params, &shader->dynamic_rows.group) + (int)(row - shader->rows);
}

TextureShape user_shader_binding_shape(const UserShader *shader, const ShaderBinding *binding) {
    if (binding->kind == READS_NOTHING)
        return TEXTURE_FLAT;
    return binding->kind == READS_IMAGE ? shader->images[binding->number].shape
                                        : shader->buffers[binding->number].shape;
}

FedValue user_shader_fed_value(const UserShader *shader, const ParamRow *row) {
    static const char *const NAMES[] = {[FED_TIME] = "fGlobalTime",
                                        [FED_DELTA] = "fFrameTime",
                                        [FED_RESOLUTION] = "v2Resolution",
                                        [FED_SURFACE_SIZE] = "surfaceSize",
                                        [FED_BANDS] = "spectrum"};
    for (FedValue fed = FED_TIME; shader->dialect != DIALECT_ISF && fed <= FED_BANDS; fed++)
        if (strcmp(row->name, NAMES[fed]) == 0 && row->type != PARAM_PATH &&
            (fed != FED_BANDS || shader->has_bands))
            return fed;
    return FED_NOTHING;
}

bool user_shader_skips(const UserShader *shader, const ShaderImage *image, const Params *params) {
    return image->is_optional && !params->items[user_shader_index(shader, image->row, params)].value.path[0];
}

int user_shader_channel(const char *name) {
    const char *digit = starts_with(name, "iChannel") ? name + strlen("iChannel") : "";
    return is_digit(*digit) && !digit[1] ? *digit - '0' : -1;
}

void user_shader_blame(const UserShader *shader, const ShaderBuffer *buffer, Error *error) {
    if (buffer->line)
        error_prefix(error, "%s:%d: ", shader->path, buffer->line);
    else
        error_prefix(error, "%s: ", shader->path);
}

double user_shader_number(const ParamRow *row, const ParamValue *value, int part) {
    return row->choice_numbers ? row->choice_numbers[(int)value->numbers[0]] : value->numbers[part];
}

typedef struct {
    const UserShader *shader;
    const Params *params;
    const int *picture;
} Sizing;

static bool find_variable(const void *context, Span name, double *value) {
    const Sizing *sizing = context;
    const ParamRow *row = user_shader_row(sizing->shader, name);
    const Params *params = sizing->params;
    if (token_is(name, "WIDTH") || token_is(name, "HEIGHT"))
        *value = sizing->picture[token_is(name, "HEIGHT")];
    else if (row && row->type != PARAM_PATH)
        *value = params ? user_shader_number(
                              row, &params->items[user_shader_index(sizing->shader, row, params)].value, 0)
                        : 1;
    else
        return false;
    return true;
}

bool user_shader_buffer_size(const UserShader *shader, const ShaderBuffer *buffer, const Params *params,
                             const int picture[2], int size[2], Error *error) {
    const Variables variables = {&(Sizing){shader, params, picture}, find_variable};
    for (int axis = 0; axis < 2; axis++) {
        const char *expression = buffer->sizes[axis];
        double pixels = picture[axis];
        const bool is_known = params || !expression || !strchr(expression, '$');
        const bool ok = (!expression || size_expression_evaluate(expression, &variables, &pixels, error)) &&
                        (!is_known || pixels < SHADER_MAX_BUFFER_SIDE + 1 ||
                         FAIL(error, "%g pixels are past the limit of %d", pixels, SHADER_MAX_BUFFER_SIDE));
        if (!ok) {
            error_prefix(error, "the %s of %s: ", axis ? "HEIGHT" : "WIDTH", buffer->name);
            user_shader_blame(shader, buffer, error);
            return false;
        }
        size[axis] = (int)clamp(pixels, 1, SHADER_MAX_BUFFER_SIDE);
    }
    return true;
}
