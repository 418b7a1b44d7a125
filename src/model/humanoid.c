#include "model/humanoid.h"

#include <stdio.h>

static int find_on_side(const Model *model, int side, const char *name, const char *number) {
    char whole[32];
    snprintf(whole, sizeof whole, "%s%s%s", side == LEFT ? "左" : "右", name, number);
    return model_find_bone(model, whole);
}

static HumanoidSide find_side(const Model *model, int side) {
    static const char *const FINGERS[] = {"人指", "中指", "薬指", "小指"}, *const NUMBERS[] = {"１", "２",
                                                                                               "３"};
    HumanoidSide found = {.thigh = find_on_side(model, side, "足", ""),
                          .knee = find_on_side(model, side, "ひざ", ""),
                          .ankle = find_on_side(model, side, "足首", ""),
                          .leg_goal = find_on_side(model, side, "足ＩＫ", ""),
                          .toe_goal = find_on_side(model, side, "つま先ＩＫ", ""),
                          .arm = find_on_side(model, side, "腕", ""),
                          .elbow = find_on_side(model, side, "ひじ", "")};
    for (int i = 0; i < FINGER_JOINTS; i++)
        found.fingers[i] = find_on_side(model, side, FINGERS[i / 3], NUMBERS[i % 3]);
    return found;
}

// A shoe often reaches past its toe bone, and would dig into the ground if it rolled about that.
static void fit_sole(const Model *model, HumanoidSide *side, float leg_length) {
    const vec3s ankle = model->bones[side->ankle].rest;
    for (int i = 0; i < model->vertex_count; i++) {
        const float *point = model->vertices[i].position;
        if (point[1] > 0.03f * leg_length || point[0] * ankle.x < 0 || fabsf(point[2] - ankle.z) > leg_length)
            continue;
        const vec3s carrier = model->bones[model->vertices[i].bones[0]].rest;
        if (carrier.x * ankle.x > 0 && carrier.y < ankle.y + 0.01f * leg_length) { // a foot's, and no gown's
            side->heel.z = fminf(side->heel.z, point[2]);
            side->toe.z = fmaxf(side->toe.z, point[2]);
        }
    }
}

// Places the sole, and returns the leg's length, or zero. No bone marks the heel: human proportions do.
static float measure_leg(const Model *model, HumanoidSide *side) {
    if (side->thigh < 0 || side->knee < 0 || side->ankle < 0)
        return 0;
    const Bone *bones = model->bones;
    const vec3s thigh = bones[side->thigh].rest, knee = bones[side->knee].rest,
                ankle = bones[side->ankle].rest;
    const float length = glms_vec3_distance(thigh, ankle);
    const float to_toe = side->toe_goal < 0 ? 0 : bones[side->toe_goal].rest.z - ankle.z;
    const float foot = to_toe > 0 && to_toe < length ? to_toe : 0.2f * length;
    side->heel = (vec3s){{ankle.x, 0, ankle.z - 0.35f * foot}};
    side->toe = (vec3s){{ankle.x, 0, ankle.z + foot}};
    fit_sole(model, side, length);
    const float least = 0.1f * length + 1e-3f;
    return thigh.y - knee.y > least && knee.y - ankle.y > least ? length : 0;
}

Humanoid humanoid_find(const Model *model) {
    Humanoid humanoid = {.center = model_find_bone(model, "センター"),
                         .lower_body = model_find_bone(model, "下半身"),
                         .upper_body = model_find_bone(model, "上半身"),
                         .head = model_find_bone(model, "頭"),
                         .sides = {find_side(model, LEFT), find_side(model, RIGHT)}};
    humanoid.leg_length =
        fminf(measure_leg(model, &humanoid.sides[LEFT]), measure_leg(model, &humanoid.sides[RIGHT]));
    return humanoid;
}
