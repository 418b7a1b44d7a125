#include "gpu/shader_source.h"

#include "base/embedded.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

static bool resolve_include(const char *line, const char *includer, char *path, Error *error) {
    static const char LIBRARY[] = "#include <noisescape/", RELATIVE[] = "#include \"";
    if (starts_with(line, LIBRARY)) {
        const char *name = line + strlen(LIBRARY);
        return path_format(path, error, "shaders/lib/%.*s", (int)strcspn(name, ">\n"), name);
    }
    if (!starts_with(line, RELATIVE))
        return FAIL(error, "expected #include \"name\" or #include <noisescape/name>");
    const char *name = line + strlen(RELATIVE), *folder_end = path_name(includer);
    for (; starts_with(name, "../") && folder_end > includer; name += 3)
        for (folder_end--; folder_end > includer && folder_end[-1] != '/';)
            folder_end--;
    return path_format(path, error, "%.*s%.*s", (int)(folder_end - includer), includer,
                       (int)strcspn(name, "\"\n"), name);
}

bool shader_source_add(ShaderSource *source, const char *path, Error *error) {
    const EmbeddedFile *file = embedded_find(path);
    if (!file)
        return FAIL(error, "there is no shader %s", path);
    for (int i = 0; i < source->file_count; i++)
        if (source->files[i] == file->path)
            return true;
    if (source->file_count == SHADER_MAX_FILES)
        return FAIL(error, "a shader may have at most %d files", SHADER_MAX_FILES);
    source->files[source->file_count++] = file->path;

    const int number = source->file_count;
    text_format(&source->text, "#line 1 %d\n", number);
    int line_number = 1;
    for (const char *line = file->text; *line; line_number++) {
        const size_t length = strcspn(line, "\n");
        if (starts_with(line, "#include")) {
            char included[PATH_MAX];
            if (!resolve_include(line, path, included, error) ||
                !shader_source_add(source, included, error)) {
                error_prefix(error, "%s:%d: ", path, line_number);
                return false;
            }
            text_format(&source->text, "#line %d %d", line_number + 1, number);
        } else {
            text_add_bytes(&source->text, line, length);
        }
        text_add(&source->text, "\n");
        line += length + (line[length] == '\n');
    }
    return text_ok(&source->text, error);
}

// Mesa starts a line with "2:17(5):", NVIDIA with "2(17) :", and AMD with "ERROR: 2:17:".
void shader_source_explain(const ShaderSource *source, const char *log, Text *message) {
    while (*log) {
        char *rest = NULL;
        const long number = strtol(log + (starts_with(log, "ERROR: ") ? 7 : 0), &rest, 10);
        text_add(message, "\n");
        if (number >= 1 && number <= source->file_count && (*rest == ':' || *rest == '(')) {
            text_add(message, source->files[number - 1]);
            log = rest;
        }
        const size_t length = strcspn(log, "\n");
        text_add_bytes(message, log, length);
        log += length + (log[length] == '\n');
    }
}
