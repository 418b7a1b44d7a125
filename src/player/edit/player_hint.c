// The line that tells a new user of the panel.
#include "player/edit/player_state.h"

#include "base/file.h"
#include "base/path.h"
#include "base/stopwatch.h"

#define HINT_SECONDS 12

// Where it cannot be recorded it does not show, since it would then come at every start.
void player_state_hint_once(PlayerState *state) {
    char record[PATH_MAX];
    Error ignored;
    if (state->is_kiosk || state->shows_panel || state->toast.is_error ||
        !path_in_user_folder(record, USER_CACHE, "hint-shown", &ignored) || file_exists(record) ||
        !path_make_folders(record, &ignored) || !file_write(record, "", 0, &ignored))
        return;
    state->toast = (Toast){"Ctrl+Shift+Space opens the panel, to make this look your own.  H lists the keys.",
                           .is_hint = true, .until = stopwatch_now() + HINT_SECONDS};
}
