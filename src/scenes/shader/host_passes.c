// The hosts whose shaders ask for passes by names alone. Each sampler that they feed keeps its row, which
// goes before the host's picture.
#include "scenes/shader/hosts.h"

#include "base/basics.h"
#include "base/glsl_tokens.h"
#include "base/number.h"
#include "scenes/shader/host_names.h"
#include "scenes/shader/loader.h"

#include <stdio.h>
#include <string.h>

// The last picture, in 8 bits.
static const ShaderBuffer PREVIOUS_FRAMES[] = {
    {"backbuffer", .is_persistent = true, .is_nearest = true}, // glslsandbox, where any sampler gets it,
    {"backBuffer", .is_persistent = true, .is_nearest = true},
    {"bb", .is_persistent = true, .is_nearest = true},            // and these are the usual names
    {"texPreviousFrame", .is_persistent = true, .repeats = true}, // Bonzomatic
    {"prevFrame", .is_persistent = true},                         // KodeLife
};

// glslViewer's, in the order of drawing. A number follows each.
static const struct {
    const char *macro, *sampler;
} BUFFER_KINDS[] = {{"BUFFER_", "u_buffer"}, {"DOUBLE_BUFFER_", "u_doubleBuffer"}};

// The pictures of Bonzomatic's usual config.json.
static const struct {
    const char *name, *path;
} BONZOMATIC_PICTURES[] = {
    {"texNoise", "textures/noise.png"}, {"texChecker", "textures/checker.png"},
    {"texTex1", "textures/tex1.jpg"},   {"texTex2", "textures/tex2.jpg"},
    {"texTex3", "textures/tex3.jpg"},   {"texTex4", "textures/tex4.jpg"},
};

// Where the declaration of this sampler2D ends, or NULL.
static const char *find_sampler(const char *code, const char *name) {
    bool is_uniform = false, is_sampler = false;
    const char *found = NULL;
    code = strstr(code, name) ? code : "";
    for (Span token; span_length(token = token_next(&code));) {
        if (*token.start == ';' && found)
            return code;
        is_uniform = token_is(token, "uniform") || (is_uniform && *token.start != ';');
        is_sampler = is_uniform && (is_sampler || token_is(token, "sampler2D"));
        found = is_sampler && token_is(token, name) ? token.start : found;
    }
    return NULL;
}

static ShaderBuffer *add_buffer(UserShader *shader, ShaderBuffer buffer, const char *help, Error *error) {
    buffer.input = shader->images + shader->image_count;
    return shader_add_image(shader, (ShaderImage){buffer.name, IMAGE_INPUT, .is_optional = true}, help, error)
               ? shader_add_buffer(shader, buffer, error)
               : NULL;
}

// N for a word that is the prefix and N, and otherwise -1.
static int number_after(Span word, const char *prefix) {
    if (!starts_with(word.start, prefix) || span_length(word) == strlen(prefix))
        return -1;
    int number = 0;
    for (const char *c = word.start + strlen(prefix); c < word.end; c++) {
        if (!is_digit(*c))
            return -1;
        number = min_int(10 * number + *c - '0', SHADER_MAX_PASSES);
    }
    return number;
}

// The macros that a conditional tests, and that the code does not define itself.
static bool find_passes(const char *code, const char *prefix, bool is_pass[SHADER_MAX_PASSES], Error *error) {
    bool is_own[SHADER_MAX_PASSES + 1] = {0}, is_tested[SHADER_MAX_PASSES + 1] = {0};
    for (Span token; span_length(token = token_next(&code));) {
        if (*token.start != '#')
            continue;
        const char *rest = token.start + 1;
        const Span directive = word_next(&rest);
        const bool tests = token_is_among(directive, PARAM_WORDS("if", "ifdef", "ifndef", "elif"));
        for (Span word, last = directive; span_length(word = word_next(&rest)) && word.start < token.end;
             last = word) {
            const int number = number_after(word, prefix);
            if (number >= 0) {
                is_tested[number] |= tests;
                is_own[number] |= token_is(last, "define");
            }
        }
    }
    for (int i = 0; i < SHADER_MAX_PASSES; i++)
        is_pass[i] = is_tested[i] && !is_own[i];
    return !is_tested[SHADER_MAX_PASSES] || is_own[SHADER_MAX_PASSES] ||
           FAIL(error, "the N of %sN is past the limit of %d", prefix, SHADER_MAX_PASSES - 1);
}

// A comment that is all a size: "// 512x256" in pixels, or "// 0.5" of the picture.
static bool read_size(UserShader *shader, const char *after, ShaderBuffer *buffer, Error *error) {
    after += strspn(after, " \t");
    if (!starts_with(after, "//"))
        return true;
    const Span comment = span_trim((Span){after + 2, after + strcspn(after, "\n")});
    const char *cross = memchr(comment.start, 'x', span_length(comment));
    const Span sides[2] = {{comment.start, cross ? cross : comment.end},
                           {cross ? cross + 1 : comment.start, comment.end}};
    double numbers[2];
    if (!number_parse(span_trim(sides[0]), numbers) || !number_parse(span_trim(sides[1]), numbers + 1) ||
        numbers[0] <= 0 || numbers[1] <= 0)
        return true;
    for (int axis = 0; axis < 2; axis++) {
        char size[96];
        snprintf(size, sizeof size, "%s%.*s",
                 cross  ? ""
                 : axis ? "$HEIGHT*"
                        : "$WIDTH*",
                 SPAN_QUOTED(sides[axis]));
        if (!(buffer->sizes[axis] = shader_keep_text(shader, span_of(size), error)))
            return false;
    }
    return true;
}

// Every buffer persists, since a pass may read a later one.
static bool add_numbered_pass(UserShader *shader, const char *code, int kind, int number, Error *error) {
    char name[SHADER_NAME_SIZE], define[SHADER_NAME_SIZE];
    snprintf(name, sizeof name, "%s%d", BUFFER_KINDS[kind].sampler, number);
    snprintf(define, sizeof define, "#define %s%d 1", BUFFER_KINDS[kind].macro, number);
    const char *after = find_sampler(code, name);
    if (!after)
        return true;
    ShaderBuffer buffer = {shader_keep_text(shader, span_of(name), error), .is_persistent = true,
                           .is_float = true, .repeats = true};
    const ShaderBuffer *target = buffer.name && read_size(shader, after, &buffer, error)
                                     ? add_buffer(shader, buffer, "A picture in place of this buffer.", error)
                                     : NULL;
    ShaderPass *pass = target ? shader_add_pass(shader, target, error) : NULL;
    return pass && (pass->defines = shader_keep_text(shader, span_of(define), error));
}

static bool add_numbered_passes(UserShader *shader, const char *code, Error *error) {
    bool ok = true;
    for (int kind = 0; ok && kind < COUNT_OF(BUFFER_KINDS); kind++) {
        bool is_pass[SHADER_MAX_PASSES] = {0};
        ok = !strstr(code, BUFFER_KINDS[kind].sampler) ||
             find_passes(code, BUFFER_KINDS[kind].macro, is_pass, error);
        for (int i = 0; ok && i < SHADER_MAX_PASSES; i++)
            ok = !is_pass[i] || add_numbered_pass(shader, code, kind, i, error);
    }
    return ok;
}

// Templates declare the previous frame, and only a shader that reads it pays for feedback.
static bool add_last_pass(UserShader *shader, const char *code, Error *error) {
    const ShaderBuffer *target = NULL;
    for (const ShaderBuffer *each = PREVIOUS_FRAMES;
         !target && each < PREVIOUS_FRAMES + COUNT_OF(PREVIOUS_FRAMES); each++)
        if (host_names_is_used(code, each->name) && find_sampler(code, each->name) &&
            !(target = add_buffer(shader, *each, "A picture in place of the previous frame.", error)))
            return false;
    return shader_add_pass(shader, target, error) != NULL;
}

static bool add_bonzomatic_images(UserShader *shader, const char *code, Error *error) {
    shader->keeps_sound =
        host_names_is_used(code, "texFFTSmoothed") || host_names_is_used(code, "texFFTIntegrated");
    shader->has_feedback |= shader->keeps_sound;
    bool ok = true;
    if (shader->keeps_sound || host_names_is_used(code, "texFFT")) {
        shader->dynamic_rows.hears = true;
        ok = shader_add_image(shader, (ShaderImage){"ns_spectra", .kind = IMAGE_HOST_SPECTRA}, NULL, error);
    }
    for (int i = 0; ok && i < COUNT_OF(BONZOMATIC_PICTURES); i++) {
        const ShaderImage image = {BONZOMATIC_PICTURES[i].name, IMAGE_INPUT,
                                   .media = {MEDIUM_PICTURE, .path = BONZOMATIC_PICTURES[i].path}};
        ok = !host_names_is_used(code, image.name) || !find_sampler(code, image.name) ||
             shader_add_image(shader, image, "One of Bonzomatic's pictures.", error);
    }
    return ok;
}

bool host_passes_read(UserShader *shader, const char *code, Error *error) {
    const bool is_bonzomatic = tokens_mention(code, "v2Resolution") || tokens_mention(code, "fGlobalTime");
    const bool is_kodelife = tokens_mention(code, "VertexData") || tokens_mention(code, "prevFrame");
    shader->is_from_template = is_bonzomatic || is_kodelife;
    shader->has_bands = is_kodelife && host_names_is_used(code, "spectrum");
    shader->dynamic_rows.hears |= shader->has_bands;
    const bool ok =
        add_numbered_passes(shader, code, error) && add_last_pass(shader, code, error) &&
        (!(is_bonzomatic || strstr(code, "texFFT")) || add_bonzomatic_images(shader, code, error));
    return ok || FAIL_WITHIN(error, "%s: ", shader->path);
}
