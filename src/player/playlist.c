#include "player/playlist.h"

#include "base/stopwatch.h"
#include "engine/live.h"
#include "player/signals.h"

#include <math.h>

// Without a shuffle it goes on from wherever the user has gone.
static int place_after(const Playlist *playlist, const OpenPresets *presets, long turn) {
    return playlist->schedule.shuffles ? schedule_place(&playlist->schedule, turn)
                                       : open_presets_place(presets, 1);
}

// The count goes on across a change of look or of clock, but a MIDI clock's is its song position.
static void count_beats(Playlist *playlist, const PlayerState *state, bool has_sought) {
    const Document *document = player_state_document(state);
    const Heard *heard = &state->sound.heard;
    if (state->sound.track.job)
        return;
    if (heard->tempo_source == TEMPO_OF_MIDI)
        playlist->first_beat = 0;
    else if (!playlist->beat_document)
        playlist->first_beat = ceil(timeline_beat(&document->live, 0).count - 1e-9);
    else if (document != playlist->beat_document || heard->tempo_source != playlist->beat_source)
        playlist->first_beat = round(heard->beat.count - playlist->beats);
    const double beats = heard->beat.count - playlist->first_beat;
    const bool goes_back = has_sought || beats < playlist->beats - 1;
    playlist->beats = goes_back ? fmax(beats, fmin(playlist->seconds, 0)) : fmax(beats, playlist->beats);
    playlist->beat_document = document;
    playlist->beat_source = heard->tempo_source;
}

// All presets share the show's clock, as they do in a video. Returns how late the switch comes.
static double follow_schedule(Playlist *playlist, PlayerState *state, bool has_sought) {
    const Schedule *schedule = &playlist->schedule;
    const Beat beat = {playlist->beats + (double)playlist->skipped * schedule->every,
                       state->sound.heard.beat.tempo};
    const Cue cue = schedule_cue_on_beat(schedule, playlist->seconds, beat);
    const long turn = cue.turn + (cue.share > 0);
    const bool jumps = has_sought || (schedule->every_in_beats && turn != playlist->turn + 1);
    const int place = jumps ? schedule_place(schedule, turn) : place_after(playlist, &state->presets, turn);
    // A fade in another unit than the turn starts by the tempo, whose wavering must not undo the switch.
    if (playlist->has_started && !has_sought && playlist->is_fading && turn == playlist->turn - 1)
        return 0;
    if (!playlist->has_started) {
        state->presets.current = schedule_place(schedule, turn);
    } else if (turn != playlist->turn && !state->is_being_tuned && place != state->presets.current) {
        player_state_switch(state, place);
        state->toast = state->toast.is_error ? state->toast : (Toast){0}; // the audience needs no caption
        player_state_document(state)->seconds = playlist->seconds;
        playlist->turn = turn;
        return cue.share * playlist->fade;
    }
    playlist->turn = turn;
    return 0;
}

// Returns how late a switch comes. The show waits for an analysis, as its sound does.
static double move_on(Playlist *playlist, PlayerState *state, double elapsed) {
    const bool has_sought = state->sound.sought != 0;
    if (!playlist->has_system_clock)
        playlist->seconds += (state->sound.track.job ? 0 : elapsed) + state->sound.sought;
    state->sound.sought = 0;
    if (!playlist->has_started && playlist->schedule.every > 0 && !playlist->schedule.every_in_beats)
        state->sound.heard.beat.tempo = USUAL_TEMPO; // only the look that starts is to open its file
    else if (!playlist->has_started)
        player_state_hear(state, 0, stopwatch_now());
    playlist->fade = schedule_fade_seconds(&playlist->schedule, state->sound.heard.beat.tempo);
    if (playlist->schedule.every == 0)
        return 0;
    if (playlist->schedule.every_in_beats)
        count_beats(playlist, state, has_sought);
    const double late = follow_schedule(playlist, state, has_sought);
    if (player_state_document(state) != state->sound.document)
        player_state_hear(state, 0, stopwatch_now());
    return late;
}

// When the next fade begins. In beats, that is at the present tempo.
static double next_fade(const Playlist *playlist, double tempo) {
    const Schedule *schedule = &playlist->schedule;
    if (!schedule->every_in_beats)
        return (double)(playlist->turn + 1) * schedule->every - playlist->fade;
    const double beats_left =
        (double)(playlist->turn + 1 - playlist->skipped) * schedule->every - playlist->beats;
    return playlist->seconds + (tempo > 0 ? beats_left * 60 / tempo : 0) - playlist->fade;
}

// Endless land is built round the camera, so a look is made ready for the second at which it comes on.
static void warm_next(Playlist *playlist, const PlayerState *state, Picture *picture, double elapsed) {
    const Document *next =
        state->presets.documents[place_after(playlist, &state->presets, playlist->turn + 1)];
    if (next != playlist->warming) {
        playlist->warming = next;
        playlist->warming_seconds =
            fmax(next_fade(playlist, state->sound.heard.beat.tempo), playlist->seconds);
        playlist->warm_up = (WarmUp){0};
        playlist->is_warm = false;
    }
    if (playlist->is_warm || next == player_state_document(state) || picture->is_waiting)
        return;
    playlist->warm_up.frame_seconds = elapsed;
    signals_begin_drawing();
    playlist->is_warm =
        picture_warm(picture, &playlist->warm_up,
                     (FadeSource){&next->live, playlist->warming_seconds, .bank = 1 - playlist->bank});
    signals_end_drawing();
}

// Nothing here depends on earlier frames, so a player that starts late, even within a fade, shows what the
// others do.
static void advance_by_clock(Playlist *playlist, PlayerState *state, Picture *picture, double elapsed) {
    const Schedule *schedule = &playlist->schedule;
    const Cue cue = schedule_cue(schedule, playlist->seconds);
    playlist->turn = cue.turn + (cue.share > 0);
    const int place = schedule_place(schedule, playlist->turn), before = schedule_place(schedule, cue.turn);
    if (!playlist->has_started) {
        state->presets.current = place;
    } else if (place != state->presets.current && !state->is_being_tuned) {
        player_state_switch(state, place);
        state->toast = state->toast.is_error ? state->toast : (Toast){0};
    }
    Document *document = player_state_document(state);
    document->seconds = playlist->outgoing_seconds = playlist->seconds;
    if (document != playlist->document) {
        player_state_hear(state, 0, stopwatch_now());
        playlist->bank = 1 - playlist->bank;
        playlist->warming = NULL;
    }
    playlist->fade = fmin(schedule->fade, schedule->every);
    playlist->faded = cue.share * playlist->fade;
    Error no_memory; // then there is a cut instead
    playlist->is_fading =
        before != place && place == state->presets.current &&
        params_copy(&playlist->outgoing, &state->presets.documents[before]->live, &no_memory);
    if (playlist->has_started && !playlist->is_fading)
        warm_next(playlist, state, picture, elapsed);
}

static void advance_by_steps(Playlist *playlist, PlayerState *state, Picture *picture, double elapsed) {
    playlist->outgoing_seconds += elapsed;
    playlist->faded += picture->is_waiting ? 0 : elapsed;
    const double late = move_on(playlist, state, elapsed);

    if (playlist->has_started && player_state_document(state) != playlist->document) {
        const bool interrupts = playlist->is_fading && playlist->faded < playlist->fade;
        playlist->still = interrupts ? picture_hold(picture) : NULL;
        Error no_memory; // then there is a cut instead
        playlist->is_fading =
            playlist->schedule.fade > 0 && params_copy(&playlist->outgoing, &picture->shown, &no_memory);
        playlist->outgoing_seconds = picture->seconds + elapsed;
        Document *incoming = player_state_document(state);
        if (playlist->is_fading && !interrupts && fade_pans_or_zooms(&playlist->outgoing, &incoming->live))
            incoming->seconds = playlist->outgoing_seconds; // two moments would show through each other
        playlist->faded = late;
        playlist->bank =
            playlist->is_fading || playlist->schedule.every > 0 ? 1 - playlist->bank : playlist->bank;
        playlist->warming = NULL;
    } else if (playlist->has_started && playlist->schedule.every > 0 && !playlist->is_fading) {
        warm_next(playlist, state, picture, elapsed);
    }
    // A pause would hold a fade for ever.
    playlist->is_fading &= playlist->faded < playlist->fade && !state->paused;
    Error ignored; // then only its rates stop following
    if (playlist->is_fading)
        live_follow(&playlist->outgoing, playlist->outgoing.live, playlist->outgoing_seconds, elapsed,
                    &ignored);
}

void playlist_advance(Playlist *playlist, PlayerState *state, Picture *picture, double elapsed) {
    playlist->schedule.count = state->presets.count;
    if (playlist->has_system_clock && playlist->schedule.every > 0)
        advance_by_clock(playlist, state, picture, elapsed);
    else
        advance_by_steps(playlist, state, picture, elapsed);
    if (playlist->has_system_clock)
        player_state_document(state)->seconds = playlist->seconds;
    playlist->document = player_state_document(state);
    playlist->has_started = true;
}

bool playlist_can_wait(const Playlist *playlist, double seconds) {
    const Schedule *schedule = &playlist->schedule;
    return !playlist->is_fading && (schedule->every == 0 || schedule->count == 1 ||
                                    (playlist->is_warm && !schedule->every_in_beats &&
                                     playlist->seconds + seconds < next_fade(playlist, 0)));
}

void playlist_skip(Playlist *playlist) {
    playlist->skipped++;
    playlist->seconds += playlist->schedule.every_in_beats ? 0 : playlist->schedule.every;
    playlist->has_started = false;
}

void playlist_complete(const Playlist *playlist, PictureRequest *request) {
    request->bank = playlist->bank;
    if (!playlist->is_fading)
        return;
    request->outgoing =
        (FadeSource){&playlist->outgoing, playlist->outgoing_seconds, 1 - playlist->bank, playlist->still};
    request->share = playlist->faded / playlist->fade;
}

void playlist_free(Playlist *playlist) {
    params_free(&playlist->outgoing);
}
