// WebGL starts every variable at zero, and shaders from the web count on it, as in "for (float i; i < 9.;
// i++)". OpenGL leaves them undefined, so the zeros are written in.
#include "scenes/shader/loader.h"

#include "scenes/shader/tokens.h"

#include <string.h>

static const char *const TYPES[] = {"float", "vec2",  "vec3",  "vec4",  "int",   "ivec2", "ivec3",
                                    "ivec4", "uint",  "uvec2", "uvec3", "uvec4", "bool",  "bvec2",
                                    "bvec3", "bvec4", "mat2",  "mat3",  "mat4",  NULL};

typedef struct {
    const char *rest;
    const char *copied; // `made` holds the text up to here
    Text made;
} Rewrite;

static Text *copy_up_to(Rewrite *rewrite, const char *place) {
    text_add_bytes(&rewrite->made, rewrite->copied, (size_t)(place - rewrite->copied));
    rewrite->copied = place;
    return &rewrite->made;
}

// Returns whether the type began a declaration of variables, and then stands past its semicolon.
static bool zero_variables(Rewrite *rewrite, Span type) {
    do {
        const char *rest = rewrite->rest;
        const Span name = token_next(&rest), next = token_next(&rest);
        if (!is_name(name) || token_is(next, "("))
            return false;
        if (token_is(next, ",") || token_is(next, ";"))
            text_format(copy_up_to(rewrite, name.end), " = %.*s(0)", SPAN_QUOTED(type));
    } while (tokens_skip_declarator(&rewrite->rest));
    return true;
}

// `rewrite->rest` stands after the word mainImage.
static void zero_color(Rewrite *rewrite) {
    const char *rest = rewrite->rest;
    if (!token_is(token_next(&rest), "(") || !token_is(token_next(&rest), "out"))
        return;
    Span name = {0}, token = token_next(&rest);
    for (; is_name(token); token = token_next(&rest))
        name = token;
    while (is_name(token) || token_is(token, ","))
        token = token_next(&rest);
    if (name.start && token_is(token, ")") && token_is(token_next(&rest), "{"))
        text_format(copy_up_to(rewrite, rest), " %.*s = vec4(0);", (int)span_length(name), name.start);
}

bool zeros_write_in(Text *glsl, size_t start, Error *error) {
    Rewrite rewrite = {glsl->data + start, .copied = glsl->data};
    Span previous = span_of(";");
    bool starts_statement = true, is_in_struct = false;
    for (Span token; span_length(token = token_next(&rewrite.rest));) {
        if (*token.start == '#' || token_is_precision(token))
            continue;
        if (token_is(token, "{"))
            is_in_struct = is_name(previous) && !token_is_among(previous, PARAM_WORDS("else", "do"));
        is_in_struct &= !token_is(token, "}");
        if (token_is(token, "mainImage") && token_is(previous, "void"))
            zero_color(&rewrite);
        if (starts_statement && !is_in_struct && token_is_among(token, TYPES) &&
            zero_variables(&rewrite, token))
            token = span_of(";");
        starts_statement = strchr(";{}", *token.start) || (token_is(token, "(") && token_is(previous, "for"));
        previous = token;
    }
    copy_up_to(&rewrite, glsl->data + glsl->length);
    text_free(glsl);
    *glsl = rewrite.made;
    return text_ok(glsl, error);
}
