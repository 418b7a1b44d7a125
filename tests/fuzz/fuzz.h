// What a fuzz target provides, and what the two have in common. To fuzz, from the root of the project:
//   clang -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE -Isrc -Itests
//         tests/fuzz/pmx_fuzz.c src/model/*.c src/base/{error,file,path,text}.c -lm -o pmx_fuzz
//   mkdir corpus && build/tests/pmx_replay corpus && ./pmx_fuzz -max_total_time=600 corpus
#pragma once

#include "model/gait.h"
#include "unit/vmd_writer.h"

#include <assert.h>

enum { FUZZ_SEEDS = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A sound file to start from, which the caller frees.
Text fuzz_seed(int index);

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
