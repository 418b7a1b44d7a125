#include "model_support.h"

static double degrees_about_z(Actor *actor, int bone) {
    const mat4s skin = gait_pose(actor->gait, 0).skins[bone];
    return atan2f(skin.m01, skin.m00) / radians(1);
}

static void children_follow_parents_that_come_later(void **state) {
    (void)state;
    const TestBone bones[] = {{.name = "hand", .rest = {3, 1, 0}, .parent = 1},
                              {.name = "arm", .rest = {1, 1, 0}, .parent = -1}};
    const TestKey keys[] = {{.name = "arm", .turn = {0, 0, 90}}, {.name = "hand", .shift = {1, 0, 2}}};
    Actor actor = {.model = model_of_bones(bones, 2)};
    ACT(&actor, keys);
    ASSERT_AT(joint(&actor, 0, 0).raw, 1, 4, -2, 1e-5);
    actor_free(&actor);
}

static void appends_take_shares_in_the_order_of_layers(void **state) {
    (void)state;
    const int both = TAKES_TURN | TAKES_SHIFT;
    const TestBone bones[] = {
        {.name = "root", .parent = -1},
        {.name = "source"},
        {.name = "too early", .parent = -1, .flags = both, .source = 5, .ratio = 1},
        {.name = "later layer", .parent = -1, .layer = 1, .flags = TAKES_TURN, .source = 5, .ratio = -2},
        {.name = "after physics",
         .parent = -1,
         .flags = TAKES_SHIFT | AFTER_PHYSICS,
         .source = 5,
         .ratio = 3},
        {.name = "half", .parent = -1, .flags = both, .source = 1, .ratio = 0.5f},
        {.name = "local", .parent = -1, .flags = both | LOCALLY, .source = 1, .ratio = 0.5f},
        {.name = "no source", .parent = -1, .flags = both, .source = -1, .ratio = 1}};
    const TestKey keys[] = {{.name = "root", .turn = {0, 0, 90}},
                            {.name = "source", .shift = {2, 0, 0}, .turn = {0, 0, 60}},
                            {.name = "half", .turn = {0, 0, 10}}};
    const double expected[][3] = {[2] = {10, 0, 0}, {-80, 0, 0}, {0, 3, 0},
                                  {40, 1, 0},       {75, 0, 1},  {0, 0, 0}};
    Actor actor = {.model = model_of_bones(bones, COUNT_OF(bones))};
    ACT(&actor, keys);
    for (int i = 2; i < COUNT_OF(bones); i++) {
        ASSERT_NEAR(degrees_about_z(&actor, i), expected[i][0], 1e-3);
        ASSERT_AT(joint(&actor, i, 0).raw, expected[i][1], expected[i][2], 0, 1e-5);
    }
    actor_free(&actor);
}

static void a_crouch_bends_the_knee_forward_and_its_copy_too(void **state) {
    (void)state;
    // Thigh and shin are 5 each. Over a base of 8 the knee stands out by 3, and over 6 by 4: past a right
    // angle.
    Actor actor = {.model = model_of(figure_written(0))};
    for (int out = 3; out <= 4; out++) {
        const TestKey keys[] = {{.name = "センター", .shift = {0, out == 3 ? -2 : -4, 0}}};
        ACT(&actor, keys);
        ASSERT_AT(joint(&actor, KNEE, 0).raw, 1, 8 - out, out, 0.01);
        ASSERT_AT(joint(&actor, ANKLE, 0).raw, 1, 1, 0, 0.01);
        ASSERT_AT(joint(&actor, TOE, 0).raw, 1, 0, 2, 0.01);
        ASSERT_AT(carried(&actor, KNEE_COPY, actor.model.bones[ANKLE].rest, 0).raw, 1, 1, 0, 0.01);
    }
    actor_free(&actor);
}

static void a_leg_points_at_a_goal_beyond_its_reach(void **state) {
    (void)state;
    const TestKey keys[] = {{.name = "左足ＩＫ", .shift = {0, -6, -12}}};
    Actor actor = {.model = model_of(figure_written(0))};
    ACT(&actor, keys);
    ASSERT_AT(joint(&actor, ANKLE, 0).raw, 1, 3, 6, 0.01);
    actor_free(&actor);
}

static void limits_hold_about_each_axis_in_each_euler_order(void **state) {
    (void)state;
    // A rod along the next axis reaches for the one after, a quarter turn away, but may go only 0.5 radians.
    for (int i = 0; i < 9; i++) {
        const int axis = i % 3, along = (i + 1) % 3, toward = (i + 2) % 3, order = i / 3;
        TestBone bones[] = {
            {.name = "rod", .parent = -1},
            {.name = "tip"},
            {.name = "goal", .parent = -1, .flags = GOAL, .effector = 1, .iterations = 1, .link_count = 1}};
        TestLink *link = &bones[2].links[0];
        *link = (TestLink){.low = {order > 0 ? -2 : -1, order > 1 ? -2 : -1, -1},
                           .high = {0.5f, 0.5f, 0.5f},
                           .is_limited = true};
        bones[1].rest[along] = bones[2].rest[toward] = 1;
        bones[2].rest[along] = 0.2f;
        const TestKey keys[] = {{.name = "rod"}};
        Actor actor = {.model = model_of_bones(bones, 3)};
        ACT(&actor, keys);
        vec3s tip = joint(&actor, 1, 0);
        tip.z = -tip.z;
        ASSERT_AT(((float[]){tip.raw[axis], tip.raw[along], tip.raw[toward]}), 0, cos(0.5), sin(0.5), 1e-4);
        actor_free(&actor);
    }
}

static Pose morphed(Actor *actor, const char *name, float weight) {
    const TestKey keys[] = {{.name = name, .kind = KEY_MORPH},
                            {.name = name, .kind = KEY_MORPH, .frame = 40, .weight = 2 * weight},
                            {.name = name, .kind = KEY_MORPH, .frame = 80}};
    ACT(actor, keys);
    return gait_pose(actor->gait, 0.25);
}

static void groups_flips_and_bone_morphs_act_by_weight(void **state) {
    (void)state;
    Actor actor = {.model = model_of(figure_written(0))};
    ASSERT_NEAR(morphed(&actor, "笑い", 0.3f).morph_weights[SMILE], 0.3, 1e-6);
    ASSERT_NEAR(morphed(&actor, "outer", 0.8f).morph_weights[SMILE], 0.2, 1e-6);
    const float flips[][3] = {{0.3f, 0, 0}, {0.5f, 0.7f, 0}, {0.7f, 0, 0.9f}, {1, 0, 0.9f}};
    for (int i = 0; i < COUNT_OF(flips); i++)
        ASSERT_AT(morphed(&actor, "flip", flips[i][0]).morph_weights, flips[i][1], flips[i][2], 0, 0);
    morphed(&actor, "nod", 0.5f);
    ASSERT_AT(joint(&actor, CENTER, 0.25).raw, -8 * M_SQRT1_2, 8 * M_SQRT1_2, -2, 1e-4);
    actor_free(&actor);
}

static void material_morphs_multiply_and_then_add(void **state) {
    (void)state;
    const TestKey keys[] = {{.name = "blush", .kind = KEY_MORPH, .weight = 0.5f},
                            {.name = "dim", .kind = KEY_MORPH, .weight = 0.5f}};
    Actor actor = {.model = model_of(figure_written(0))};
    ACT(&actor, keys);
    const Paint *paints = gait_pose(actor.gait, 0).paints;
    for (int i = 0; i < 2; i++) {
        const double added = 0.1 * i;
        ASSERT_AT(paints[i].diffuse, 0.6 + added, 0.45 + added, 0.3 + added, 1e-6);
        ASSERT_NEAR(paints[i].outline_width, 1.5 + added, 1e-6);
        ASSERT_NEAR(paints[i].tint_factors[2][3], 0.75, 1e-6);
        ASSERT_NEAR(paints[i].tint_addends[2][3], added, 1e-6);
    }
    actor_free(&actor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_follow_parents_that_come_later),
        cmocka_unit_test(appends_take_shares_in_the_order_of_layers),
        cmocka_unit_test(a_crouch_bends_the_knee_forward_and_its_copy_too),
        cmocka_unit_test(a_leg_points_at_a_goal_beyond_its_reach),
        cmocka_unit_test(limits_hold_about_each_axis_in_each_euler_order),
        cmocka_unit_test(groups_flips_and_bone_morphs_act_by_weight),
        cmocka_unit_test(material_morphs_multiply_and_then_add),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
