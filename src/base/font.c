#include "base/font.h"

#include "base/basics.h"
#include "base/file.h"
#include "base/path.h"

bool font_find(char *path, const char *file, Error *error) {
    // Debian, Fedora, Alpine and Arch.
    static const char *const FOLDERS[] = {"truetype/dejavu", "dejavu-sans-fonts", "dejavu", "TTF"};
    for (int i = 0; i < COUNT_OF(FOLDERS); i++)
        if (path_format(path, error, "/usr/share/fonts/%s/%s", FOLDERS[i], file) && file_exists(path))
            return true;
    return FAIL(error, "the font %s was not found: install fonts-dejavu-core", file);
}
