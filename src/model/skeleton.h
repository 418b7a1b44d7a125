// Turns the moves of single bones into a pose, through appends and IK.
#pragma once

#include "model/controls.h"

typedef struct Skeleton Skeleton;

// Borrows the model.
Skeleton *skeleton_create(const Model *model, Error *error);

// Accepts NULL.
void skeleton_destroy(Skeleton *skeleton);

// A skin matrix for each bone, valid until the next pose.
const mat4s *skeleton_pose(Skeleton *skeleton, const Controls *controls, bool uses_ik);

// The bones, each before its parent, from malloc(). A cycle is an error.
int *skeleton_children_first(const Model *model, Error *error);
