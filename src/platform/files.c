#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

const UserFolder USER_CONFIG = {"XDG_CONFIG_HOME", ".config"}, USER_CACHE = {"XDG_CACHE_HOME", ".cache"};

// Debian, Fedora, Alpine and Arch.
const char *const FONT_FOLDERS[] = {"/usr/share/fonts/truetype/dejavu", "/usr/share/fonts/dejavu-sans-fonts",
                                    "/usr/share/fonts/dejavu", "/usr/share/fonts/TTF", NULL};

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    const uint64_t prime = 1000000007; // above any count of nanoseconds
    const uint64_t changed = (uint64_t)status.st_ctim.tv_sec * prime + (uint64_t)status.st_ctim.tv_nsec;
    return (status.st_ino * prime + (uint64_t)status.st_size) * prime + changed;
}

int nameless_file_open(const char *folder) {
    return access("/proc/self/fd", F_OK) == 0 ? open(folder, O_RDWR | O_TMPFILE | O_CLOEXEC, 0666) : -1;
}

int nameless_file_link(int descriptor, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int folder_open_locked(const char *folder) {
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return lock;
}

int file_try_lock(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB);
}

// Some file systems report no size at all. Root may use the blocks that are kept from others.
double disk_free_bytes(const char *place) {
    struct statvfs disk;
    if (statvfs(place, &disk) != 0 || disk.f_blocks == 0 || disk.f_frsize == 0)
        return INFINITY;
    return (double)(geteuid() == 0 && disk.f_bfree > disk.f_bavail ? disk.f_bfree : disk.f_bavail) *
           (double)disk.f_frsize;
}
