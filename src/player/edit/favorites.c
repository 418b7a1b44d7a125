#include "player/edit/favorites.h"

#include "base/file.h"
#include "base/path.h"
#include "base/typing.h"

#include <string.h>

#define FILE_NAME "favorites.txt"

enum { LIMIT_MIB = 1 };

static bool read_lines(const char *path, Text *text, Error *error) {
    return !file_exists(path) ||
           (file_check_regular(path, error) && typing_read_file(path, LIMIT_MIB, text, error));
}

// With its line break.
static Span take_line(const char **rest) {
    const char *start = *rest;
    *rest += strcspn(*rest, "\r\n");
    *rest += strspn(*rest, "\r\n");
    return (Span){start, *rest};
}

static bool are_equal(Span a, Span b) {
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}

bool favorites_read(Text *keys, Error *error) {
    char path[PATH_MAX];
    Text text = {0};
    const bool ok =
        !path_in_user_folder(path, USER_CONFIG, FILE_NAME, error) || read_lines(path, &text, error);
    for (const char *rest = text_string(&text); ok && *rest;) {
        const Span key = typing_trim(take_line(&rest));
        text_add_bytes(keys, key.start, span_length(key));
        text_add_bytes(keys, "", span_length(key) > 0);
    }
    text_free(&text);
    return ok && text_ok(keys, error);
}

bool favorites_set(const char *key, bool is_favorite, Error *error) {
    char path[PATH_MAX];
    if (strpbrk(key, "\r\n") || !are_equal(typing_trim(span_of(key)), span_of(key)))
        return FAIL(error, "a favorite's name cannot hold a line break, or start or end with a space");
    if (!path_in_user_folder(path, USER_CONFIG, FILE_NAME, error))
        return false;
    const int lock = folder_lock(path);
    Text before = {0}, after = {0};
    bool ok = read_lines(path, &before, error);
    for (const char *rest = text_string(&before); *rest;) {
        const Span line = take_line(&rest);
        if (!are_equal(typing_trim(line), span_of(key)))
            text_add_bytes(&after, line.start, span_length(line));
    }
    if (is_favorite)
        text_format(&after, "%s%s\n", !after.length || ends_with(after.data, "\n") ? "" : "\n", key);
    ok = ok && text_ok(&after, error) && file_write(path, text_string(&after), after.length, error);
    folder_unlock(lock);
    text_free(&before);
    text_free(&after);
    return ok;
}
