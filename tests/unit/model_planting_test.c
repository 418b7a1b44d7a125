// Planted feet, judged by every vertex of the shoes.
#include "model_support.h"

#include "model/figure.h"

#include <stdlib.h>

enum { STEPS = 240, KEYS = 17 };

static const GaitRecipe PLANTED = {.plants_feet = true};

// Two steps in 40 frames. The feet go back at different speeds, wander sideways, twist, sink and hover.
static void shuffle(Actor *actor, GaitRecipe recipe) {
    static const struct {
        int side, frame;
        float left, lift, ahead, twist;
    } FEET[KEYS - 2] = {
        {0, 0, 0, 0.1f, 3, 0},         {0, 8, 0.3f, -0.3f, 1.6f, 6}, {0, 16, 0, 0, -1.2f, 12},
        {0, 24, -0.2f, 0, -3, 0},      {0, 28, 0, 0.1f, -1.8f, 0},   {0, 34, 0, 0.9f, 1, 0},
        {0, 40, 0, 0.1f, 3, 0},        {1, 0, 0, -0.2f, -1.5f, 0},   {1, 4, 0, 0, -2.2f, 0},
        {1, 12, 0, 0.8f, 0, 0},        {1, 16, 0, -0.1f, 1.4f, 0},   {1, 20, 0, 0, 2.6f, 0},
        {1, 26, 0.2f, 0.1f, 1.8f, -8}, {1, 32, 0.4f, 0, 0, -8},      {1, 40, 0, -0.2f, -1.5f, 0}};
    TestKey keys[KEYS] = {{.name = "センター", .shift = {0, -0.4f, 0}},
                          {.name = "センター", .frame = 40, .shift = {0, -0.4f, 0}}};
    for (int i = 0; i < KEYS - 2; i++)
        keys[2 + i] = (TestKey){.name = FEET[i].side ? "右足ＩＫ" : "左足ＩＫ",
                                .frame = FEET[i].frame,
                                .shift = {FEET[i].left, FEET[i].lift, -FEET[i].ahead},
                                .turn = {0, FEET[i].twist, 0}};
    act(actor, recipe, keys, KEYS);
}

// Ground that stays in the world while the walker goes along +z.
typedef struct {
    float slope, camber, bumps, way;
} Hill;

static float height_of(const Hill *hill, float x, float z) {
    return hill->slope * z + hill->camber * x + hill->bumps * sinf(0.5f * z + x / 3);
}

static vec3s on_hill(const void *context, float x, float z) {
    const Hill *hill = context;
    return (vec3s){{x, height_of(hill, x, hill->way + z) - height_of(hill, 0, hill->way), z}};
}

static vec3s skinned(const ModelVertex *vertex, const mat4s *skins) {
    vec3s point = {0};
    const vec3s rest = {{vertex->position[0], vertex->position[1], vertex->position[2]}};
    for (int i = 0; i < 4; i++)
        point =
            glms_vec3_muladds(glms_mat4_mulv3(skins[vertex->bones[i]], rest, 1), vertex->weights[i], point);
    return point;
}

typedef struct {
    double slide;   // of each foot's lowest vertex while it touches, as a share of the walking speed
    double depth;   // of the deepest vertex at any time
    double support; // the share of the time for which a foot touches
} Verdict;

static Verdict walk_on(Actor *actor, Hill hill, int cycles) {
    const Model *model = &actor->model;
    const double step = gait_stride(actor->gait) / STEPS;
    vec3s *last = calloc((size_t)model->vertex_count, sizeof *last);
    Verdict verdict = {0};
    int contacts = 0;
    bool touched[2] = {0};
    for (int i = 0; i <= cycles * STEPS; i++) {
        hill.way = (float)(step * i);
        const mat4s *skins = gait_pose_on(actor->gait, (double)i / STEPS, &(Footing){on_hill, &hill}).skins;
        double heights[2] = {INFINITY, INFINITY}, slides[2] = {0};
        for (int j = 0; j < model->vertex_count; j++) {
            const float *rest = model->vertices[j].position;
            if (rest[1] > 1.5f || model->bones[model->vertices[j].bones[0]].rest.y > 2.5f) // long hair too
                continue;
            const vec3s point = glms_vec3_add(skinned(&model->vertices[j], skins),
                                              (vec3s){{0, height_of(&hill, 0, hill.way), hill.way}});
            const double height = point.y - height_of(&hill, point.x, point.z);
            if (height < heights[rest[0] < 0]) {
                heights[rest[0] < 0] = height;
                slides[rest[0] < 0] = hypotf(point.x - last[j].x, point.z - last[j].z) / step;
            }
            last[j] = point;
        }
        for (int side = 0; side < 2; side++) {
            const bool touches = heights[side] < 0.05;
            verdict.slide += touches && touched[side] ? slides[side] : 0;
            contacts += touches && touched[side];
            touched[side] = touches;
        }
        verdict.depth = fmax(verdict.depth, -fmin(heights[0], heights[1]));
        verdict.support += (fmin(heights[0], heights[1]) < 0.05) / (cycles * STEPS + 1.0);
    }
    free(last);
    verdict.slide /= contacts;
    return verdict;
}

static Actor our_figure(void) {
    Actor actor = {0};
    MUST(model_built_in(&actor.model, &error));
    return actor;
}

static void a_careless_walk_holds_its_feet_only_when_they_are_planted(void **state) {
    (void)state;
    Actor actor = our_figure();
    shuffle(&actor, (GaitRecipe){0});
    const Verdict loose = walk_on(&actor, (Hill){0}, 1);
    assert_true(loose.slide > 0.25 && loose.depth > 0.25);
    shuffle(&actor, PLANTED);
    const Verdict planted = walk_on(&actor, (Hill){0}, 1);
    ASSERT_NEAR(planted.slide, 0, 0.04);
    ASSERT_NEAR(planted.depth, 0, 0.02);
    ASSERT_NEAR(planted.support, 1, 1e-9);
    actor_free(&actor);
}

static void feet_hold_on_slopes_and_bumps(void **state) {
    (void)state;
    static const Hill HILLS[] = {{.slope = 0.4f}, {.slope = -0.4f}, {.camber = 0.35f}, {.bumps = 0.5f}};
    Actor actor = our_figure();
    for (int i = 0; i < 2 * COUNT_OF(HILLS); i++) {
        if (i % 2)
            shuffle(&actor, PLANTED);
        else
            act(&actor, PLANTED, NULL, 0);
        const Verdict verdict = walk_on(&actor, HILLS[i / 2], 3);
        ASSERT_NEAR(verdict.slide, 0, 0.05);
        ASSERT_NEAR(verdict.depth, 0, 0.05);
        ASSERT_NEAR(verdict.support, 1, 0.01);
    }
    actor_free(&actor);
}

// Neither at a landing nor at the seam; and the copy of the knee that many models bind their mesh to follows.
static void a_leg_stays_whole_and_never_jumps(void **state) {
    (void)state;
    Actor actor = {.model = model_of(figure_written(0))};
    act(&actor, PLANTED, NULL, 0);
    const Bone *bones = actor.model.bones;
    Hill hill = {.slope = 0.3f, .bumps = 0.3f};
    vec3s last[FIGURE_BONES];
    for (int i = 0; i <= 5 * STEPS; i++) {
        const double phase = i / (4.0 * STEPS);
        hill.way = (float)(phase * gait_stride(actor.gait));
        const mat4s *skins = gait_pose_on(actor.gait, phase, &(Footing){on_hill, &hill}).skins;
        for (int bone = HIPS; bone <= ANKLE; bone++) {
            const vec3s at = glms_mat4_mulv3(skins[bone], bones[bone].rest, 1),
                        by_parent = glms_mat4_mulv3(skins[bones[bone].parent], bones[bone].rest, 1);
            ASSERT_NEAR(glms_vec3_distance(at, by_parent), 0, 1e-3);
            ASSERT_NEAR(i ? glms_vec3_distance(at, last[bone]) : 0, 0, 0.1);
            last[bone] = at;
        }
        const vec3s by_copy = glms_mat4_mulv3(skins[KNEE_COPY], bones[ANKLE].rest, 1);
        ASSERT_NEAR(glms_vec3_distance(by_copy, last[ANKLE]), 0, 1e-3);
    }
    actor_free(&actor);
}

static void a_dance_keeps_its_steps_but_stays_out_of_the_ground(void **state) {
    (void)state;
    const TestKey keys[] = {{.name = "センター", .shift = {0, -2, 0}},
                            {.name = "左足ＩＫ"},
                            {.name = "左足ＩＫ", .frame = 30, .shift = {2, -1, 0}},
                            {.name = "左足ＩＫ", .frame = 60}};
    Actor actor = {.model = model_of(figure_written(0))};
    act(&actor, PLANTED, keys, COUNT_OF(keys));
    ASSERT_NEAR(gait_stride(actor.gait), 0, 0);
    ASSERT_AT(joint(&actor, ANKLE, 0.5).raw, 3, 1, 0, 0.05);
    ASSERT_AT(joint(&actor, CENTER, 0.5).raw, 0, 6, 0, 1e-4);
    actor_free(&actor);
}

static void what_has_no_legs_is_left_alone(void **state) {
    (void)state;
    Actor actor = {.model =
                       model_of_bones(&(TestBone){.name = "センター", .rest = {1, -2, 3}, .parent = -1}, 1)};
    act(&actor, PLANTED, NULL, 0);
    assert_false(gait_plants_feet(actor.gait));
    ASSERT_AT(joint(&actor, 0, 0.3).raw, 1, -2, -3, 0);
    actor_free(&actor);
}

// The figures of docs/walkers.md.
static int report(const char *model, const char *motion) {
    Actor actor = {0};
    MUST(model_load(&actor.model, model, &error));
    for (int plants = 0; plants < 2; plants++) {
        gait_destroy(actor.gait);
        MUST(actor.gait = gait_create(&actor.model, &(GaitRecipe){motion, .plants_feet = plants}, &error));
        const Verdict verdict = walk_on(&actor, (Hill){0}, 1);
        print_message("plant_feet %s: slide %.1f %%, depth %.3f, support %.0f %%\n", plants ? "on" : "off",
                      100 * verdict.slide, verdict.depth, 100 * verdict.support);
    }
    actor_free(&actor);
    return 0;
}

int main(int count, char **arguments) {
    if (count == 3)
        return report(arguments[1], arguments[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_careless_walk_holds_its_feet_only_when_they_are_planted),
        cmocka_unit_test(feet_hold_on_slopes_and_bumps),
        cmocka_unit_test(a_leg_stays_whole_and_never_jumps),
        cmocka_unit_test(a_dance_keeps_its_steps_but_stays_out_of_the_ground),
        cmocka_unit_test(what_has_no_legs_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
