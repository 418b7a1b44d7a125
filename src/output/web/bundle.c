#include "output/web/bundle.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '#';
}

// Spaces count in a directive, and are not looked at from the first quotation mark on.
static void add_line(Text *bundle, Span line) {
    const char *at = line.start;
    for (; at < line.end && *line.start != '#' && !strchr("\"`", *at); at++)
        if (*at != ' ' || (is_in_word(at[-1]) && is_in_word(at[1])) ||
            (strchr("+-", at[-1]) && at[-1] == at[1]))
            text_add_bytes(bundle, at, 1);
    text_format(bundle, "%.*s\n", (int)(line.end - at), at);
}

void bundle_add(Text *bundle, const char *code) {
    for (const char *end = NULL; *code; code = end + (*end == '\n')) {
        end = code + strcspn(code, "\n");
        code += starts_with(code, "export ") ? strlen("export ") : 0;
        Span line = {code, code};
        while (line.end < end && !starts_with(line.end, "//"))
            line.end++;
        line = span_trim(line);
        if (span_length(line) && !starts_with(code, "import "))
            add_line(bundle, line);
    }
}

static const char *word_end(const char *at) {
    while (is_in_word(*at))
        at++;
    return at;
}

static bool is_used(const char *code, Span name) {
    char word[128];
    snprintf(word, sizeof word, "%.*s", (int)span_length(name), name.start);
    for (const char *found = code; (found = strstr(found, word)); found++)
        if (found != name.start && (found == code || !is_in_word(found[-1])) &&
            !is_in_word(found[strlen(word)]))
            return true;
    return strcmp(word, "main") == 0;
}

// Past the one-line macro or the function that starts on this line, or NULL if there is none or it is used.
static const char *unused_end(const char *code, const char *line) {
    const char *type_end = word_end(line), *end = line + strcspn(line, "\n");
    if (*type_end != ' ' || !*end)
        return NULL;
    const Span name = {type_end + 1, word_end(type_end + 1)};
    const bool is_macro = starts_with(line, "#define ") && end[-1] != '\\';
    const bool is_function =
        *line != '#' && *name.end == '(' && end[-1] == '{' && !starts_with(line, "else ");
    if (!(is_macro || is_function) || is_used(code, name))
        return NULL;
    for (int depth = is_function; depth > 0 && end[1];) {
        end++;
        depth += (*end == '{') - (*end == '}');
    }
    return end + 1 + (is_function && end[1] == '\n');
}

void bundle_drop_unused(Text *glsl) {
    for (size_t length = 0; length != glsl->length && !glsl->failed;) {
        length = glsl->length;
        for (size_t at = 0; at < glsl->length && !glsl->failed;) {
            const char *line = glsl->data + at, *end = unused_end(glsl->data, line);
            if (end)
                text_splice(glsl, at, (size_t)(end - line), "");
            else
                at += strcspn(line, "\n") + 1;
        }
    }
}
