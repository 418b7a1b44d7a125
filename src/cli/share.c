#include "output/share/share.h"
#include "base/basics.h"
#include "cli/command_list.h"
#include "cli/progress_bar.h"

#include <string.h>

// The user should see what goes out: a shader can name any file, and many models' terms forbid passing them
// on.
static void name_originals(const Text *copied, const char *folder) {
    for (const char *line = text_string(copied); *line; line += strcspn(line, "\n") + 1)
        fprintf(stderr, "noisescape: %s takes in %.*s\n", folder, (int)strcspn(line, "\n"), line);
}

static bool share(const Preset *preset, const Arguments *arguments, Error *error) {
    const char *name = command_is_pipe(preset->path) ? NULL : preset->name;
    ShareReport report = {0};
    ProgressBar bar;
    progress_bar_catch_signals();
    const Progress progress = progress_bar_begin(&bar, true);
    const bool ok = share_write(preset, name, arguments->output, &progress, &report, error);
    progress_bar_end(&bar);
    if (ok && !arguments->quiet) {
        name_originals(&report.copied, arguments->output);
        command_warn(&report.warnings);
    }
    text_free(&report.copied);
    text_free(&report.warnings);
    return ok;
}

// Other dots may be part of a folder's name, as in look-1.2.
static bool names_a_file(const char *path) {
    static const char *const EXTENSIONS[] = {".ini", ".zip", ".7z", ".tar", ".tgz", ".gz", ".xz", ".zst"};
    for (int i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (ends_with(path, EXTENSIONS[i]))
            return true;
    return false;
}

static Status run(const Arguments *arguments, Error *error) {
    if (!arguments->output || strcmp(arguments->output, "-") == 0)
        return USAGE(error, "name a new folder, as in -o my-look");
    if (names_a_file(arguments->output))
        return USAGE(error,
                     "%.200s: share writes a folder, which you can then pack; name it without the extension",
                     arguments->output);
    Preset preset = {0};
    const bool ok = command_open_preset(&preset, arguments->presets.items[0], arguments, error) &&
                    share(&preset, arguments, error);
    preset_free(&preset);
    return status_of(ok);
}

const Command SHARE_COMMAND = {
    .name = "share",
    .usage = "share PRESET -o FOLDER",
    .summary = "copy a preset, with every file that it names, into a new folder; needs no GPU",
    .options = "--output --audio --over --set ",
    .least_presets = 1,
    .most_presets = 1,
    .run = run,
};
