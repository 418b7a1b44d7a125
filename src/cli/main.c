#include "base/basics.h"
#include "cli/command_list.h"
#include "cli/progress_bar.h"
#include "engine/preset_tags.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &PLAY_COMMAND,    &RENDER_COMMAND, &EXPORT_COMMAND, &SHARE_COMMAND, &SAMPLE_COMMAND, &AUDIO_COMMAND,
    &PRESETS_COMMAND, &PARAMS_COMMAND, &SHOW_COMMAND,   &CHECK_COMMAND, &INFO_COMMAND,
};

static const Command *find_command(const char *name) {
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if (strcmp(name, COMMANDS[i]->name) == 0)
            return COMMANDS[i];
    return NULL;
}

static void print_overview(void) {
    puts("noisescape draws animated 3D noise on the GPU.\n");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        printf("  noisescape %-24s %s\n", COMMANDS[i]->usage, COMMANDS[i]->summary);
    puts("\nA PRESET is a file, or a name that 'noisescape presets' lists.\n"
         "'noisescape COMMAND --help' gives a command's options. Those of play:\n");
}

// Since `play` may be left out, a misspelled command would be taken for a preset.
static bool check_spelling(const char *word, Error *error) {
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (edit_distance(word, COMMANDS[i]->name) > 1)
            continue;
        Preset preset = {0};
        const bool is_preset = preset_open(&preset, word, error);
        preset_free(&preset);
        return is_preset || FAIL(error, "unknown command '%s'; the nearest is '%s'", word, COMMANDS[i]->name);
    }
    return true;
}

static bool check_preset_count(const Command *command, const Words *presets, Error *error) {
    if (presets->count < command->least_presets)
        return FAIL(error, "a preset is missing: noisescape %s", command->usage);
    return presets->count <= command->most_presets ||
           FAIL(error, "'%.60s' is one argument too many for: noisescape %s",
                presets->items[command->most_presets], command->usage);
}

// Each look reads the files of --over again, and would find a pipe empty.
static bool check_overlays(const Command *command, const Arguments *arguments, Error *error) {
    if (command != &PLAY_COMMAND && !arguments->sheet && arguments->every.length == 0 &&
        arguments->presets.count < 2)
        return true;
    for (int i = 0; i < arguments->overlays.count; i++)
        if (command_is_pipe(arguments->overlays.items[i]))
            return FAIL(error,
                        "--over: %.200s can be read only once, but goes over each look: save it as a file",
                        arguments->overlays.items[i]);
    return true;
}

static bool is_among(const char *word, Words words) {
    for (int i = 0; i < words.count; i++)
        if (strcmp(word, words.items[i]) == 0)
            return true;
    return false;
}

// Runs the command as if the presets of each --tag had been named, after those that were.
static Status run_with_tagged(const Command *command, const Arguments *given, Error *error) {
    PresetList list = {0};
    Arguments arguments = *given;
    Words *presets = &arguments.presets;
    bool ok =
        preset_list(&list, error) && preset_tags_filter(&list, given->tags.items, given->tags.count, error);
    presets->items = calloc((size_t)presets->count + (size_t)list.count + 1, sizeof(char *));
    ok = ok && (presets->items || FAIL_MEMORY(error));
    preset_list_order_as_playlist(&list);
    for (int i = 0; ok && i < presets->count; i++)
        presets->items[i] = given->presets.items[i];
    for (int i = 0; ok && i < list.count; i++)
        if (!is_among(list.entries[i].name, given->presets))
            presets->items[presets->count++] = list.entries[i].name;
    const Status status = ok ? command->run(&arguments, error) : STATUS_FAILED;
    free(presets->items);
    preset_list_free(&list);
    return status;
}

static Status run_command(const Command *command, const Arguments *arguments, Error *error) {
    if (!check_preset_count(command, &arguments->presets, error) ||
        !check_overlays(command, arguments, error))
        return STATUS_USAGE;
    if (arguments->sound_device && command != &PLAY_COMMAND)
        return USAGE(error, "--audio: there is no file '%.200s', and only the player listens to a device",
                     arguments->sound_device);
    return arguments->tags.count && command->most_presets ? run_with_tagged(command, arguments, error)
                                                          : command->run(arguments, error);
}

static Status run(Words words, Arguments *arguments, Error *error) {
    const char *first = words.count ? words.items[0] : "";
    if (strcmp(first, "--version") == 0) {
        printf("noisescape %s\n", ns_version());
        return STATUS_DONE;
    }
    if (strcmp(first, "help") == 0)
        return run((Words){(const char *[]){words.count > 1 && find_command(words.items[1]) ? words.items[1]
                                                                                            : "--help",
                                            "--help"},
                           2},
                   arguments, error);
    const Command *named = find_command(first), *command = named ? named : &PLAY_COMMAND;
    if (named)
        words = (Words){words.items + 1, words.count - 1};
    if ((!named && !check_spelling(first, error)) ||
        !arguments_parse(arguments, words, command->options, error))
        return STATUS_USAGE;
    if (!arguments->help)
        return run_command(command, arguments, error);
    if (named)
        printf("noisescape %s: %s\n\n", command->usage, command->summary);
    else
        print_overview();
    arguments_print_help(command->options);
    return STATUS_DONE;
}

int main(int argc, char **argv) {
    // A closed pipe or a file size limit then fails the write, which is reported and cleaned up after.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Arguments arguments = {0};
    Error error = {""};
    Status status = run((Words){(const char **)argv + 1, argc - 1}, &arguments, &error);
    arguments_free(&arguments);
    progress_bar_obey_signal();
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout)))
        status = status_of(FAIL(&error, "cannot write to standard output: %s", strerror(errno)));
    if (status != STATUS_DONE && error.message[0])
        fprintf(stderr, "noisescape: %s%s\n", error.message, status == STATUS_USAGE ? " (see --help)" : "");
    return (int)status;
}
