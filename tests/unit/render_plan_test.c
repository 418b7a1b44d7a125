// What the panel's Render page asks of `render`, and the command that it copies.
#include "edit_support.h"

#include "params/preset_text.h"
#include "player/edit/render_command.h"

static bool can_plan(Bench *bench, RenderSettings settings, const char *song) {
    RenderPlan plan = {0};
    const bool ok = render_plan(&plan, &settings, bench->document, song, "", &bench->error);
    render_plan_free(&plan);
    return ok;
}

static void assert_command_has(Bench *bench, RenderSettings settings, const char *words) {
    RenderPlan plan = {0};
    Text command = {0};
    assert_true(render_plan(&plan, &settings, bench->document, "", "/my films", &bench->error) &&
                render_command(&plan, &bench->document->preset, &command, &bench->error));
    if (!strstr(text_string(&command), words))
        fail_msg("'%s' is not in: %s", words, text_string(&command));
    text_free(&command);
    render_plan_free(&plan);
}

static void test_the_command_names_the_preset_and_sets_the_edits(void **state) {
    Bench *bench = *state;
    assert_command_has(bench, (RenderSettings){0}, "/a.ini --size 1920x1080 -o '/my films/a.png'");
    assert_command_has(bench, (RenderSettings){0}, "mkdir -p '/my films/' && noisescape render /");
    set(bench->document, "color.hue", "20");
    bench->document->seconds = 2.5;
    assert_command_has(
        bench, (RenderSettings){RENDER_CLIP, .is_best = true},
        "/a.ini --set color.hue=20 --size 1920x1080 --time 2.5 --duration 10 --fps 30 --samples 4 "
        "--quality 85 -o '/my films/a-clip.mp4'");
    player_state_add_layers(&bench->player, "b.ini");
    assert_command_has(bench, (RenderSettings){0}, " --set layer2.scene=pattern ");
}

static void test_edited_waves_go_in_a_here_document_that_a_shell_passes_on_whole(void **state) {
    Bench *bench = *state;
    assert_true(params_assign(&bench->document->live, "modulate.color.hue=sine 10 30", &bench->error));
    RenderPlan plan = {0};
    Text script = {0}, look = {0};
    text_add(&script, "noisescape() { cat \"$2\" > passed.ini; }\n");
    assert_true(render_plan(&plan, &(RenderSettings){0}, bench->document, "", "", &bench->error) &&
                render_command(&plan, &bench->document->preset, &script, &bench->error));
    assert_int_equal(system(text_string(&script)), 0); // NOLINT: the shell is what is tested
    preset_text_write(&bench->document->live, &look);
    assert_true(file_has("passed.ini", text_string(&look)) && file_has("passed.ini", "sine 10 30"));
    text_free(&script);
    text_free(&look);
    render_plan_free(&plan);
}

static void test_a_look_that_loops_keeps_its_length_and_its_mode(void **state) {
    Bench *bench = *state;
    const RenderSettings loop = {.kind = RENDER_LOOP};
    assert_command_has(bench, loop, "/a.ini --set time.loop_mode=blend --set time.loop=10 --size");
    write_file("a.ini", "time.loop = 4\n");
    assert_int_equal(document_reload(bench->document), RELOAD_DONE);
    assert_command_has(bench, loop, "/a.ini --size");
    assert_null(render_loop_flaw(&bench->document->live));
    set(bench->document, "scene", "terrain");
    assert_non_null(strstr(render_loop_flaw(&bench->document->live), "may jump"));
}

static void test_a_format_that_would_lose_the_alpha_or_the_sound_is_refused(void **state) {
    Bench *bench = *state;
    enum { WEBM = 1, GIF };
    assert_false(can_plan(bench, (RenderSettings){RENDER_MUSIC_VIDEO, .video_format = GIF}, "/song.wav"));
    assert_non_null(strstr(bench->error.message, "GIF holds no sound"));
    set(bench->document, "background", "transparent");
    assert_false(can_plan(bench, (RenderSettings){.kind = RENDER_LOOP}, ""));
    assert_non_null(strstr(bench->error.message, "MP4 has no alpha"));
    assert_true(can_plan(bench, (RenderSettings){RENDER_LOOP, .video_format = WEBM}, ""));
}

static void test_every_built_in_can_be_given_a_loop(void **state) {
    Bench *bench = *state;
    PresetList list = {0};
    assert_true(preset_list(&list, &bench->error) && list.count > 0);
    for (int i = 0; i < list.count; i++) {
        Document *document = document_open(list.entries[i].name, &(OpenOptions){.seconds = 3}, &bench->error);
        RenderPlan plan = {0};
        if (!render_plan(&plan, &(RenderSettings){RENDER_LOOP, .video_format = 1}, document, "", "",
                         &bench->error) ||
            !preset_check_params(&plan.look, &(int){0}, NULL, &bench->error))
            fail_msg("%s: %s", list.entries[i].name, bench->error.message);
        render_plan_free(&plan);
        document_close(document);
    }
    preset_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(test_the_command_names_the_preset_and_sets_the_edits),
        TEST(test_edited_waves_go_in_a_here_document_that_a_shell_passes_on_whole),
        TEST(test_a_look_that_loops_keeps_its_length_and_its_mode),
        TEST(test_a_format_that_would_lose_the_alpha_or_the_sound_is_refused),
        TEST(test_every_built_in_can_be_given_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
