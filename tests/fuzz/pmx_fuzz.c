// Loads a model, checks what model.h promises the GPU, and poses it with our walk and with a motion.
#include "model_checks.h"

Text fuzz_seed(int index) {
    return figure_written(index).bytes;
}

static bool is_within(int index, int low, int count) {
    return index >= low && index < count;
}

static void check_mesh(const Model *model) {
    for (int i = 0; i < model->vertex_count; i++) {
        const ModelVertex *vertex = &model->vertices[i];
        check_finite(vertex, sizeof *vertex); // small integers pass too
        assert(fabsf(vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3] - 1) <
               1e-4f);
        for (int j = 0; j < 4; j++)
            assert(is_within(vertex->bones[j], 0, model->bone_count));
    }
    for (int i = 0; i < model->index_count; i++)
        assert(model->indices[i] < (uint32_t)model->vertex_count);
    for (int i = 0; i < model->material_count; i++) {
        const ModelMaterial *material = &model->materials[i];
        assert(is_within(material->index_count, 0, model->index_count - material->first_index + 1));
        assert(is_within(material->texture, -1, model->texture_count));
        assert(is_within(material->sphere, -1, model->texture_count));
        assert(is_within(material->toon, -1, model->texture_count));
    }
    for (int i = 0; i < model->shift_count; i++) {
        assert(is_within(model->shifts[i].vertex, i ? model->shifts[i - 1].vertex : 0, model->vertex_count));
        assert(is_within(model->shifts[i].morph, 0, model->morph_count));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Model model;
    Error error;
    // Nothing lies below /dev/null, so texture names from the input reach no file.
    if (!model_parse(&model, (Span){(const char *)data, (const char *)data + size}, "/dev/null/a.pmx",
                     &error))
        return 0;
    TestVmd motion = medley_written();
    check_mesh(&model);
    check_gait(&model, (GaitRecipe){0}, span_of(""));
    ration_strides(&model, data, size);
    check_gait(&model, (GaitRecipe){.motion = "a.vmd"}, bytes_of(&motion.bytes));
    text_free(&motion.bytes);
    model_free(&model);
    return 0;
}
