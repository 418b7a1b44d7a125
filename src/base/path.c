#include "base/path.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(char *path, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return length < PATH_MAX || FAIL(error, "%.60s...: a path may have at most %d bytes", path, PATH_MAX - 1);
}

bool is_url(const char *path) {
    const char *end = path + strcspn(path, ":/\">\n"); // the path may be followed by more of its file
    return end > path && strncmp(end, "://", strlen("://")) == 0;
}

const char *path_after_scheme(const char *path) {
    static const char *const SCHEMES[] = {"file://", "buf://", "tex://", "glsl://"};
    for (size_t i = 0; i < sizeof SCHEMES / sizeof *SCHEMES; i++)
        if (strncmp(path, SCHEMES[i], strlen(SCHEMES[i])) == 0)
            return path + strlen(SCHEMES[i]);
    return path;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_folder(char *path, const char *file, Error *error) {
    return path_format(path, error, "%.*s.", (int)(path_name(file) - file), file);
}

bool path_follow(char *path, const char *file, Error *error) {
    enum { MOST_LINKS = 40 }; // as in Linux
    if (realpath(file, path))
        return true;
    // What is there without a real name, such as a pipe behind /dev/fd, goes by the given one.
    const bool is_missing = access(file, F_OK) != 0 && errno == ENOENT;
    bool ok = path_format(path, error, "%s", file);
    for (int i = 0; ok && is_missing && i < MOST_LINKS; i++) {
        char link[PATH_MAX] = "", next[PATH_MAX];
        if (readlink(path, link, sizeof link - 1) < 0)
            break;
        ok = path_format(next, error, "%.*s%s", link[0] == '/' ? 0 : (int)(path_name(path) - path), path,
                         link) &&
             path_format(path, error, "%s", next);
    }
    return ok;
}

bool path_absolute(char *path, const char *typed, const char *origin, Error *error) {
    const char *home = getenv("HOME");
    if (typed[0] == '/')
        return path_format(path, error, "%s", typed);
    if (typed[0] == '~' && typed[1] == '/' && home)
        return path_format(path, error, "%s%s", home, typed + 1);
    char given[PATH_MAX], folder[PATH_MAX];
    if (!path_folder(given, origin, error))
        return false;
    return realpath(given, folder) ? path_format(path, error, "%s/%s", folder, typed)
                                   : FAIL(error, "%s: %s", given, strerror(errno));
}

void path_normalize(char *path, const char *absolute) {
    size_t length = 0;
    for (const char *part = absolute; *(part += strspn(part, "/"));) {
        const size_t size = strcspn(part, "/");
        if (size == 2 && part[0] == '.' && part[1] == '.') {
            while (length > 0 && path[--length] != '/')
                continue;
        } else if (size != 1 || part[0] != '.') {
            path[length++] = '/';
            memcpy(path + length, part, size);
            length += size;
        }
        part += size;
    }
    if (length == 0)
        path[length++] = '/';
    path[length] = '\0';
}

bool path_unused(char *path, const char *stem, const char *extension, Error *error) {
    struct stat status;
    bool ok = path_format(path, error, "%s%s", stem, extension);
    for (int number = 2; ok && lstat(path, &status) == 0; number++)
        ok = path_format(path, error, "%s-%d%s", stem, number, extension);
    return ok;
}

bool path_make_folders(const char *file, Error *error) {
    char folder[PATH_MAX];
    if (!path_format(folder, error, "%s", file))
        return false;
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (folder[0] && mkdir(folder, 0777) != 0 && errno != EEXIST)
            return FAIL(error, "%s: cannot make the folder: %s", folder, strerror(errno));
        *slash = '/';
    }
    return true;
}

bool path_in_user_folder(char *path, UserFolder folder, const char *name, Error *error) {
    const char *root = getenv(folder.variable);
    if (root && root[0])
        return path_format(path, error, "%s/noisescape/%s", root, name);
    const char *home = getenv("HOME");
    if (!home || !home[0])
        return FAIL(error, "there is no user folder: set HOME or %s", folder.variable);
    return path_format(path, error, "%s/%s/noisescape/%s", home, folder.in_home, name);
}

bool path_of_font(char *path, const char *file, Error *error) {
    for (const char *const *folder = FONT_FOLDERS; *folder; folder++)
        if (path_format(path, error, "%s/%s", *folder, file) && access(path, F_OK) == 0)
            return true;
    return FAIL(error, "the font %s was not found: install fonts-dejavu-core", file);
}

// A lock on the file itself would not outlast the rename that replaces it.
int folder_lock(const char *file) {
    char path[PATH_MAX];
    Error ignored;
    if (!realpath(file, path) &&
        !(path_format(path, &ignored, "%s", file) && path_make_folders(path, &ignored)))
        return -1;
    return folder_open_locked(dirname(path));
}

void folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}
