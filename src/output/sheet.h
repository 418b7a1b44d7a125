// A contact sheet: several looks side by side in one picture, each with a label.
#pragma once

#include "engine/preset.h"
#include "output/media.h"

enum { SHEET_MAX_CELLS = 400, SHEET_MAX_SIDE = 8192 };

typedef struct {
    Params params;
    char label[PRESET_NAME_SIZE];
} SheetCell;

// The height at which a sheet of this width has cells of 16:9.
int sheet_usual_height(int width, int count);

// Like media_plan(), but refuses what is no 8-bit still, or has no room for the cells.
bool sheet_plan(MediaPlan *plan, const MediaRequest *request, const SheetCell *cells, int count,
                Error *error);

bool sheet_write(Renderer *renderer, const SheetCell *cells, int count, const MediaPlan *plan,
                 const Progress *progress, Error *error);
