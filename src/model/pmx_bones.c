// The bones of a PMX file, and the checks that make them safe to pose.
#include "model/pmx.h"

#include "base/basics.h"
#include "model/graph.h"
#include "model/skeleton.h"

#include <stdlib.h>
#include <string.h>

enum {
    TIP_IS_BONE = 0x0001,
    IS_GOAL = 0x0020,
    APPENDS_LOCALLY = 0x0080,
    APPENDS_ROTATION = 0x0100,
    APPENDS_TRANSLATION = 0x0200,
    HAS_FIXED_AXIS = 0x0400,
    HAS_LOCAL_AXES = 0x0800,
    IS_AFTER_PHYSICS = 0x1000,
    HAS_EXTERNAL_PARENT = 0x2000
};

static int read_bone_index(Pmx *pmx) {
    return pmx_index(pmx, OF_BONE, pmx->model->bone_count);
}

static void read_link(Pmx *pmx, IkLink *link) {
    link->bone = read_bone_index(pmx);
    link->is_limited = read_unsigned(pmx->reader, 1);
    if (link->bone < 0)
        reader_fail(pmx->reader, "an IK link has no bone");
    if (link->is_limited) {
        // Angles mirror the other way from points.
        const vec3s a = glms_vec3_negate(read_point(pmx->reader));
        const vec3s b = glms_vec3_negate(read_point(pmx->reader));
        link->low = glms_vec3_minv(a, b);
        link->high = glms_vec3_maxv(a, b);
    }
}

static void read_chain(Pmx *pmx, Bone *bone) {
    Reader *reader = pmx->reader;
    bone->effector = read_bone_index(pmx);
    bone->iterations = min_int(max_int(read_signed(reader, 4), 0), IK_ITERATION_LIMIT);
    bone->step_limit = fabsf(read_float(reader));
    bone->link_count = read_count(reader, 2, IK_LINK_LIMIT);
    bone->links = reader_allocate(reader, &bone->link_count, sizeof *bone->links);
    for (int i = 0; i < bone->link_count; i++)
        read_link(pmx, &bone->links[i]);
    if (bone->effector < 0)
        bone->link_count = 0;
}

static void read_bone(Pmx *pmx, Bone *bone) {
    Reader *reader = pmx->reader;
    bone->name = pmx_text(pmx);
    pmx_skip_texts(pmx, 1);
    bone->rest = read_point(reader);
    bone->parent = read_bone_index(pmx);
    bone->layer = read_signed(reader, 4);
    const uint32_t flags = read_unsigned(reader, 2);
    bone->is_after_physics = flags & IS_AFTER_PHYSICS;
    bone->appends_rotation = flags & APPENDS_ROTATION;
    bone->appends_translation = flags & APPENDS_TRANSLATION;
    bone->appends_locally = flags & APPENDS_LOCALLY;
    bone->source = bone->effector = -1;
    if (flags & TIP_IS_BONE)
        read_bone_index(pmx);
    else
        read_bytes(reader, 12);
    if (bone->appends_rotation || bone->appends_translation) {
        bone->source = read_bone_index(pmx);
        bone->ratio = read_float(reader);
    }
    read_bytes(reader, flags & HAS_FIXED_AXIS ? 12 : 0);
    read_bytes(reader, flags & HAS_LOCAL_AXES ? 24 : 0);
    read_bytes(reader, flags & HAS_EXTERNAL_PARENT ? 4 : 0);
    if (flags & IS_GOAL)
        read_chain(pmx, bone);
}

// `depths` has a place before its start, for the parent of a root.
static bool check_work(const Model *model, const int *children_first, int *depths, Error *error) {
    for (int i = model->bone_count - 1; i >= 0; i--)
        depths[children_first[i]] = depths[model->bones[children_first[i]].parent] + 1;
    long long work = 0;
    for (int i = 0; i < model->bone_count; i++) {
        const Bone *bone = &model->bones[i];
        if (bone->appends_locally)
            work += depths[bone->source];
        if (bone->link_count > 0)
            work += depths[i] + bone->link_count + (bone->iterations + 1) * depths[bone->effector];
    }
    return work <= POSE_WORK_LIMIT ||
           FAIL(error, "IK and appends take %lld steps a pose, over the limit of %d", work, POSE_WORK_LIMIT);
}

static int source_of(const void *bones, int bone, int edge) {
    return edge == 0 ? ((const Bone *)bones)[bone].source : -1;
}

static bool check_skeleton(const Model *model, Error *error) {
    const Graph appends = {model->bones, model->bone_count, source_of, "bone", "appends"};
    int *by_parent = skeleton_children_first(model, error);
    int *by_source = by_parent ? graph_order(&appends, error) : NULL;
    int *depths = calloc((size_t)model->bone_count + 1, sizeof *depths);
    const bool ok =
        by_source && (depths ? check_work(model, by_parent, depths + 1, error) : FAIL_MEMORY(error));
    free(by_parent);
    free(by_source);
    free(depths);
    return ok;
}

static void check_weights(Pmx *pmx) {
    const Model *model = pmx->model;
    pmx->reader->section = "vertices";
    for (int i = 0; i < model->vertex_count; i++) {
        ModelVertex *vertex = &model->vertices[i];
        for (int j = 0; j < 4; j++) {
            if (vertex->bones[j] >= model->bone_count)
                reader_fail(pmx->reader, "there is no bone %d", vertex->bones[j]);
            if (vertex->weights[j] == 0)
                vertex->bones[j] = 0;
        }
    }
}

void pmx_read_bones(Pmx *pmx) {
    Reader *reader = pmx->reader;
    Model *model = pmx->model;
    model->bone_count = pmx_section(pmx, "bones", 28, BONE_LIMIT);
    const bool needs_root = model->bone_count == 0;
    model->bone_count += needs_root;
    model->bones = reader_allocate(reader, &model->bone_count, sizeof *model->bones);
    for (int i = 0; i < model->bone_count && !reader->failed; i++) {
        if (needs_root)
            model->bones[i] = (Bone){.name = strdup("全ての親"), .parent = -1, .source = -1, .effector = -1};
        else
            read_bone(pmx, &model->bones[i]);
    }
    Error flaw;
    if (!reader->failed && !check_skeleton(model, &flaw))
        reader_fail(reader, "%s", flaw.message);
    check_weights(pmx);
}
