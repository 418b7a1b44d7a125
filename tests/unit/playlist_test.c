// The player's playlist, frame by frame, on a clock that the test moves.
#include "support.h"

#include "base/basics.h"
#include "engine/show.h"
#include "gpu/headless.h"
#include "gpu/readback.h"
#include "player/playlist.h"

#include <stdlib.h>

enum { WIDTH = 24, HEIGHT = 16, BYTES = 4 * WIDTH * HEIGHT, COUNT = 3, FPS = 16 };

static const char *const PRESETS[COUNT] = {"aurora", "lava", "contours"};
static const char *const SLOWLY[] = {"time.speed=0.01", "color.dither=off"};

typedef struct {
    Headless *context;
    PlayerState player;
    Playlist playlist;
    Picture picture;
} Stage;

typedef struct {
    unsigned char bytes[BYTES];
} Screenshot;

static Screenshot pixels_of(const Texture *target) {
    Screenshot pixels;
    MUST(texture_read(target, (Rectangle){0, 0, WIDTH, HEIGHT}, WIDTH, pixels.bytes, &error));
    return pixels;
}

static double distance(Screenshot a, Screenshot b) {
    double sum = 0;
    for (int i = 0; i < BYTES; i++)
        sum += abs(a.bytes[i] - b.bytes[i]);
    return sum / BYTES;
}

static Screenshot next_frame(Stage *stage) {
    const double elapsed = stage->picture.renderer ? 1.0 / FPS : 0;
    player_state_document(&stage->player)->seconds += elapsed;
    playlist_advance(&stage->playlist, &stage->player, &stage->picture, elapsed);
    const Document *document = player_state_document(&stage->player);
    PictureRequest request = {&document->live, document->seconds, elapsed, .width = WIDTH, .height = HEIGHT};
    playlist_complete(&stage->playlist, &request);
    if (!stage->picture.renderer)
        MUST(picture_start(&stage->picture, PATH_FRAGMENT, &request, &error));
    do
        assert_int_not_equal(picture_update(&stage->picture, &request), PICTURE_FAILED);
    while (stage->picture.is_waiting);
    return pixels_of(&stage->picture.target);
}

static int set_up(void **state) {
    Stage *stage = *state = calloc(1, sizeof *stage);
    Error error;
    if (!stage)
        return 1;
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1); // a user's preset would hide a built-in one
    stage->player =
        (PlayerState){.presets.open_options = {SLOWLY, .assignment_count = COUNT_OF(SLOWLY)}, .quiet = true};
    stage->context = headless_create(&error);
    return !stage->context || !player_state_start(&stage->player, PRESETS, COUNT, &error);
}

static int tear_down(void **state) {
    Stage *stage = *state;
    open_presets_free(&stage->player.presets);
    playlist_free(&stage->playlist);
    picture_free(&stage->picture);
    headless_destroy(stage->context);
    free(stage);
    return 0;
}

static void every_frame_is_the_one_that_render_draws(void **state) {
    Stage *stage = *state;
    Params looks[COUNT];
    for (int i = 0; i < COUNT; i++)
        looks[i] = stage->player.presets.documents[i]->live;
    const Show show = {looks, .schedule = {COUNT, .every = 1, .fade = 0.4, .shuffles = true}};
    stage->playlist.schedule = show.schedule;
    Fader fader = {0};
    Texture target = {0};
    MUST(texture_reserve(&target, (TextureDesc){WIDTH, HEIGHT, .format = FORMAT_RGBA8}, &error));
    for (int i = 0; i < 2 * COUNT * FPS; i++) {
        const Screenshot played = next_frame(stage);
        const Frame frame = {.seconds = (double)i / FPS, .width = WIDTH, .height = HEIGHT};
        MUST(show_draw(&show, &fader, stage->picture.renderer, &frame, &target, &error));
        assert_true(distance(played, pixels_of(&target)) <= 0.1);
    }
    texture_free(&target);
    fader_free(&fader);
}

static void the_next_is_built_before_its_fade_and_waits_for_the_panel(void **state) {
    Stage *stage = *state;
    stage->playlist.schedule = (Schedule){.every = 1, .fade = 0.5};
    for (int i = 0; i < 4; i++)
        next_frame(stage);
    while (!stage->playlist.is_warm)
        playlist_advance(&stage->playlist, &stage->player, &stage->picture, 0);
    const ProgramCache *programs = renderer_runner(stage->picture.renderer)->programs;
    const int built = program_cache_built(programs);
    for (int i = 0; i < FPS / 2; i++)
        next_frame(stage);
    assert_int_equal(stage->player.presets.current, 1);
    assert_int_equal(program_cache_built(programs), built);

    stage->player.is_being_tuned = true;
    for (int i = 0; i < FPS; i++)
        next_frame(stage);
    assert_int_equal(stage->player.presets.current, 1);
}

// At 120 beats a minute, 20 of them take 10 s too.
static void the_next_is_built_for_the_second_at_which_it_comes_on(void **state) {
    Stage *stage = *state;
    MUST(params_set_number(&stage->player.presets.documents[0]->live, KEY(tempo, bpm), 120, &error));
    for (int in_beats = 0; in_beats < 2; in_beats++) {
        stage->playlist =
            (Playlist){.schedule = {.every = in_beats ? 20 : 10, .fade = 2, .every_in_beats = in_beats}};
        next_frame(stage);
        next_frame(stage);
        assert_true(fabs(stage->playlist.warming_seconds - 8) <= 0.25);
    }
}

static void a_switch_in_the_middle_of_a_fade_makes_no_jump(void **state) {
    Stage *stage = *state;
    stage->playlist.schedule.fade = 2;
    const Screenshot first = next_frame(stage);
    Screenshot last = first;
    double longest = 0;
    for (int i = 0; i < 4 * FPS; i++) {
        if (i == 0 || i == FPS)
            player_state_act(&stage->player, ACTION_NEXT);
        const Screenshot pixels = next_frame(stage);
        longest = fmax(longest, distance(pixels, last));
        last = pixels;
    }
    assert_true(longest <= 0.12 * distance(first, last));
}

// Two beats take 1 s at 120, 2 s at 60, and 0.5 s at 240. Each look counts its own from the show's start.
static void a_show_in_beats_cuts_on_the_beats_of_the_look_that_plays(void **state) {
    Stage *stage = *state;
    const double tempos[COUNT] = {120, 60, 240}, cuts[COUNT] = {1, 3, 3.5};
    for (int i = 0; i < COUNT; i++)
        MUST(
            params_set_number(&stage->player.presets.documents[i]->live, KEY(tempo, bpm), tempos[i], &error));
    stage->playlist.schedule = (Schedule){.every = 2, .every_in_beats = true};
    playlist_advance(&stage->playlist, &stage->player, &stage->picture, 0);
    for (int frame = 1; frame < 4 * FPS; frame++) {
        const double now = (double)frame / FPS,
                     elapsed = player_state_advance(&stage->player, 1.0 / FPS, now);
        player_state_hear(&stage->player, elapsed, now);
        stage->playlist.is_warm = true;
        stage->playlist.warming =
            stage->player.presets.documents[open_presets_place(&stage->player.presets, 1)];
        playlist_advance(&stage->playlist, &stage->player, &stage->picture, elapsed);
        assert_int_equal(stage->player.presets.current,
                         ((now >= cuts[0]) + (now >= cuts[1]) + (now >= cuts[2])) % COUNT);
    }
}

// The second preset has been waiting at second 0.
static void the_next_key_pans_and_zooms_to_another_view_of_the_pattern(void **state) {
    Stage *stage = *state;
    Document *const *documents = stage->player.presets.documents;
    Params halfway = PARAMS_WITH("pattern.offset=0.5 0", "pattern.zoom=2");
    for (int i = 0; i < 2; i++)
        params_free(&documents[i]->live);
    documents[0]->live = PARAMS_WITH(NULL);
    documents[1]->live = PARAMS_WITH("pattern.offset=1 0", "pattern.zoom=4");
    documents[0]->seconds = 100;
    stage->playlist.schedule.fade = 0.5;
    next_frame(stage);
    player_state_act(&stage->player, ACTION_NEXT);
    for (int i = 0; i < FPS / 4; i++)
        next_frame(stage);
    const Screenshot played = next_frame(stage);
    MUST(renderer_draw(stage->picture.renderer, &halfway,
                       &(Frame){.seconds = 100.25 + 1.0 / FPS, .width = WIDTH, .height = HEIGHT},
                       &stage->picture.target, &error));
    assert_true(distance(played, pixels_of(&stage->picture.target)) <= 0.1);
    params_free(&halfway);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_frame_is_the_one_that_render_draws, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_next_is_built_before_its_fade_and_waits_for_the_panel, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_next_is_built_for_the_second_at_which_it_comes_on, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_switch_in_the_middle_of_a_fade_makes_no_jump, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_show_in_beats_cuts_on_the_beats_of_the_look_that_plays, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_next_key_pans_and_zooms_to_another_view_of_the_pattern, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
