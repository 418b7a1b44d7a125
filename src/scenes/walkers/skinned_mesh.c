#include "scenes/walkers/skinned_mesh.h"

#include "base/basics.h"
#include "gpu/picture_file.h"
#include "model/figure.h"
#include "scenes/uniforms.h"

#include <stddef.h>
#include <stdlib.h>

enum { VERTICES, RUNS };
enum { MOST_CHECKED_TEXTURES = 128 }; // since a file may name any number

static const VertexLayout LAYOUT = {
    {
        {3, .offset = offsetof(ModelVertex, position)},
        {3, .offset = offsetof(ModelVertex, normal)},
        {4, .offset = offsetof(ModelVertex, uv)},
        {4, .offset = offsetof(ModelVertex, bones), .is_whole = true},
        {4, .offset = offsetof(ModelVertex, weights)},
        {1, .offset = offsetof(ModelVertex, outline)},
        {1, .offset = offsetof(ModelVertex, skinning), .is_whole = true},
        {3, .offset = offsetof(ModelVertex, center)},
        {3, .offset = offsetof(ModelVertex, anchors[0])},
        {3, .offset = offsetof(ModelVertex, anchors[1])},
        {2, .buffer = RUNS, .is_whole = true}, // the start of this vertex's shifts, and of the next one's
    },
    {[VERTICES] = {.stride = sizeof(ModelVertex)}, [RUNS] = {.stride = sizeof(int)}},
};

static bool upload_shifts(SkinnedMesh *mesh, Error *error) {
    const Model *model = &mesh->model;
    int *starts = calloc((size_t)model->vertex_count + 1, sizeof *starts);
    vec4s(*texels)[2] = calloc((size_t)model->shift_count + 1, sizeof *texels);
    bool ok = (starts && texels) || FAIL_MEMORY(error);
    for (int i = 0; ok && i < model->shift_count; i++) {
        const VertexShift *shift = &model->shifts[i];
        texels[i][0] =
            (vec4s){{shift->position[0], shift->position[1], shift->position[2], (float)shift->morph}};
        texels[i][1] = (vec4s){{shift->uv[0], shift->uv[1]}};
        starts[shift->vertex + 1]++;
    }
    for (int i = 0; ok && i < model->vertex_count; i++)
        starts[i + 1] += starts[i];
    if (ok)
        buffer_fill(&mesh->vertices.buffers[RUNS], starts, sizeof *starts * ((size_t)model->vertex_count + 1),
                    false);
    ok = ok && texture_write_data(&mesh->shifts, FORMAT_RGBA32F, texels, 2 * model->shift_count, error);
    free(starts);
    free(texels);
    return ok;
}

static void warn_of_texture(Model *model, const Error *cause) {
    text_format(&model->warnings, "%s; a plain color stands in\n", cause->message);
}

void skinned_mesh_check_textures(Model *model) {
    for (int i = 0; i < min_int(model->texture_count, MOST_CHECKED_TEXTURES); i++) {
        bool is_used = false;
        for (int j = 0; j < model->material_count; j++) {
            const ModelMaterial *material = &model->materials[j];
            is_used |= material->texture == i || material->sphere == i || material->toon == i;
        }
        Error cause;
        if (is_used && model->textures[i] && !picture_file_check(model->textures[i], &cause))
            warn_of_texture(model, &cause);
    }
}

// Only those that a material uses, and only until they fill the budget, since a file may name any number.
static void load_texture(SkinnedMesh *mesh, int index, bool *tried, double *budget) {
    Model *model = &mesh->model;
    if (index < 0 || tried[index] || !model->textures[index])
        return;
    tried[index] = true;
    Error cause;
    Texture *texture = &mesh->textures[index];
    const TextureDesc desc = {.filter = FILTER_MIPMAPS, .repeats = {true, true}};
    if ((*budget > 0 ||
         FAIL(&cause, "%s: the textures before it already fill 1 GiB", model->textures[index])) &&
        picture_file_upload(texture, model->textures[index], desc, ROWS_DOWNWARD, &cause))
        mesh->has_textures = true;
    else
        warn_of_texture(model, &cause);
    *budget -= 4.0 * texture->width * texture->height;
}

static bool load_textures(SkinnedMesh *mesh, Error *error) {
    const Model *model = &mesh->model;
    bool *tried = calloc((size_t)model->texture_count + 1, sizeof *tried);
    mesh->textures = calloc((size_t)model->texture_count + 1, sizeof *mesh->textures);
    const bool ok = (tried && mesh->textures) || FAIL_MEMORY(error);
    double budget = 1 << 30;
    for (int i = 0; ok && i < model->material_count; i++) {
        load_texture(mesh, model->materials[i].texture, tried, &budget);
        load_texture(mesh, model->materials[i].sphere, tried, &budget);
        load_texture(mesh, model->materials[i].toon, tried, &budget);
    }
    free(tried);
    if (!ok || !texture_reserve(&mesh->white, (TextureDesc){.width = 1, .height = 1}, error))
        return false;
    texture_clear(&mesh->white, (double[]){1, 1, 1, 1}, 0);
    return true;
}

static int pose_texel_count(const Model *model) {
    return 4 * model->bone_count + model->morph_count;
}

bool skinned_mesh_load(SkinnedMesh *mesh, const char *path, bool swings, Error *error) {
    Model *model = &mesh->model;
    if (!(path[0]  ? model_load(model, path, error)
          : swings ? model_built_in_swinging(model, error)
                   : model_built_in(model, error)))
        return false;
    mesh->height = 1;
    for (int i = 0; i < model->vertex_count; i++) {
        mesh->height = fmax(mesh->height, model->vertices[i].position[1]);
        mesh->has_skinning[model->vertices[i].skinning] = true;
    }
    mesh->vertices = vertex_array_make(&LAYOUT);
    buffer_fill(&mesh->vertices.buffers[VERTICES], model->vertices,
                sizeof(ModelVertex) * (size_t)model->vertex_count, false);
    vertex_array_index(&mesh->vertices, model->indices, model->index_count);
    return upload_shifts(mesh, error) && load_textures(mesh, error) && gpu_check("loading a model", error);
}

void skinned_mesh_free(SkinnedMesh *mesh) {
    for (int i = 0; mesh->textures && i < mesh->model.texture_count; i++)
        texture_free(&mesh->textures[i]);
    texture_free(&mesh->white);
    texture_free(&mesh->shifts);
    texture_free(&mesh->poses);
    vertex_array_free(&mesh->vertices);
    free(mesh->textures);
    free(mesh->paints);
    free(mesh->pose_texels);
    model_free(&mesh->model);
    *mesh = (SkinnedMesh){0};
}

void skinned_mesh_define(const SkinnedMesh *mesh, Text *defines) {
    text_format(defines,
                "#define HAS_TEXTURES %d\n#define HAS_SHIFTS %d\n#define HAS_SPHERICAL %d\n#define "
                "HAS_DUAL_QUATERNION %d\n",
                mesh->has_textures, mesh->model.shift_count > 0, mesh->has_skinning[SKIN_SPHERICAL],
                mesh->has_skinning[SKIN_DUAL_QUATERNION]);
}

static void write_pose(const Model *model, const Pose *pose, vec4s *texel) {
    for (int i = 0; i < model->bone_count; i++) {
        const mat4s rows = glms_mat4_transpose(pose->skins[i]);
        const versors rotation = glms_mat4_quat(pose->skins[i]);
        for (int row = 0; row < 3; row++)
            *texel++ = rows.col[row];
        *texel++ = (vec4s){{rotation.x, rotation.y, rotation.z, rotation.w}};
    }
    for (int i = 0; i < model->morph_count; i++)
        texel++->x = pose->morph_weights[i];
}

bool skinned_mesh_pose(SkinnedMesh *mesh, Gait *gait, const Course *course, const Walker *walkers, int count,
                       Error *error) {
    const Model *model = &mesh->model;
    const size_t texels = (size_t)pose_texel_count(model), materials = (size_t)model->material_count;
    if (count != mesh->pose_count) {
        free(mesh->pose_texels);
        free(mesh->paints);
        mesh->pose_texels = calloc((size_t)count * texels + 1, sizeof(vec4s));
        mesh->paints = calloc((size_t)count * materials + 1, sizeof(Paint));
        mesh->pose_count = mesh->pose_texels && mesh->paints ? count : 0;
    }
    if (!mesh->pose_count)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < (size_t)count; i++) {
        const Pose pose = walker_pose(&walkers[i], course, gait);
        write_pose(model, &pose, mesh->pose_texels + i * texels);
        for (size_t material = 0; material < materials; material++)
            mesh->paints[i * materials + material] = pose.is_visible ? pose.paints[material] : (Paint){0};
    }
    return texture_write_data(&mesh->poses, FORMAT_RGBA32F, mesh->pose_texels, count * (int)texels, error);
}

// Returns whether it is the material's own.
static bool set_texture(Program *program, Uniform uniform, const SkinnedMesh *mesh, int index) {
    const bool is_own = index >= 0 && mesh->textures[index].name;
    program_set_texture(program, uniform, is_own ? &mesh->textures[index] : &mesh->white);
    return is_own;
}

static void upload_paint(Program *program, const SkinnedMesh *mesh, const ModelMaterial *material,
                         const Paint *paint) {
    const float specular[] = {paint->specular[0], paint->specular[1], paint->specular[2], paint->shininess};
    set_texture(program, UNIFORM(u_base), mesh, material->texture);
    const bool has_sphere = set_texture(program, UNIFORM(u_sphere), mesh, material->sphere);
    const bool has_toon = set_texture(program, UNIFORM(u_toon), mesh, material->toon);
    program_set(program, MEMBER(paint, sphere_mode),
                NUMBERS(has_sphere ? material->sphere_mode : SPHERE_OFF));
    program_set(program, MEMBER(paint, has_toon), NUMBERS(has_toon));
    program_set(program, MEMBER(paint, shared_toon), NUMBERS(material->shared_toon));
    program_set_floats(program, MEMBER(paint, diffuse), 4, paint->diffuse);
    program_set_floats(program, MEMBER(paint, specular), 4, specular);
    program_set_floats(program, MEMBER(paint, ambient), 3, paint->ambient);
    program_set_floats(program, MEMBER(paint, outline), 4, paint->outline_color);
    program_set_floats(program, MEMBER(paint, outline_width), 1, &paint->outline_width);
    program_set_floats(program, MEMBER(paint, tint_factors), 4 * 3, paint->tint_factors[0]);
    program_set_floats(program, MEMBER(paint, tint_addends), 4 * 3, paint->tint_addends[0]);
}

static bool is_drawn(const ModelMaterial *material, const Paint *paint, MeshPass pass) {
    if (pass == MESH_PASS_SHADOW)
        return material->casts_shadow && paint->diffuse[3] > 0.5F;
    return paint->diffuse[3] > 0 &&
           (pass == MESH_PASS_COLOR || (material->has_outline && paint->outline_width > 0));
}

// In the file's order, with blending and depth both on, as models are made to be drawn.
void skinned_mesh_draw(const SkinnedMesh *mesh, int pose, MeshPass pass, Program *program, Draw draw) {
    const Model *model = &mesh->model;
    const int first_bone = pose * pose_texel_count(model);
    program_set(program, UNIFORM(first_bone), NUMBERS(first_bone));
    program_set(program, UNIFORM(first_weight), NUMBERS(first_bone + 4 * model->bone_count));
    program_set_texture(program, UNIFORM(u_poses), &mesh->poses);
    program_set_texture(program, UNIFORM(u_shifts), &mesh->shifts);
    draw.vertices = &mesh->vertices;
    draw.blends = true;
    for (int i = 0; i < model->material_count; i++) {
        const ModelMaterial *material = &model->materials[i];
        const Paint *paint = &mesh->paints[pose * model->material_count + i];
        if (!is_drawn(material, paint, pass))
            continue;
        if (pass != MESH_PASS_SHADOW)
            upload_paint(program, mesh, material, paint);
        draw.culling = pass == MESH_PASS_OUTLINE ? CULL_FRONT
                       : material->is_two_sided  ? CULL_NONE
                                                 : CULL_BACK;
        draw.first = material->first_index;
        draw.count = material->index_count;
        gpu_draw(program, &draw);
    }
}
