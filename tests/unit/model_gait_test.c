#include "model_support.h"

enum { STEPS = 500, MARCH_KEYS = 11 };

// Two steps in 40 frames, 8 units in all. On the spot, each foot is planted for 24 frames, going back 4.8.
static void march(TestKey *keys, bool travels) {
    static const struct {
        const char *name;
        int frame;
        float lift, ahead;
    } KEYS[MARCH_KEYS] = {{"センター", 0, -1, 0},     {"センター", 40, -1, 0},   {"左足ＩＫ", 0, 0, 2.4f},
                          {"左足ＩＫ", 24, 0, -2.4f}, {"左足ＩＫ", 32, 1, 0},    {"左足ＩＫ", 40, 0, 2.4f},
                          {"右足ＩＫ", 0, 0, -1.6f},  {"右足ＩＫ", 4, 0, -2.4f}, {"右足ＩＫ", 12, 1, 0},
                          {"右足ＩＫ", 20, 0, 2.4f},  {"右足ＩＫ", 40, 0, -1.6f}};
    for (int i = 0; i < MARCH_KEYS; i++) {
        const float ahead = KEYS[i].ahead + (travels ? 0.2f * (float)KEYS[i].frame : 0);
        keys[i] = (TestKey){.name = KEYS[i].name, .frame = KEYS[i].frame, .shift = {0, KEYS[i].lift, -ahead}};
    }
}

// The fastest that a point of either sole moves over the ground while it touches it, as a share of the
// walking speed. One must always touch, and none sink. The figure's foot is 2 long, and so its heel 0.7
// behind the ankle.
static double worst_slide(Actor *actor, float size) {
    const double step = gait_stride(actor->gait) / STEPS;
    double worst = 0;
    for (int i = 0; i < STEPS; i++) {
        double lowest = INFINITY;
        for (int j = 0; j < 4; j++) {
            const vec3s point = {{j < 2 ? size : -size, 0, j % 2 ? 2 * size : -0.7f * size}};
            const vec3s from = carried(actor, ANKLE + j / 2 * SIDE_BONES, point, (double)i / STEPS);
            const vec3s to = carried(actor, ANKLE + j / 2 * SIDE_BONES, point, (i + 1.0) / STEPS);
            lowest = fmin(lowest, from.y);
            if (fmaxf(from.y, to.y) < 0.002 * size)
                worst = fmax(worst, hypot(to.x - from.x, to.z - from.z + step) / step);
        }
        ASSERT_NEAR(lowest, 0, 0.002 * size);
    }
    return worst;
}

// The largest change of velocity from one step to the next, over a cycle and its seam, in units a cycle.
static double worst_jolt(Actor *actor, int bone) {
    double worst = 0;
    for (int i = 0; i < STEPS; i++) {
        const vec3s around =
            glms_vec3_add(joint(actor, bone, (i - 1.0) / STEPS), joint(actor, bone, (i + 1.0) / STEPS));
        const double jolt =
            STEPS * glms_vec3_distance(around, glms_vec3_scale(joint(actor, bone, (double)i / STEPS), 2));
        worst = jolt <= worst ? worst : jolt;
    }
    return worst;
}

static void the_stride_is_the_same_on_the_spot_and_traveling(void **state) {
    (void)state;
    Actor actor = {.model = model_of(figure_written(0))};
    for (int travels = 0; travels < 2; travels++) {
        TestKey keys[MARCH_KEYS];
        march(keys, travels);
        ACT(&actor, keys);
        ASSERT_NEAR(gait_seconds(actor.gait), 40.0 / 30, 1e-9);
        ASSERT_NEAR(gait_stride(actor.gait), 8, 0.05);
        ASSERT_AT(joint(&actor, CENTER, 0.9).raw, 0, 7, 0, 0.02); // an even walk hardly surges
        ASSERT_AT(joint(&actor, ANKLE, 0.5).raw, 1, 1, -1.6, 0.02);
        ASSERT_NEAR(joint(&actor, ANKLE, 0.1).z - joint(&actor, ANKLE, 0.5).z, 0.4 * 8, 0.05);
    }
    actor_free(&actor);
}

static void a_foot_that_goes_back_unevenly_still_holds(void **state) {
    (void)state;
    TestKey keys[MARCH_KEYS + 1] = {[MARCH_KEYS] = {.name = "左足ＩＫ", .frame = 12, .shift = {0, 0, -1.2f}}};
    march(keys, false);
    Actor actor = {.model = model_of(figure_written(0))};
    ACT(&actor, keys);
    // From frame 7 to 15, it is the only foot on the ground, and triples its speed.
    for (int frame = 7; frame < 15; frame++) {
        const double way = gait_stride(actor.gait) / 40;
        const double back = joint(&actor, ANKLE, frame / 40.0).z - joint(&actor, ANKLE, (frame + 1) / 40.0).z;
        ASSERT_NEAR(back / way, 1, 0.1);
    }
    actor_free(&actor);
}

static void a_day_of_looping_changes_nothing(void **state) {
    (void)state;
    TestKey keys[MARCH_KEYS];
    march(keys, true);
    Actor actor = {.model = model_of(figure_written(0))};
    for (int is_ours = 0; is_ours < 2; is_ours++) {
        act(&actor, (GaitRecipe){0}, is_ours ? NULL : keys, is_ours ? 0 : MARCH_KEYS);
        const double day = ceil(86400 / gait_seconds(actor.gait));
        for (int bone = 0; bone < FIGURE_BONES; bone++) {
            const vec3s first = joint(&actor, bone, 0.37);
            joint(&actor, bone, 0.8);
            ASSERT_AT(joint(&actor, bone, day + 0.37).raw, first.x, first.y, first.z, 1e-5);
            ASSERT_AT(joint(&actor, bone, 0.37 - day).raw, first.x, first.y, first.z, 1e-5);
        }
    }
    actor_free(&actor);
}

static void ends_that_differ_meet_without_a_jolt(void **state) {
    (void)state;
    const TestKey keys[] = {{.name = "左腕"},
                            {.name = "左腕", .frame = 100, .shift = {0, 1, 0}},
                            {.name = "右腕"},
                            {.name = "右腕", .frame = 100, .turn = {0, 0, 50}},
                            {.name = "笑い", .kind = KEY_MORPH},
                            {.name = "笑い", .kind = KEY_MORPH, .frame = 100, .weight = 1}};
    Actor actor = {.model = model_of(figure_written(0))};
    act(&actor, (GaitRecipe){.first = 20, .last = 80}, keys, COUNT_OF(keys));
    ASSERT_NEAR(gait_seconds(actor.gait), 2, 0);
    ASSERT_NEAR(gait_stride(actor.gait), 0, 0);
    ASSERT_NEAR(joint(&actor, ARM, 0.25).y, 16.35, 1e-5);
    ASSERT_NEAR(joint(&actor, ARM, 0).y, 16.5, 1e-5);
    ASSERT_NEAR(worst_jolt(&actor, ARM), 0, 0.1); // unblended, it would be 300
    ASSERT_NEAR(worst_jolt(&actor, ELBOW + SIDE_BONES), 0, 0.25);
    ASSERT_NEAR(gait_pose(actor.gait, -1e-6).morph_weights[SMILE], 0.5, 1e-4);
    ASSERT_NEAR(gait_pose(actor.gait, 1e-6).morph_weights[SMILE], 0.5, 1e-4);
    actor_free(&actor);
}

static void the_whole_motion_leaves_out_idle_frames(void **state) {
    (void)state;
    const TestKey keys[] = {{.name = "左腕", .frame = 10},
                            {.name = "左腕", .frame = 40},
                            {.name = "右腕"},
                            {.name = "tail", .frame = 90}};
    Actor actor = {.model = model_of(figure_written(0))};
    ACT(&actor, keys);
    ASSERT_NEAR(gait_seconds(actor.gait), 1, 0);
    actor_free(&actor);
}

static void our_walk_plants_its_feet_at_any_size_with_or_without_ik(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        const float size = (float[]){0.3f, 1, 4}[i / 2];
        TestBone bones[FIGURE_BONES] = {0};
        figure_bones(bones, size);
        Actor actor = {.model = model_of_bones(bones, FIGURE_BONES)};
        act(&actor, (GaitRecipe){.ignores_ik = i % 2}, NULL, 0);
        ASSERT_NEAR(gait_stride(actor.gait) / size, 14, 2);
        ASSERT_NEAR(worst_slide(&actor, size), 0, 0.1);
        ASSERT_NEAR(worst_jolt(&actor, ANKLE) / size, 0, 2);
        actor_free(&actor);
    }
}

static void our_walk_has_knees_forward_and_arms_against_the_legs(void **state) {
    (void)state;
    Actor actor = {.model = model_of(figure_written(0))};
    act(&actor, (GaitRecipe){0}, NULL, 0);
    for (int side = 0; side < 2; side++) {
        const int n = side * SIDE_BONES;
        const double landing = side / 2.0;
        assert_true(joint(&actor, ANKLE + n, landing).z > 2 && joint(&actor, ELBOW + n, landing).z < -0.5);
        assert_true(joint(&actor, TOE + n, landing).y > 0.5 &&
                    joint(&actor, ELBOW + n, landing + 0.5).z > 0.5);
        assert_true(joint(&actor, CENTER, landing + 0.25).y > joint(&actor, CENTER, landing).y + 0.2);
        assert_true(joint(&actor, CENTER, landing + 0.25).x * (side ? -1 : 1) > 0.1);
        for (int i = 0; i < 50; i++) {
            const vec3s knee = joint(&actor, KNEE + n, i / 50.0);
            const vec3s thigh = glms_vec3_sub(knee, joint(&actor, THIGH + n, i / 50.0));
            assert_true(glms_vec3_cross(thigh, glms_vec3_sub(joint(&actor, ANKLE + n, i / 50.0), knee)).x >
                        0);
            assert_true(joint(&actor, ARM + n, i / 50.0).y - joint(&actor, ELBOW + n, i / 50.0).y > 2.4);
        }
    }
    actor_free(&actor);
}

static void what_is_no_humanoid_stays_at_rest(void **state) {
    (void)state;
    Actor actor = {.model =
                       model_of_bones(&(TestBone){.name = "センター", .rest = {1, 2, 3}, .parent = -1}, 1)};
    act(&actor, (GaitRecipe){0}, NULL, 0);
    assert_true(gait_stride(actor.gait) == 0 && gait_seconds(actor.gait) > 0);
    ASSERT_AT(joint(&actor, 0, 0.3).raw, 1, 2, -3, 0);
    actor_free(&actor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foot_that_goes_back_unevenly_still_holds),
        cmocka_unit_test(the_stride_is_the_same_on_the_spot_and_traveling),
        cmocka_unit_test(a_day_of_looping_changes_nothing),
        cmocka_unit_test(ends_that_differ_meet_without_a_jolt),
        cmocka_unit_test(the_whole_motion_leaves_out_idle_frames),
        cmocka_unit_test(our_walk_plants_its_feet_at_any_size_with_or_without_ik),
        cmocka_unit_test(our_walk_has_knees_forward_and_arms_against_the_legs),
        cmocka_unit_test(what_is_no_humanoid_stays_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
