// The maps of a pattern's material, and the set of them that each game engine takes.
#pragma once

#include "scenes/pattern/pattern_maps.h"

enum { MATERIAL_LAYER_COUNT = 6, MATERIAL_MOST_MAPS = 4 };

// One file: a choice among the four numbers of a kind of pixel.
typedef struct {
    const char *name;
    MapsKind kind;
    int depth;         // in a PNG
    int channels;      // a color map has one more if the pattern has alpha
    int sources[4];    // for each channel
    bool is_signed;    // from -1 to 1, which a PNG holds as 0 to 1
    unsigned inverted; // a bit for each channel
    const char *contents;
} MaterialMap;

typedef struct {
    const char *engine;
    const MaterialMap *maps[MATERIAL_MOST_MAPS];
    const char *resource; // optional: the name of a file of the engine's that puts them together
} MaterialSet;

// Those that --layer names.
extern const MaterialMap MATERIAL_LAYERS[MATERIAL_LAYER_COUNT];

const MaterialMap *material_layer_find(const char *name, Error *error);
const MaterialSet *material_set_find(const char *engine, Error *error);

// The text of Godot's ORMMaterial3D. `depth` is that of the heights, as a share of the width.
void material_write_resource(double depth, bool has_alpha, Text *text);
