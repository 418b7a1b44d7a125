// What `export` makes of a pattern as a material: one map, or a folder of them for a game engine.
#pragma once

#include "engine/renderer.h"
#include "output/land/export_request.h"
#include "output/material/material_sets.h"
#include "output/preflight.h"

// A request with nothing left open.
typedef struct {
    const char *path;
    Frame frame;
    MaterialSet set; // with no engine, its one map goes to `path`
    bool has_alpha;
} MaterialPlan;

// Whether the first layer is a pattern.
bool material_is_offered(const Params *params);

// Refuses what cannot be made, and needs no GPU.
bool material_plan(MaterialPlan *plan, const ExportRequest *request, const Params *params, Error *error);

// See preflight.h.
bool material_preflight(const MaterialPlan *plan, const InputFiles *inputs, Error *error);

// All its files appear together, or none.
bool material_write(Renderer *renderer, const Params *params, const MaterialPlan *plan,
                    const Progress *progress, Text *warnings, Error *error);
