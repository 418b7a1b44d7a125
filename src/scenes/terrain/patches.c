#include "scenes/terrain/patches.h"

#include "base/basics.h"

#include <stddef.h>
#include <stdlib.h>

enum { INDEX_COUNT = 6 * PATCH_CELLS * PATCH_CELLS };

// A patch is split while its cells could be wider than this on the screen.
#define CELL_PIXELS 7.0

typedef struct {
    const Land *land;
    const Lens *lens;
    double water;
    int last[2], coarsest;
    Patch *chosen;
    int count;
} Chooser;

static Bounds bounds_of(const Chooser *chooser, int x, int z, int stride) {
    const Land *land = chooser->land;
    const double *spacing = land->grid.spacing;
    const int side = stride * PATCH_CELLS;
    const double base = -0.04 * hypot(land->half[0], land->half[1]); // of the cut faces
    return (Bounds){
        {x * spacing[0] - land->half[0], fmin(land->bottom, base), z * spacing[1] - land->half[1]},
        {(x + side) * spacing[0] - land->half[0], fmax(land->top, chooser->water),
         (z + side) * spacing[1] - land->half[1]}};
}

static bool splits(const Chooser *chooser, int x, int z, int stride) {
    const double *spacing = chooser->land->grid.spacing;
    const Bounds box = bounds_of(chooser, x, z, stride);
    return stride > 1 &&
           stride * fmax(spacing[0], spacing[1]) * lens_scale(chooser->lens, &box) > CELL_PIXELS;
}

// Of the patch that holds this cell, whether or not it is seen; 1 beyond the grid.
static int stride_at(const Chooser *chooser, int x, int z) {
    if (x < 0 || z < 0 || x >= chooser->last[0] || z >= chooser->last[1])
        return 1;
    int stride = chooser->coarsest;
    while (splits(chooser, x & -(stride * PATCH_CELLS), z & -(stride * PATCH_CELLS), stride))
        stride /= 2;
    return stride;
}

static void choose(Chooser *chooser, int x, int z, int stride) {
    const int side = stride * PATCH_CELLS;
    const Bounds box = bounds_of(chooser, x, z, stride);
    if (x >= chooser->last[0] || z >= chooser->last[1] || !lens_sees(chooser->lens, &box))
        return;
    if (splits(chooser, x, z, stride)) {
        // The nearest quarter first, so that the depth test spares the pixels behind it.
        const double *eye = chooser->lens->eye;
        const int nearest =
            (2 * eye[0] > box.low[0] + box.high[0]) + 2 * (2 * eye[2] > box.low[2] + box.high[2]);
        for (int i = 0; i < 4; i++)
            choose(chooser, x + ((i ^ nearest) & 1) * side / 2, z + ((i ^ nearest) >> 1) * side / 2,
                   stride / 2);
        return;
    }
    chooser->chosen[chooser->count++] =
        (Patch){{x, z},
                stride,
                {stride_at(chooser, x - 1, z), stride_at(chooser, x + side, z), stride_at(chooser, x, z - 1),
                 stride_at(chooser, x, z + side)}};
}

static bool is_on_border(const Chooser *chooser, const Patch *patch) {
    const int side = patch->stride * PATCH_CELLS;
    return patch->first[0] == 0 || patch->first[1] == 0 || patch->first[0] + side >= chooser->last[0] ||
           patch->first[1] + side >= chooser->last[1];
}

// Each cell's diagonal runs from +x to +z, as in relief_height().
static void make(Patches *patches) {
    enum { ROW = PATCH_CELLS + 1 };
    static const int CORNERS[] = {0, ROW, 1, 1, ROW, ROW + 1};
    GLushort indices[INDEX_COUNT];
    for (int i = 0; i < INDEX_COUNT; i++)
        indices[i] = (GLushort)(i / 6 / PATCH_CELLS * ROW + i / 6 % PATCH_CELLS + CORNERS[i % 6]);
    glCreateBuffers(1, &patches->indices);
    glNamedBufferStorage(patches->indices, sizeof indices, indices, 0);
    glCreateBuffers(1, &patches->instances);

    glCreateVertexArrays(1, &patches->vertex_array);
    const GLuint array = patches->vertex_array;
    glVertexArrayElementBuffer(array, patches->indices);
    glVertexArrayVertexBuffer(array, 0, patches->instances, 0, sizeof(Patch));
    glVertexArrayBindingDivisor(array, 0, 1);
    glVertexArrayAttribIFormat(array, 0, 3, GL_INT, offsetof(Patch, first));
    glVertexArrayAttribIFormat(array, 1, 4, GL_INT, offsetof(Patch, neighbors));
    for (GLuint i = 0; i < 2; i++) {
        glVertexArrayAttribBinding(array, i, 0);
        glEnableVertexArrayAttrib(array, i);
    }
}

bool patches_choose(Patches *patches, const Land *land, const Lens *lens, Error *error) {
    Chooser chooser = {land,
                       lens,
                       params_number(land->params, "water", "level"),
                       {land->grid.size[0] - 1, land->grid.size[1] - 1},
                       .coarsest = 1};
    while (chooser.coarsest * PATCH_CELLS < max_int(chooser.last[0], chooser.last[1]))
        chooser.coarsest *= 2;
    const int most = divide_up(chooser.last[0], PATCH_CELLS) * divide_up(chooser.last[1], PATCH_CELLS);
    chooser.chosen = malloc(2 * (size_t)most * sizeof(Patch));
    if (!chooser.chosen)
        return FAIL_MEMORY(error);
    choose(&chooser, 0, 0, chooser.coarsest);
    patches->count = chooser.count;
    patches->border_count = 0;
    for (int i = 0; i < chooser.count; i++)
        if (is_on_border(&chooser, &chooser.chosen[i]))
            chooser.chosen[chooser.count + patches->border_count++] = chooser.chosen[i];

    if (!patches->vertex_array)
        make(patches);
    glNamedBufferData(patches->instances,
                      (GLsizeiptr)sizeof(Patch) * (patches->count + patches->border_count), chooser.chosen,
                      GL_STREAM_DRAW);
    free(chooser.chosen);
    return true;
}

void patches_draw(const Patches *patches) {
    glBindVertexArray(patches->vertex_array);
    glDrawElementsInstanced(GL_TRIANGLES, INDEX_COUNT, GL_UNSIGNED_SHORT, NULL, patches->count);
}

void patches_draw_sides(const Patches *patches) {
    glBindVertexArray(patches->vertex_array);
    glDrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, 4 * 6 * PATCH_CELLS, patches->border_count,
                                      (GLuint)patches->count);
}

void patches_free(Patches *patches) {
    glDeleteVertexArrays(1, &patches->vertex_array);
    glDeleteBuffers(1, &patches->indices);
    glDeleteBuffers(1, &patches->instances);
    *patches = (Patches){0};
}
