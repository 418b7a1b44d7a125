#include "output/share/group_copy.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16, CODE_LIMIT_MIB = 64 };

static bool copy_bytes(const char *source, const char *target, const Progress *progress, Error *error) {
    FILE *from = fopen(source, "rbe");
    if (!from)
        return FAIL(error, "%s: cannot read: %s", source, strerror(errno));
    NewFile to = {0};
    char block[BLOCK_BYTES];
    bool ok = new_file_open(&to, target, error);
    while (ok && !feof(from)) {
        const size_t length = fread(block, 1, sizeof block, from);
        ok = (!ferror(from) || FAIL(error, "%s: cannot read: %s", source, strerror(errno))) &&
             progress_report(progress, 0, error) && new_file_write(&to, block, length, error);
    }
    fclose(from);
    return new_file_end(&to, ok, error);
}

// The file that `quoted` names, if the same words in the copy of `file` would miss the copy of that.
static const GroupFile *find_stray(const FileGroup *group, const GroupFile *file, Span quoted) {
    char typed[PATH_MAX], source[PATH_MAX], joined[PATH_MAX], place[PATH_MAX];
    Error no_path;
    if (!path_format(typed, &no_path, "%.*s", (int)span_length(quoted), quoted.start))
        return NULL;
    const char *path = path_after_scheme(typed);
    const uint64_t stamp = path_absolute(source, path, file->source, &no_path) ? file_stamp(source) : 0;
    const int folder = (int)(path_name(file->place) - file->place);
    if (!stamp || !path_format(joined, &no_path, "%.*s%s", folder, file->place, path))
        return NULL;
    path_normalize(place, joined);
    const bool is_direct = path[0] != '/' && !starts_with(path, "~/") &&
                           !strstr(path + strspn(path, "./"), "../"); // through a folder that is not copied
    const GroupFile *found = NULL;
    for (const GroupFile *each = group->first; each; each = each->next) {
        if (is_direct && strcmp(each->place, place) == 0)
            return NULL;
        if (!found && file_stamp(each->source) == stamp)
            found = each;
    }
    return found;
}

static void add_way(Text *text, const char *from, const char *to) {
    size_t common = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        common = from[i] == '/' ? i + 1 : common;
    for (const char *c = from + common; *c; c++)
        text_add(text, *c == '/' ? "../" : "");
    text_add(text, to + common);
}

// Every dialect puts a path between quotes or angle brackets; within JSON, a backslash goes before a quote.
static bool copy_code(const FileGroup *group, const GroupFile *file, const char *target, Error *error) {
    Text code = {0}, made = {0};
    bool ok = file_read_regular(file->source, CODE_LIMIT_MIB, &code, error);
    const char *copied = text_string(&code), *end = copied + code.length;
    for (const char *mark = copied; ok && (mark = strpbrk(mark, "\"'<")); mark++) {
        Span quoted = {mark + 1, mark + 1 +
                                     strcspn(mark + 1, *mark == '\''  ? "'\n"
                                                       : *mark == '"' ? "\"\n"
                                                                      : "<>\n")};
        if (*quoted.end != (*mark == '<' ? '>' : *mark))
            continue;
        quoted.end -= quoted.end[-1] == '\\';
        const GroupFile *stray = find_stray(group, file, quoted);
        if (!stray)
            continue;
        text_add_bytes(&made, copied, (size_t)(quoted.start - copied));
        add_way(&made, file->place, stray->place);
        mark = copied = quoted.end;
    }
    text_add_bytes(&made, copied, (size_t)(end - copied));
    ok = ok && text_ok(&made, error) && file_write(target, text_string(&made), made.length, error);
    text_free(&code);
    text_free(&made);
    return ok;
}

bool group_copy_file(const FileGroup *group, const GroupFile *file, const char *target,
                     const Progress *progress, Error *error) {
    return path_make_folders(target, error) &&
           (file->is_code ? copy_code(group, file, target, error)
                          : copy_bytes(file->source, target, progress, error));
}
