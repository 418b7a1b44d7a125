// The running wallpaper holds the lock of a file that has its process number, so that number is never stale.
#include "player/edit/wallpaper.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/picture_preset.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOOK_NAME "wallpaper/wallpaper.ini"
#define LOCK_NAME "wallpaper/process"

// Zero if none runs.
static pid_t running_process(void) {
    char path[PATH_MAX], digits[24] = "";
    Error ignored;
    const int lock =
        path_in_user_folder(path, USER_CONFIG, LOCK_NAME, &ignored) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return 0;
    const bool is_held =
        file_try_lock(lock) != 0 && errno == EWOULDBLOCK && read(lock, digits, sizeof digits - 1) > 0;
    close(lock);
    return is_held ? (pid_t)strtol(digits, NULL, 10) : 0;
}

bool wallpaper_is_running(void) {
    return running_process() > 1;
}

void wallpaper_stop(void) {
    const pid_t process = running_process();
    if (process > 1)
        kill(process, SIGTERM);
}

static bool start(Wallpaper *wallpaper, const char *look, Error *error) {
    char path[PATH_MAX];
    if (!path_in_user_folder(path, USER_CONFIG, LOCK_NAME, error))
        return false;
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        return FAIL(error, "%s: cannot write: %s", path, strerror(errno));
    const char *const arguments[] = {OWN_PROGRAM_PATH, "play", look, "--wallpaper", "--quiet", NULL};
    child_stop(&wallpaper->child);
    const bool ok = ((file_try_lock(lock) == 0 && ftruncate(lock, 0) == 0) ||
                     FAIL(error, "%s: cannot lock: %s", path, strerror(errno))) &&
                    child_start_detached(&wallpaper->child, arguments, lock, error) &&
                    (dprintf(lock, "%d\n", wallpaper->child.process) > 0 ||
                     FAIL(error, "%s: cannot write: %s", path, strerror(errno)));
    close(lock);
    if (!ok)
        child_stop(&wallpaper->child);
    wallpaper->child.name = "The wallpaper";
    return ok;
}

bool wallpaper_set(Wallpaper *wallpaper, const Params *look, double seconds, Error *error) {
    char path[PATH_MAX];
    Text text = {0};
    const bool ok = path_in_user_folder(path, USER_CONFIG, LOOK_NAME, error) &&
                    path_make_folders(path, error) &&
                    picture_preset_write(look, seconds, NULL, &text, error) &&
                    file_write(path, text.data, text.length, error) &&
                    (wallpaper_is_running() || start(wallpaper, path, error));
    text_free(&text);
    return ok;
}

bool wallpaper_check(Wallpaper *wallpaper, Error *error) {
    if (!wallpaper->child.process || !child_has_ended(&wallpaper->child))
        return true;
    const bool ok = child_finish(&wallpaper->child, error);
    child_stop(&wallpaper->child);
    return ok;
}

void wallpaper_release(Wallpaper *wallpaper) {
    wallpaper->child.process = 0;
    child_stop(&wallpaper->child);
}
