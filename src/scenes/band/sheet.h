// The band's surface on the GPU.
#pragma once

#include "scenes/band/ribbon.h"
#include "scenes/pass.h"

// Zero is "not made yet".
typedef struct {
    Target sections;
    Target surface; // see shaders/band/surface.glsl
    GLuint vertex_array, indices;
    int strips, segments; // that the indices are for
    uint64_t print;
} Sheet;

// As pass_use(), for the program of sheet_update().
bool sheet_use(PassRunner *runner, const Params *params, bool *ready, Error *error);

// Works the vertices out anew, if anything has changed.
bool sheet_update(Sheet *sheet, PassRunner *runner, const Params *params, const Ribbon *ribbon, double time,
                  Error *error);

// With band.vert as the current program.
void sheet_draw(const Sheet *sheet);
void sheet_free(Sheet *sheet);

// The two triangles of a cell, among rows of `strips` + 1 vertices.
void sheet_cell(int strips, int row, int column, uint32_t indices[6]);
