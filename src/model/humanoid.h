// The bones that MikuMikuDance's standard figures share, found by their Japanese names.
#pragma once

#include "model/model.h"

enum { LEFT, RIGHT, FINGER_JOINTS = 12 };

// Each bone is an index, or -1.
typedef struct {
    int thigh, knee, ankle, leg_goal, toe_goal;
    int arm, elbow, fingers[FINGER_JOINTS];
    vec3s heel, toe; // the ends of the sole at rest, on the ground
} HumanoidSide;

typedef struct {
    int center, lower_body, upper_body, head;
    HumanoidSide sides[2];
    float leg_length; // from thigh to ankle; zero unless both legs are whole, and stand upright
} Humanoid;

Humanoid humanoid_find(const Model *model);
