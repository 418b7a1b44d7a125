// Renders, web pages and the wallpaper, as the panel asks for them.
#include "player/edit/player_state.h"

#include "output/web/web.h"
#include "platform/files.h"

#include <math.h>
#include <string.h>

static void erase(char *text, const char *words) {
    for (char *found; (found = strstr(text, words));)
        memmove(found, found + strlen(words), strlen(found + strlen(words)) + 1);
}

// Tells `render.outcome`.
static void tell(PlayerState *state, bool has_failed) {
    char *message = state->render.outcome.message;
    state->render.has_failed = has_failed;
    erase(message, ", saying");
    erase(message, "noisescape: ");
    erase(message, STANDARD_INPUT_PATH ": ");
    for (char *line_break; (line_break = strchr(message, '\n'));)
        *line_break = ' '; // a toast shows one line
    if (has_failed)
        player_state_complain(state, &state->render.outcome);
    else
        player_state_announce(state, "%s", message);
}

// A sound that an earlier look has left playing counts too.
const char *player_state_song(const PlayerState *state) {
    const char *own = params_value(&player_state_document(state)->live, KEY(audio, file))->path;
    return own[0] ? own : state->sound.track.path;
}

bool player_state_plan_render(const PlayerState *state, RenderPlan *plan, Error *error) {
    return render_plan(plan, &state->render.settings, player_state_document(state), player_state_song(state),
                       state->export_settings.folder, error);
}

void player_state_render(PlayerState *state) {
    PlayerRender *render = &state->render;
    if (job_is_running(&render->job.process))
        return;
    RenderPlan plan = {0};
    if (player_state_plan_render(state, &plan, &render->outcome) &&
        render_job_start(&render->job, &plan, &render->outcome))
        render->outcome.message[0] = '\0';
    else
        tell(state, true);
    render_plan_free(&plan);
}

static void await_render(PlayerState *state) {
    PlayerRender *render = &state->render;
    const bool ok = render_job_finish(&render->job, &render->outcome);
    if (ok)
        error_set(&render->outcome, "Rendered %s", render->job.path);
    tell(state, !ok && !render->job.is_canceled);
}

// It draws nothing, so it needs no other process.
void player_state_export_page(PlayerState *state) {
    Error *outcome = &state->render.outcome;
    const Document *document = player_state_document(state);
    Preset edited = document->preset; // borrowed
    edited.params = document->live;
    const double seconds = round(1000 * document->seconds) / 1000; // short, for the message
    char path[PATH_MAX];
    Text omissions = {0};
    const bool ok =
        web_check(&edited.params, ".html", outcome) &&
        export_pick_path(path, state->export_settings.folder, edited.name, NULL, ".html", outcome) &&
        web_export(&edited, seconds, path, &omissions, outcome);
    const char *omitted = text_string(&omissions);
    if (ok)
        error_set(outcome, "Exported %s%s%s", path, omitted[0] ? ", but " : "", omitted);
    text_free(&omissions);
    tell(state, !ok);
}

void player_state_set_wallpaper(PlayerState *state) {
    PlayerRender *render = &state->render;
    const Document *document = player_state_document(state);
    Params look = {0}; // without its song, which nobody could pause
    const bool ok =
        params_copy(&look, &document->live, &render->outcome) &&
        params_set(&look, params_index(&look, KEY(audio, file)), &(ParamValue){0}, &render->outcome) &&
        wallpaper_set(&render->wallpaper, &look, document->seconds, &render->outcome);
    params_free(&look);
    if (ok)
        error_set(&render->outcome, "This look is now the wallpaper. It goes on when you quit the player");
    tell(state, !ok);
}

void player_state_stop_wallpaper(PlayerState *state) {
    wallpaper_stop();
    error_set(&state->render.outcome, "Stopped the wallpaper");
    tell(state, false);
}

bool player_state_watch_render(PlayerState *state) {
    PlayerRender *render = &state->render;
    const bool renders = job_is_running(&render->job.process);
    if (renders && render_job_poll(&render->job))
        await_render(state);
    if (wallpaper_check(&render->wallpaper, &render->outcome))
        return renders;
    tell(state, true);
    return true;
}

void player_state_finish_render(PlayerState *state) {
    wallpaper_release(&state->render.wallpaper);
    if (!job_is_running(&state->render.job.process))
        return;
    render_job_cancel(&state->render.job);
    await_render(state);
}
