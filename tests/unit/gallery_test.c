// The gallery without its window: the catalog, favorites, undoing a pick, and thumbnails.
#include "edit_support.h"

#include "base/stopwatch.h"
#include "player/edit/catalog.h"
#include "player/edit/favorites.h"
#include "player/edit/thumbnail_cache.h"
#include "player/edit/thumbnail_maker.h"

#include <signal.h>
#include <sys/stat.h>
#include <utime.h>

#define USERS "noisescape/presets/"
#define FAVORITES "noisescape/favorites.txt"
#define GRAY(brightness) "[color]\nbrightness = " brightness "\ndither = off\n[pattern]\ncontrast = 0\n"

enum { PATIENCE_SECONDS = 60 };

// The names of the first matches, each followed by a space.
static void assert_finds(const char *open_path, CatalogGroup group, const char *words, int most,
                         const char *expected) {
    Text paths = {0}, names = {0};
    text_add_bytes(&paths, open_path, strlen(open_path) + 1);
    Catalog catalog = {0};
    catalog_read(&catalog, &paths);
    CatalogQuery query = {.group = group};
    text_add(&query.words, words);
    int *matches = calloc((size_t)catalog.count, sizeof *matches);
    const int count = catalog_search(&catalog, &query, matches);
    for (int i = 0; i < count && i < most; i++)
        text_format(&names, "%s ", catalog.items[matches[i]].entry.name);
    assert_string_equal(text_string(&names), expected);
    free(matches);
    catalog_free(&catalog);
    text_free(&query.words);
    text_free(&names);
    text_free(&paths);
}

static void favorites_come_first_then_the_users_then_the_best(void **state) {
    (void)state;
    write_file(USERS "Zinc.ini", "");
    write_file(USERS "strands.ini", "");
    write_file("noisescape/shaders/pond.fs", "");
    write_file("noisescape/shaders/common.glsl", "");
    assert_int_equal(mkfifo("noisescape/shaders/pipe.frag", 0600), 0);
    write_file(FAVORITES, "\xef\xbb\xbfwisps\r\n\r\ngone\r\n  ember ");
    assert_finds("b.ini", CATALOG_ALL, "", 7, "ember wisps b pond strands Zinc cumulus ");
    assert_finds("./" USERS "Zinc.ini", CATALOG_USERS, "", 9, "pond strands Zinc ");
    assert_finds("", CATALOG_BUILT_IN, "", 3, "ember wisps cumulus ");
}

static void the_search_folds_what_is_typed_and_puts_names_first(void **state) {
    (void)state;
    write_file(USERS "a.ini", "; Seen from the Café\n; tags: lobby\n");
    write_file(USERS "cafeteria.ini", "");
    write_file(USERS "caf\xc3\xa9.ini", "");
    write_file(USERS "夜のプール.ini", "");
    assert_finds("", CATALOG_ALL, "ＣＡＦＥ ", 9, "café cafeteria a ");
    assert_finds("", CATALOG_ALL, "lobby  seen", 9, "a ");
    assert_finds("", CATALOG_ALL, "ﾌﾟｰﾙ", 9, "夜のプール ");
    assert_finds("", CATALOG_ALL, "lobby unseen", 9, "");
}

static void a_star_changes_only_its_own_line(void **state) {
    Bench *bench = *state;
    char path[PATH_MAX];
    assert_true(path_format(path, &bench->error, "%s/b.ini", bench->folder));
    write_file(FAVORITES, "lava\r\ngone\r\nink");
    assert_true(favorites_set(path, true, &bench->error) && favorites_set("lava", false, &bench->error));
    assert_false(favorites_set("two\nlines", true, &bench->error));
    assert_true(file_has(FAVORITES, "gone\r\nink\n/"));
    assert_finds("", CATALOG_FAVORITES, "", 9, "b ink ");
}

static void undo_walks_back_through_picks_and_edits(void **state) {
    Bench *bench = *state;
    PlayerState *player = &bench->player;
    write_file("bad.ini", "nonsense");
    player_state_pick(player, "bad.ini", "bad.ini");
    assert_false(player_state_can_undo(player));
    drag(bench->document, "color.hue", "20");
    player_state_pick(player, "b.ini", "b.ini");
    set(player_state_document(player), "color.hue", "30");
    player_state_pick(player, "a.ini", "a.ini");
    set(bench->document, "color.hue", "40");

    const double hues[] = {10, 20, 0, 30, 20, 40};
    for (int i = 5; i > 0; i--) {
        assert_near(hue(player_state_document(player)), hues[i]);
        assert_true(player_state_can_undo(player));
        player_state_act(player, ACTION_UNDO);
    }
    assert_false(player_state_can_undo(player));
    for (int i = 1; i <= 5; i++) {
        assert_true(player_state_can_redo(player));
        player_state_act(player, ACTION_REDO);
        assert_near(hue(player_state_document(player)), hues[i]);
    }
    assert_false(player_state_can_redo(player));

    player_state_pick(player, "b.ini", "b.ini");
    player_state_act(player, ACTION_UNDO);
    set(bench->document, "color.hue", "50");
    player_state_act(player, ACTION_UNDO);
    player_state_act(player, ACTION_REDO); // the edit, which has taken the pick's place
    assert_near(hue(player_state_document(player)), 50);
}

static ThumbnailResult await(ThumbnailMaker *maker, const ThumbnailRequest *request) {
    ThumbnailResult result;
    const double deadline = stopwatch_now() + PATIENCE_SECONDS;
    thumbnail_maker_ask(maker, request);
    while (!thumbnail_maker_take(maker, &result)) {
        assert_true(stopwatch_now() < deadline);
        usleep(1000);
    }
    assert_true(result.id == request->id);
    return result;
}

// The level of its first pixel, or -1 if it has failed.
static int level_by(const char *program, const ThumbnailRequest *request) {
    ThumbnailMaker *maker = thumbnail_maker_create(program);
    const ThumbnailResult result = await(maker, request);
    const int level = result.pixels.rgba ? result.pixels.rgba[0] : -1;
    free(result.pixels.rgba);
    thumbnail_maker_destroy(maker);
    return level;
}

static void thumbnails_are_cached_and_wait_for_no_other(void **state) {
    Bench *bench = *state;
    const ThumbnailRequest gray = {1, .source = "gray.ini"};
    write_file("gray.ini", GRAY("0.4"));
    assert_int_equal(level_by(PROGRAM, &gray), 51);

    write_file("slow", "#!/bin/sh\necho $$ > new && mv new pid\nexec sleep 100\n");
    assert_int_equal(chmod("slow", 0700), 0);
    ThumbnailMaker *maker = thumbnail_maker_create("./slow");
    thumbnail_maker_ask(maker, &(ThumbnailRequest){2, .source = "b.ini"});
    const double deadline = stopwatch_now() + PATIENCE_SECONDS;
    Text pid = {0};
    while (!file_read("pid", 1, &pid, &bench->error))
        assert_true(usleep(1000) == 0 && stopwatch_now() < deadline);
    const ThumbnailResult cached = await(maker, &gray);
    assert_non_null(cached.pixels.rgba);
    free(cached.pixels.rgba);
    thumbnail_maker_end_round(maker);
    thumbnail_maker_end_round(maker); // which has asked for nothing
    while (kill((pid_t)strtol(text_string(&pid), NULL, 10), 0) == 0)
        assert_true(usleep(1000) == 0 && stopwatch_now() < deadline);
    thumbnail_maker_destroy(maker);
    text_free(&pid);

    write_file("gray.ini", GRAY("0.8"));
    assert_int_equal(level_by("false", &gray), -1);
}

static void a_look_is_drawn_even_without_a_cache(void **state) {
    Bench *bench = *state;
    write_file("noisescape/thumbnails", "a file in the folder's place");
    set(bench->document, "pattern.contrast", "0");
    set(bench->document, "color.dither", "off");
    set(bench->document, "color.brightness", "1.6");
    assert_int_equal(level_by(PROGRAM, &(ThumbnailRequest){1, .params = &bench->document->live}), 204);
}

static uint64_t key_of(const char *source) {
    Preset preset = {0};
    Error error;
    uint64_t key = 0;
    assert_true(preset_open(&preset, source, &error) && thumbnail_cache_key(&preset, &key, &error));
    preset_free(&preset);
    return key;
}

static void the_cache_follows_included_files_and_drops_the_oldest(void **state) {
    Bench *bench = *state;
    write_file("tint.glsl", "const float TINT = 1.0;\n");
    write_file("main.frag",
               "#include \"tint.glsl\"\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(TINT); }\n");
    const uint64_t before = key_of("main.frag");
    assert_true(key_of("main.frag") == before);
    write_file("tint.glsl", "const float TINT = 0.5;\n");
    assert_true(key_of("main.frag") != before);

    ThumbnailCache cache;
    char oldest[PATH_MAX], path[PATH_MAX];
    thumbnail_cache_open(&cache);
    for (uint64_t key = 1; key <= THUMBNAIL_CACHE_FILES; key++)
        assert_true(thumbnail_cache_path(&cache, key, path, &bench->error) && link("a.ini", path) == 0);
    assert_true(thumbnail_cache_path(&cache, 0, oldest, &bench->error) && link("b.ini", oldest) == 0);
    assert_int_equal(utime(oldest, &(struct utimbuf){1, 1}), 0);
    thumbnail_cache_open(&cache);
    assert_true(!file_exists(oldest) && file_exists(path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(favorites_come_first_then_the_users_then_the_best),
        TEST(the_search_folds_what_is_typed_and_puts_names_first),
        TEST(a_star_changes_only_its_own_line),
        TEST(undo_walks_back_through_picks_and_edits),
        TEST(thumbnails_are_cached_and_wait_for_no_other),
        TEST(a_look_is_drawn_even_without_a_cache),
        TEST(the_cache_follows_included_files_and_drops_the_oldest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
