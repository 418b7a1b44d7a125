// A terrain's frame: its shadows, clouds and mirror, and then its parts.
#pragma once

#include "scenes/scene.h"

bool terrain_draw(PassRunner *runner, const Params *params, const SceneFrame *scene_frame, Error *error);
