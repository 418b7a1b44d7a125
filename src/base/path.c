#include "base/path.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool path_format(char *path, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return length < PATH_MAX || FAIL(error, "%.60s...: a path may have at most %d bytes", path, PATH_MAX - 1);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_absolute(char *path, const char *typed, const char *origin, Error *error) {
    const char *home = getenv("HOME");
    if (typed[0] == '/')
        return path_format(path, error, "%s", typed);
    if (typed[0] == '~' && typed[1] == '/' && home)
        return path_format(path, error, "%s%s", home, typed + 1);
    char given[PATH_MAX], folder[PATH_MAX];
    if (!path_format(given, error, "%.*s.", (int)(path_name(origin) - origin), origin))
        return false;
    return realpath(given, folder) ? path_format(path, error, "%s/%s", folder, typed)
                                   : FAIL(error, "%s: %s", given, strerror(errno));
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
    const char *variable = folder == USER_CONFIG ? "XDG_CONFIG_HOME" : "XDG_CACHE_HOME";
    const char *root = getenv(variable);
    if (root && root[0])
        return path_format(path, error, "%s/noisescape/%s", root, name);
    const char *home = getenv("HOME");
    if (!home || !home[0])
        return FAIL(error, "there is no user folder: set HOME or %s", variable);
    return path_format(path, error, "%s/%s/noisescape/%s", home, folder == USER_CONFIG ? ".config" : ".cache",
                       name);
}
