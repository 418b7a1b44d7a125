// Moves from preset to preset by the schedule, and fades at every switch.
#pragma once

#include "engine/schedule.h"
#include "player/edit/player_state.h"
#include "player/picture.h"

// Fill in the schedule, whose `every` is zero for "by hand only", and the clock.
typedef struct {
    Schedule schedule;
    double seconds;
    bool has_system_clock; // the caller keeps `seconds` up to date, and they alone say what shows

    // A show in beats counts those of whichever look or clock leads, from a whole one.
    double beats, first_beat;
    const Document *beat_document; // whose beat that was; NULL at first, and only to compare with
    TempoSource beat_source;
    long skipped; // turns

    bool has_started;
    long turn;                // that is showing, or fading in
    const Document *document; // only to compare with
    const Document *warming;  // the next look, which is being made ready; only to compare with
    double warming_seconds;   // at which it is to come on
    WarmUp warm_up;
    bool is_warm;
    Params outgoing;
    const Texture *still;           // stands in for it when a switch came in the middle of a fade
    double outgoing_seconds, faded; // the seconds since the fade began
    double fade;                    // in seconds, at the present tempo
    bool is_fading;
    int bank;
} Playlist;

// For calling before each frame, `elapsed` seconds after the last, and after player_state_hear().
void playlist_advance(Playlist *playlist, PlayerState *state, Picture *picture, double elapsed);

// Whether it has nothing to do for this many seconds.
bool playlist_can_wait(const Playlist *playlist, double seconds);

// Before the first frame: starts a turn later.
void playlist_skip(Playlist *playlist);

// Adds the fade, if there is one.
void playlist_complete(const Playlist *playlist, PictureRequest *request);

void playlist_free(Playlist *playlist);
