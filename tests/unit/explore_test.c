// Palettes, variations, and panning and zooming, without a window.
#include "edit_support.h"

#include "base/basics.h"
#include "engine/clock.h"
#include "player/edit/color/palettes.h"
#include "player/edit/pattern_input.h"
#include "player/edit/variation_grid.h"
#include "scenes/pattern/pattern_space.h"

static Document *open_look(Bench *bench, const char *text) {
    write_file("look.ini", text);
    player_state_open(&bench->player, "look.ini");
    assert_false(bench->player.toast.is_error);
    return player_state_document(&bench->player);
}

static unsigned hex_of(Stop stop) {
    unsigned hex = 0;
    for (int i = 0; i < 4; i++)
        hex = hex << 8 | (unsigned)lround(255 * stop.rgba[i]);
    return hex;
}

static void undo_leaves_no_edit(Bench *bench, Document *document) {
    assert_true(document_is_edited(document) && document_undo(document, &bench->error));
    assert_false(document_is_edited(document) || document_can_undo(document));
}

static void ready_palettes_differ_and_run_from_dark_to_light(void **state) {
    (void)state;
    for (int i = 0; i < READY_PALETTES; i++) {
        const Gradient palette = ready_palette(i);
        for (int stop = 1; stop < palette.count; stop++)
            assert_true(stop_lightness(&palette.stops[stop]) >
                        stop_lightness(&palette.stops[stop - 1]) + 0.03);
        for (int other = 0; other < i; other++) {
            assert_string_not_equal(ready_palette_name(i), ready_palette_name(other));
            assert_int_not_equal(hex_of(palette.stops[2]), hex_of(ready_palette(other).stops[2]));
        }
    }
}

// Oklab's middle gray has an eighth of white's light, which sRGB encodes as 0x63.
static void gradients_blend_in_their_space_and_premultiplied(void **state) {
    (void)state;
    Gradient gradient = {{{0, {0, 0, 0, 1}}, {1, {1, 1, 1, 1}}}, .count = 2};
    assert_int_equal(hex_of(gradient_at(&gradient, 0.5)), 0x808080ff);
    gradient.is_oklab = true;
    assert_int_equal(hex_of(gradient_at(&gradient, 0.5)), 0x636363ff);
    gradient.stops[0].rgba[3] = 0;
    assert_int_equal(hex_of(gradient_at(&gradient, 0.5)), 0xffffff80);
}

static void hex_codes_are_read_as_people_copy_them(void **state) {
    Error *error = &((Bench *)*state)->error;
    const char *const texts[] = {"#112233 #FF7700 #abcdef",
                                 "#123,#f70,#abcdef",
                                 "112233\r\nff7700\r\nabcdef\r\n",
                                 "\xef\xbb\xbf[\"#112233\", \"#ff7700\", \"#abcdef\"]",
                                 "--decade-100: #112233; --b: #ff7700ff; --c: #ABCDEF;",
                                 "example.org/palette/112233-ff7700-abcdef",
                                 "example.org/palette/112233ff7700abcdef",
                                 "0x112233, 0xff7700, 0xabcdef"};
    Gradient palette;
    for (int i = 0; i < COUNT_OF(texts); i++) {
        assert_true(palette_from_hex_codes(texts[i], &palette, error));
        assert_int_equal(palette.count, 3);
        assert_int_equal(hex_of(palette.stops[0]), 0x112233ff);
        assert_int_equal(hex_of(palette.stops[1]), 0xff7700ff);
        assert_int_equal(hex_of(palette.stops[2]), 0xabcdefff);
        assert_near(palette.stops[1].position, 0.5);
    }
    char many[5 * (GRADIENT_MAX_STOPS + 1) + 1] = "";
    for (size_t i = 0; i <= GRADIENT_MAX_STOPS; i++)
        snprintf(many + 5 * i, 6, "#123 ");
    const char *const refused[][2] = {{"", "found 0"},
                                      {"#123456", "found 1"},
                                      {"#123 #12345 #fff", "'#12345' is not"},
                                      {"#123 #ff7g00", "'#ff7g00' is not"},
                                      {"ff112233 ff445566", "alpha first or last"},
                                      {many, "limit of 32"}};
    for (int i = 0; i < COUNT_OF(refused); i++) {
        assert_false(palette_from_hex_codes(refused[i][0], &palette, error));
        assert_non_null(strstr(error->message, refused[i][1]));
    }
}

static void a_palette_keeps_lights_darks_edges_and_alpha(void **state) {
    Bench *bench = *state;
    Document *document = open_look(bench, "[pattern]\npaint = gradient\n[color]\nhue = 90\n"
                                          "gradient = 0.2 #fff, 0.5 #fff, 0.5 #00000080, 0.9 #000\n");
    const Gradient ember = ready_palette(0), other = ready_palette(12);
    player_state_use_palette(&bench->player, &ember);
    const Gradient fitted = gradient_of_layer(&document->live);
    assert_int_equal(fitted.count, 4);
    assert_near(fitted.stops[1].position, 0.5);
    assert_int_equal(hex_of(fitted.stops[1]), 0xfff6d0ff);
    assert_int_equal(hex_of(fitted.stops[2]), 0x0a050780);
    assert_near(hue(document), 0);
    undo_leaves_no_edit(bench, document);

    // Two stops become enough to show the palette, and trying others wears nothing away.
    set(document, "color.gradient", "0 #000, 1 #fff");
    player_state_use_palette(&bench->player, &ember);
    const Gradient first = gradient_of_layer(&document->live);
    assert_true(gradient_at(&first, 0.5).rgba[0] - gradient_at(&first, 0.5).rgba[2] > 0.6);
    for (int i = 0; i < 10; i++)
        player_state_use_palette(&bench->player, i % 2 ? &ember : &other);
    const Gradient last = gradient_of_layer(&document->live);
    for (int i = 0; i <= 10; i++)
        for (int channel = 0; channel < 3; channel++)
            assert_true(fabs(gradient_at(&first, i / 10.0).rgba[channel] -
                             gradient_at(&last, i / 10.0).rgba[channel]) < 0.05);
}

static void opposite_hues_give_no_gray(void **state) {
    Bench *bench = *state;
    const Document *document =
        open_look(bench, "[pattern]\npaint = mesh\n[color]\ngradient = 0 #000, 0.5 #606060, 1 #fff\n");
    Gradient palette = {{stop_of_hex(0x167585), stop_of_hex(0xef7440)}, .count = 2, .is_oklab = true};
    gradient_spread(&palette);
    player_state_use_palette(&bench->player, &palette);
    const Stop middle = gradient_of_layer(&document->live).stops[1];
    assert_true(middle.rgba[2] - middle.rgba[0] > 0.2);
}

static void hex_codes_paint_a_look_of_channels_and_bad_ones_change_nothing(void **state) {
    Bench *bench = *state;
    assert_false(player_state_use_hex_codes(&bench->player, "red and blue"));
    assert_false(document_is_edited(bench->document));
    assert_true(player_state_use_hex_codes(&bench->player, "#fff #102030"));
    assert_int_equal(params_choice(&bench->document->live, KEY(pattern, paint)), PAINT_GRADIENT);
    assert_int_equal(hex_of(gradient_of_layer(&bench->document->live).stops[1]), 0x102030ff);
    undo_leaves_no_edit(bench, bench->document);
}

static int count_changes(const VariationGrid *grid, ParamKey key) {
    int count = 0;
    for (int i = 1; i < grid->count; i++)
        count +=
            !value_equal(params_value(&grid->tiles[i].look, key), params_value(&grid->tiles[0].look, key));
    return count;
}

static void locks_and_distance_hold(void **state) {
    Bench *bench = *state;
    const Document *document = open_look(bench, "[pattern]\npaint = gradient\n");
    VariationGrid *grid = calloc(1, sizeof *grid);
    for (int distance = 0; distance < DISTANCE_COUNT; distance++) {
        for (int locks = 0; locks < 8; locks++) {
            const bool color = locks & 1, shape = locks & 2, motion = locks & 4;
            grid->settings = (VariationSettings){(Distance)distance, {color, shape, motion}};
            assert_true(variation_grid_fill(grid, document, &bench->player.random, &bench->error));
            assert_int_equal(grid->count, locks == 7 ? 1 : GRID_TILES);
            assert_int_equal(
                count_changes(grid, KEY(color, gradient)) + count_changes(grid, KEY(color, hue)) == 0, color);
            assert_int_equal(count_changes(grid, KEY(pattern, zoom)) == 0, shape);
            assert_int_equal(count_changes(grid, KEY(noise, seed)) == 0, shape || distance == DISTANCE_NEAR);
            assert_int_equal(count_changes(grid, KEY(time, speed)) == 0, motion);
        }
    }
    variation_grid_clear(grid);
    free(grid);
}

static void a_tile_gives_what_it_shows_and_keeps_edits(void **state) {
    Bench *bench = *state;
    VariationGrid *grid = calloc(1, sizeof *grid);
    grid->settings.distance = DISTANCE_FAR;
    const char *const names[] = {"aurora", "strands", "hearth", "island", "mobius"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        player_state_open(&bench->player, names[i]);
        Document *document = player_state_document(&bench->player);
        document->seconds = 100;
        set(document, "vignette.strength", "0.123");
        assert_true(variation_grid_fill(grid, document, &bench->player.random, &bench->error));
        assert_int_equal(grid->count, GRID_TILES);
        for (int tile = 3; tile <= 4; tile++) {
            assert_true(variation_grid_take(grid, document, tile, &bench->error));
            assert_true(params_equal(&document->chosen, &grid->tiles[tile].look));
            assert_near(clock_scene_time(&document->live, 100),
                        clock_scene_time(&grid->tiles[tile].preview, 100));
        }
        const uint64_t id = grid->tiles[0].id;
        for (int tile = 3; tile >= 0; tile -= 3) {
            assert_true(document_undo(document, &bench->error) &&
                        variation_grid_follow(grid, document, &bench->error));
            assert_true(grid->taken == tile && grid->tiles[0].id == id);
        }
        assert_near(params_number(&document->live, KEY(vignette, strength)), 0.123);
        undo_leaves_no_edit(bench, document);
        assert_true(variation_grid_follow(grid, document, &bench->error));
        assert_true(grid->tiles[0].id != id && params_equal(&grid->tiles[0].look, &document->chosen));
    }
    variation_grid_clear(grid);
    free(grid);
}

// Where the renderer finds this place of an 800 x 400 window in the pattern, along its first axis plus its
// second.
static double place_under(const Params *params, double x, double y) {
    const Placing placing =
        pattern_placing(params, &(SceneFrame){.frame = {.width = 800, .height = 400}}, 30);
    const double right = x - 0.5 - placing.middle[0], up = 399.5 - y - placing.middle[1];
    return right * (placing.right[0] + placing.right[1]) + up * (placing.up[0] + placing.up[1]);
}

static void feed(Bench *bench, PatternInput *pattern_input, Input input, bool is_taken) {
    Document *document = player_state_document(&bench->player);
    assert_true(pattern_input_take(pattern_input, document, &input,
                                   &(PatternInputFacts){800, 400, is_taken, 1}, &bench->error));
    document_end_step(document); // as the open panel does in every frame
}

static void drag_from(Bench *bench, PatternInput *pattern_input, float step, bool is_taken) {
    feed(bench, pattern_input, (Input){INPUT_MOVE, .x = 600, .y = 100}, is_taken);
    feed(bench, pattern_input, (Input){INPUT_BUTTON, .is_down = true}, is_taken);
    for (int i = 1; i <= 10; i++)
        feed(bench, pattern_input,
             (Input){INPUT_MOVE, .x = 600 - 2 * step * (float)i, .y = 100 + step * (float)i}, false);
    feed(bench, pattern_input, (Input){INPUT_BUTTON, .is_down = false}, false);
}

static void the_pattern_follows_the_mouse(void **state) {
    Bench *bench = *state;
    const char *const looks[] = {"[pattern]\nzoom = 2\n", "[pattern]\nfit = stretch\ncenter = 0.2 0.1\n"};
    for (int look = 0; look < COUNT_OF(looks); look++) {
        write_file(look ? "two.ini" : "one.ini", looks[look]);
        player_state_open(&bench->player, look ? "two.ini" : "one.ini");
        Document *document = player_state_document(&bench->player);
        PatternInput pattern_input = {0};
        drag_from(bench, &pattern_input, 0.05F, false);
        drag_from(bench, &pattern_input, 10, true);
        feed(bench, &pattern_input, (Input){INPUT_SCROLL, .y = 1}, true);
        assert_false(document_is_edited(document));

        const double held = place_under(&document->live, 600, 100), zoom = pattern_zoom(&document->live);
        drag_from(bench, &pattern_input, 10, false);
        for (int i = 0; i < 5; i++)
            feed(bench, &pattern_input, (Input){INPUT_SCROLL, .y = 1}, false);
        feed(bench, &pattern_input, (Input){INPUT_MOVE, .x = 10, .y = 10}, false);
        assert_true(fabs(place_under(&document->live, 400, 200) - held) < 1e-3);
        assert_true(pattern_zoom(&document->live) > 1.5 * zoom);
        assert_true(document_undo(document, &bench->error));
        assert_near(pattern_zoom(&document->live), zoom);
        undo_leaves_no_edit(bench, document);
    }
    // Three units span a tile, so a quarter of its side is 0.75.
    const Document *tile = open_look(bench, "[pattern]\ntile = on\nred = 3 3 1\n");
    drag_from(bench, &(PatternInput){0}, 10, false);
    for (int axis = 0; axis < 2; axis++)
        assert_near(params_numbers(&tile->live, KEY(pattern, offset))[axis], -0.75);

    player_state_open(&bench->player, "island");
    drag_from(bench, &(PatternInput){0}, 10, false);
    assert_false(document_is_edited(player_state_document(&bench->player)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(ready_palettes_differ_and_run_from_dark_to_light),
        TEST(gradients_blend_in_their_space_and_premultiplied),
        TEST(hex_codes_are_read_as_people_copy_them),
        TEST(a_palette_keeps_lights_darks_edges_and_alpha),
        TEST(opposite_hues_give_no_gray),
        TEST(hex_codes_paint_a_look_of_channels_and_bad_ones_change_nothing),
        TEST(locks_and_distance_hold),
        TEST(a_tile_gives_what_it_shows_and_keeps_edits),
        TEST(the_pattern_follows_the_mouse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
