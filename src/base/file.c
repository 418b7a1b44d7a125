#include "base/file.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(const char *path, size_t limit_mib, Text *content, Error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return FAIL(error, "%s: cannot read: %s", path, strerror(errno));

    const size_t limit = limit_mib << 20;
    struct stat status;
    bool too_large = fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > limit;
    char block[16384];
    for (size_t total = 0, count = 1; count > 0 && !too_large;) {
        count = fread(block, 1, sizeof block, stream);
        total += count;
        too_large = total > limit;
        text_add_bytes(content, block, count);
    }
    const int cause = ferror(stream) ? errno : 0;
    fclose(stream);
    if (cause)
        return FAIL(error, "%s: cannot read: %s", path, strerror(cause));
    if (too_large)
        return FAIL(error, "%s: larger than the limit of %zu MiB", path, limit_mib);
    return text_ok(content, error);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool fail_writing(NewFile *file, Error *error) {
    error_set(error, "%s: cannot write: %s", file->name,
              errno == ENOENT ? "its folder does not exist" : strerror(errno));
    new_file_discard(file);
    return false;
}

// Not mkstemp(), whose files ignore the umask.
static int create_temporary(NewFile *file) {
    const char *name = path_name(file->target);
    for (int attempt = 0; attempt < 1000; attempt++) {
        const int length = snprintf(file->temporary, sizeof file->temporary, "%.*s.%.200s.%d-%d.part",
                                    (int)(name - file->target), file->target, name, getpid(), attempt);
        errno = ENAMETOOLONG;
        if (length >= PATH_MAX)
            break;
        const int descriptor = open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            return descriptor;
        if (errno != EEXIST)
            break;
    }
    file->temporary[0] = '\0';
    return -1;
}

bool new_file_open(NewFile *file, const char *path, Error *error) {
    *file = (NewFile){0};
    if (!path_format(file->name, error, "%s", path))
        return false;
    if (!realpath(path, file->target))
        memcpy(file->target, file->name, sizeof file->target);

    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && access(path, W_OK) != 0)
        return fail_writing(file, error);
    const bool in_place = exists && !S_ISREG(status.st_mode);
    const int descriptor = in_place ? open(path, O_WRONLY | O_CLOEXEC) : create_temporary(file);
    if (descriptor < 0)
        return fail_writing(file, error);
    if (exists && !in_place)
        fchmod(descriptor, status.st_mode & 0777); // some file systems have no modes: not an error
    file->stream = fdopen(descriptor, "wb");
    if (!file->stream) {
        close(descriptor);
        return fail_writing(file, error);
    }
    return true;
}

bool new_file_write(NewFile *file, const void *bytes, size_t length, Error *error) {
    return fwrite(bytes, 1, length, file->stream) == length || fail_writing(file, error);
}

bool new_file_commit(NewFile *file, Error *error) {
    const bool in_place = !file->temporary[0];
    // Without the sync, a power cut after the rename could leave neither the old file nor the new.
    const bool replaces = !in_place && file_exists(file->target);
    if (fflush(file->stream) != 0 || (replaces && fsync(fileno(file->stream)) != 0))
        return fail_writing(file, error);
    const bool closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (!closed || (!in_place && rename(file->temporary, file->target) != 0))
        return fail_writing(file, error);
    file->temporary[0] = '\0';
    return true;
}

void new_file_discard(NewFile *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->temporary[0])
        unlink(file->temporary);
    file->stream = NULL;
    file->temporary[0] = '\0';
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
    NewFile file;
    return new_file_open(&file, path, error) && new_file_write(&file, bytes, length, error) &&
           new_file_commit(&file, error);
}
