// What the player is doing, and everything that a key, a button or a controller can ask of it. Needs no
// window. What goes wrong here is survived: it is told in a toast and on standard error.
#pragma once

#include "control/beat_clock.h"
#include "params/sound_rows.h"
#include "platform/desktop/file_dialog.h"
#include "player/edit/color/gradient_stops.h"
#include "player/edit/export_job.h"
#include "player/edit/open_presets.h"
#include "player/edit/preset_trail.h"
#include "player/edit/render_job.h"
#include "player/edit/surprise/surprise.h"
#include "player/edit/wallpaper.h"
#include "player/sound/listener.h"
#include "player/sound/soundtrack.h"

enum { TOAST_SECONDS = 2, LONG_TOAST_SECONDS = 6 };

typedef struct {
    char text[400]; // empty when there is none
    bool is_error;
    bool is_hint; // it fades out, and goes once it is followed
    double until; // by stopwatch_now()
} Toast;

typedef enum {
    TEMPO_USUAL,
    TEMPO_OF_SOUND,
    TEMPO_OF_KEY,
    TEMPO_OF_TAPS,
    TEMPO_OF_OSC,
    TEMPO_OF_MIDI
} TempoSource;

// What the look hears at the moment that is showing, for the panel.
typedef struct {
    double features[SOUND_FEATURE_COUNT];
    Beat beat;
    TempoSource tempo_source;
    double position, duration; // in the file, in seconds; without one, on the look's timeline, and zero
    bool is_device_away;
} Heard;

typedef struct {
    Heard heard;
    Soundtrack track;   // its `sound` has the waveform; its `job` says that it is being analyzed
    Listener *listener; // NULL unless a device was asked for
    char device[256];   // as it was asked for, or empty

    Live live, inherited; // for looks that name a file, and for the others

    SoundJob *dropped; // a file that becomes the look's once it has proved to have sound
    char dropped_path[PATH_MAX];
    const Document *document; // that the track was last fitted to; only for comparing
    bool is_named;            // by that document, and not left playing by an earlier one
    double sought;            // seconds by which seeking has moved the clock, until the playlist takes them
    double last_step;         // by stopwatch_now()
} PlayerSound;

typedef enum { CHOOSE_FOR_KEY, CHOOSE_PRESET, CHOOSE_FOLDER, CHOOSE_PALETTE } FilePurpose;

typedef struct {
    FileDialog *dialog; // NULL while none is open
    FilePurpose purpose;
    const Document *document; // whose key it is for; only for comparing
    char key[PARAM_KEY_SIZE];
    unsigned long parent; // the X window that dialogs lie over, or zero
} FileChoice;

typedef struct {
    RenderSettings settings;
    RenderJob job;
    Wallpaper wallpaper;
    Error outcome; // of the last render, web page or wallpaper; the panel empties it once it is read
    bool has_failed;
} PlayerRender;

typedef struct {
    bool spreads_evenly; // see recolor()
    bool awaits_picture; // one that is dropped now gives a palette, and no layer
} PaletteChoice;

typedef struct {
    OpenPresets presets;
    PresetTrail trail;
    PaletteChoice palette;
    Random random;
    SurpriseHistory surprises;
    Toast toast;
    ExportJob export_job;
    ExportSettings export_settings; // renders go to its folder too
    PlayerRender render;
    FileChoice file_choice;
    struct Remote *remote; // MIDI and OSC; NULL without them
    PlayerSound sound;
    BeatClock beat_clock;
    const Document *drawn; // whose values the picture last drew; only for comparing
    bool has_watched;
    bool quiet, is_kiosk;
    bool is_being_tuned; // the panel covers the picture, so a playlist waits
    bool paused, full_screen, shows_panel, shows_keys, wants_screenshot, quits;
} PlayerState;

typedef enum {
    ACTION_PANEL,
    ACTION_KEYS,
    ACTION_NEXT,
    ACTION_PREVIOUS,
    ACTION_NEW_SEED,
    ACTION_NEXT_SHAPE,
    ACTION_NEXT_MATERIAL,
    ACTION_NEXT_CAMERA,
    ACTION_SURPRISE,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_PAUSE,
    ACTION_SEEK_BACK,
    ACTION_SEEK_FORWARD,
    ACTION_REWIND,
    ACTION_TAP,
    ACTION_FORGET_TEMPO,
    ACTION_SAVE,
    ACTION_SCREENSHOT,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_FULL_SCREEN,
    ACTION_LEAVE,
    ACTION_QUIT,
} Action;

// Opens these presets and folders, or the built-in presets when there are none. Of
// several, a broken one is reported and skipped.
bool player_state_start(PlayerState *state, const char *const *presets, int count, Error *error);

// Keeps the unsaved edits, waits for an export, cancels a render, and closes the presets.
bool player_state_finish(PlayerState *state, Error *error);

Document *player_state_document(const PlayerState *state);

// False for an action that does nothing in this layer's scene.
bool player_state_can(const Params *params, Action action);

bool player_state_can_undo(const PlayerState *state);
bool player_state_can_redo(const PlayerState *state);
void player_state_act(PlayerState *state, Action action);
bool player_state_save(PlayerState *state, Error *error);
void player_state_switch(PlayerState *state, int place); // among the open presets
void player_state_open(PlayerState *state, const char *source);
void player_state_add_layers(PlayerState *state, const char *source); // as document_add_layers()

// Switches to the document of `path`, or else opens `source`, as one undo step.
void player_state_pick(PlayerState *state, const char *source, const char *path);

// A preset, a picture for a layer, a sound, or a walker's model or motion.
void player_state_drop(PlayerState *state, const char *path);

// Each is one undo step: see recolor(). Pasted colors are always spread evenly.
void player_state_use_palette(PlayerState *state, const Gradient *palette);
void player_state_use_picture_palette(PlayerState *state, const char *path);
bool player_state_use_hex_codes(PlayerState *state, const char *text);

bool player_state_save_as(PlayerState *state, const char *path);

// Starts an export of the present moment, unless one is running.
void player_state_export(PlayerState *state, const ExportJobKind *kind);

// As document_set(), for the current document.
void player_state_set(PlayerState *state, int index, const ParamValue *value);

// For after a frame: the table that it shows, and why that is not the current one, if it was refused.
void player_state_note_picture(PlayerState *state, const Params *shown, const Error *problem);

// For calling a few times a second: reloads, follows an export, and ends a toast. The first call points to
// the preset `last`. True when there is something new to show.
bool player_state_watch(PlayerState *state);

// Renders, web pages and the wallpaper: player_render.c. What they tell is also left in `render.outcome`.

// The render that the settings ask for. Free the plan after a failure too.
bool player_state_plan_render(const PlayerState *state, RenderPlan *plan, Error *error);

// The sound file that a music video would have, or "".
const char *player_state_song(const PlayerState *state);

void player_state_render(PlayerState *state); // unless one is running
void player_state_export_page(PlayerState *state);
void player_state_set_wallpaper(PlayerState *state);
void player_state_stop_wallpaper(PlayerState *state);
bool player_state_watch_render(PlayerState *state); // true when there is something new to show
void player_state_finish_render(PlayerState *state);

// The desktop's file dialog: player_choose.c. The picture goes on while it is open.

// Replaces a dialog that is still open. `key` is that of a row of the current look, for CHOOSE_FOR_KEY.
void player_state_choose(PlayerState *state, FilePurpose purpose, const char *key);
bool player_state_watch_choice(PlayerState *state); // true when it has been answered

// Sound and the beat: player_sound.c. Times are as stopwatch_now().

// `device` is NULL to listen to nothing. Stop it after a failure too.
bool player_state_start_sound(PlayerState *state, const char *device, Error *error);
void player_state_stop_sound(PlayerState *state);

// Moves the look's clock by about `elapsed`, in step with the sound, and returns by how much.
double player_state_advance(PlayerState *state, double elapsed, double now);

// For before each frame, once the look is settled: lends it the sound and the beat, and fills in
// `sound.heard`. `elapsed` is what the last call has returned. True when there is news besides the picture.
bool player_state_hear(PlayerState *state, double elapsed, double now);

// The second of the file that is playing, or without one, of the look's timeline.
double player_state_position(const PlayerState *state);

// Goes there, or to the nearer end. The panel's time bar may call it on every move.
void player_state_seek(PlayerState *state, double seconds);

// Changes the device. An empty name ends listening, and after a failure the one before goes on.
void player_state_listen(PlayerState *state, const char *device);

void player_state_drop_sound(PlayerState *state, const char *path);
Beat player_state_beat(PlayerState *state, double time);
void player_state_tap(PlayerState *state, double time);

// Names the keys of the panel and of the list of keys, unless an earlier start has.
void player_state_hint_once(PlayerState *state);

// In a toast, and as player_state_log().
void player_state_announce(PlayerState *state, const char *format, ...) PRINTF_LIKE(2);

// On standard error only, unless quiet.
void player_state_log(const PlayerState *state, const char *format, ...) PRINTF_LIKE(2);
void player_state_complain(PlayerState *state, const Error *error);
