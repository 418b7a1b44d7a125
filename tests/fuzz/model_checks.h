// What the fuzz targets of models and motions have in common.
#pragma once

#include "fuzz.h"
#include "model/gait.h"
#include "unit/vmd_writer.h"

static inline void check_finite(const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        assert(isfinite(((const float *)floats)[i]));
}

// Measuring a stride takes 200 poses, which would leave a fuzzer little time for anything else. So for most
// inputs an ankle loses its name.
static inline void ration_strides(Model *model, const uint8_t *data, size_t size) {
    unsigned sum = 0;
    while (size > 0)
        sum += data[--size];
    if (model->bone_count > ANKLE && model->bones[ANKLE].name && model->bones[ANKLE].name[0])
        model->bones[ANKLE].name[0] = *(sum % 64 ? "?" : "左");
}

// Whatever is accepted must give finite poses.
static inline void check_gait(const Model *model, GaitRecipe recipe, Span motion) {
    Error error;
    Gait *gait = gait_parse(model, &recipe, motion, &error);
    if (!gait)
        return;
    assert(gait_seconds(gait) > 0 && gait_stride(gait) >= 0 && isfinite(gait_stride(gait)));
    for (int i = 0; i < 4; i++) {
        const Pose pose = gait_pose(gait, i * 0.33);
        check_finite(pose.skins, (size_t)model->bone_count * sizeof *pose.skins);
        check_finite(pose.morph_weights, (size_t)model->morph_count * sizeof *pose.morph_weights);
        check_finite(pose.paints, (size_t)model->material_count * sizeof *pose.paints);
    }
    gait_destroy(gait);
}
