// What a file that is chosen in the desktop's dialog is used for.
#include "player/edit/player_state.h"

#include "base/path.h"
#include "player/edit/conflict.h"

#include <string.h>

void player_state_choose(PlayerState *state, FilePurpose purpose, const char *key) {
    FileChoice *choice = &state->file_choice;
    const Document *document = player_state_document(state);
    const int index = purpose == CHOOSE_FOR_KEY ? params_find(&document->live, key) : -1;
    const char *present = index >= 0                 ? document->live.items[index].value.path
                          : purpose == CHOOSE_PRESET ? document->preset.path
                                                     : state->export_settings.folder;
    const size_t length = purpose == CHOOSE_FOLDER ? strlen(present) : (size_t)(path_name(present) - present);
    char title[2 * PARAM_KEY_SIZE], folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", present[0] == '/' ? (int)length : 0, present);
    snprintf(choice->key, sizeof choice->key, "%s", index >= 0 ? key : "");
    snprintf(title, sizeof title, "%s%s",
             purpose == CHOOSE_FOR_KEY   ? "Choose a file for "
             : purpose == CHOOSE_PALETTE ? "Choose a picture to take the colors of"
             : purpose == CHOOSE_PRESET  ? "Open a preset, a shader or a picture"
                                         : "Choose the folder to write to",
             choice->key);
    choice->purpose = purpose;
    choice->document = document;
    file_dialog_close(choice->dialog);
    choice->dialog =
        file_dialog_open(&(FileDialogRequest){title, folder, choice->parent, purpose == CHOOSE_FOLDER});
    if (!choice->dialog)
        player_state_complain(state, &(Error){"cannot start a thread for the file dialog"});
}

// The look that asked comes back, if another has come on since.
static bool set_key(PlayerState *state, const char *path, Error *error) {
    const FileChoice *choice = &state->file_choice;
    for (int i = 0; i < state->presets.count; i++)
        if (state->presets.documents[i] == choice->document && i != state->presets.current)
            player_state_switch(state, i);
    Document *document = player_state_document(state);
    const int index = params_find(&document->live, choice->key);
    if (document != choice->document || index < 0 || document->live.items[index].row->type != PARAM_PATH)
        return FAIL(error, "%s: the look no longer has this key", choice->key);
    if (index == params_index(&document->live, KEY(audio, file))) {
        player_state_drop_sound(state, path);
        return true;
    }
    ParamValue value = {0};
    if ((size_t)snprintf(value.path, sizeof value.path, "%s", path) >= sizeof value.path)
        return FAIL(error, "%s: a path may have at most %zu bytes", choice->key, sizeof value.path - 1);
    document_end_step(document);
    if (conflict_of_value(&document->live, index, &value, error) ||
        !document_set(document, index, &value, error))
        return false;
    document_end_step(document);
    player_state_announce(state, "%s = %s", choice->key, path_name(path));
    return true;
}

static bool use(PlayerState *state, FileDialogState answer, const char *path, Error *error) {
    if (answer == FILE_DIALOG_UNAVAILABLE)
        return FAIL(
            error, "this desktop has no file dialog: install xdg-desktop-portal-gtk. Meanwhile, click a name "
                   "to type a path, or drop a file on the window");
    if (answer == FILE_DIALOG_REMOTE)
        return FAIL(error, "what was chosen is not on this machine: mount its place, or copy it here");
    if (answer == FILE_DIALOG_CANCELED)
        return true;
    if (state->file_choice.purpose == CHOOSE_FOR_KEY)
        return set_key(state, path, error);
    if (state->file_choice.purpose == CHOOSE_FOLDER)
        return path_format(state->export_settings.folder, error, "%s", path);
    if (state->file_choice.purpose == CHOOSE_PALETTE)
        player_state_use_picture_palette(state, path);
    else
        player_state_drop(state, path);
    return true;
}

bool player_state_watch_choice(PlayerState *state) {
    FileDialog *dialog = state->file_choice.dialog;
    if (!dialog || file_dialog_state(dialog) == FILE_DIALOG_OPEN)
        return false;
    Error error;
    if (!use(state, file_dialog_state(dialog), file_dialog_path(dialog), &error))
        player_state_complain(state, &error);
    file_dialog_close(dialog);
    state->file_choice.dialog = NULL;
    return true;
}
