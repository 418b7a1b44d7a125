#include "output/material/material_sets.h"

#include "base/basics.h"
#include "base/number.h"

enum { COLOR, HEIGHT, NORMALS };
enum { OCCLUSION, ROUGHNESS, METAL, ONE }; // in a pixel of MAPS_FINISH

const MaterialMap MATERIAL_LAYERS[] = {
    [COLOR] = {"color", MAPS_COLOR, 8, 3, {0, 1, 2, 3}, .contents = "base color, in sRGB"},
    [HEIGHT] = {"height", MAPS_SHAPE, 16, 1, {3}, .contents = "height, from lowest to highest"},
    [NORMALS] = {"normals", MAPS_SHAPE, 16, 3, {0, 1, 2}, .is_signed = true, .contents = "normals, green up"},
    {"roughness", MAPS_FINISH, 8, 1, {ROUGHNESS}, .contents = "roughness"},
    {"occlusion", MAPS_FINISH, 8, 1, {OCCLUSION}, .contents = "ambient occlusion"},
    {"metal", MAPS_FINISH, 8, 1, {METAL}, .contents = "metalness"},
};

static const MaterialMap NORMALS_GREEN_DOWN = {
    "normals", MAPS_SHAPE, 16, 3, {0, 1, 2}, true, .inverted = 1U << 1, .contents = "normals, green down"};
static const MaterialMap ORM = {
    "orm", MAPS_FINISH, 8, 3, {OCCLUSION, ROUGHNESS, METAL}, .contents = "occlusion, roughness, metalness"};
static const MaterialMap MASK = {"mask",
                                 MAPS_FINISH,
                                 8,
                                 4,
                                 {METAL, OCCLUSION, ONE, ROUGHNESS},
                                 .inverted = 1U << 3,
                                 .contents = "metalness, occlusion, detail mask, smoothness"};

static const MaterialSet SETS[] = {
    {"unity", .maps = {&MATERIAL_LAYERS[COLOR], &MATERIAL_LAYERS[HEIGHT], &MATERIAL_LAYERS[NORMALS], &MASK}},
    {"unreal", .maps = {&MATERIAL_LAYERS[COLOR], &MATERIAL_LAYERS[HEIGHT], &NORMALS_GREEN_DOWN, &ORM}},
    {"godot", .maps = {&MATERIAL_LAYERS[COLOR], &MATERIAL_LAYERS[HEIGHT], &MATERIAL_LAYERS[NORMALS], &ORM},
     .resource = "material.tres"},
};

// Its place among the names, or -1.
static int choose(const char *const *names, const char *typed, Error *error) {
    ParamValue choice;
    return value_parse(&(ParamRow){.type = PARAM_CHOICE, .choices = names}, span_of(typed), &choice, error)
               ? (int)choice.numbers[0]
               : -1;
}

const MaterialMap *material_layer_find(const char *name, Error *error) {
    const char *names[MATERIAL_LAYER_COUNT + 1] = {0};
    for (int i = 0; i < MATERIAL_LAYER_COUNT; i++)
        names[i] = MATERIAL_LAYERS[i].name;
    const int place = choose(names, span_is(span_of(name), "colour") ? "color" : name, error);
    return place < 0 ? NULL : &MATERIAL_LAYERS[place];
}

const MaterialSet *material_set_find(const char *engine, Error *error) {
    const char *names[COUNT_OF(SETS) + 1] = {0};
    for (int i = 0; i < COUNT_OF(SETS); i++)
        names[i] = SETS[i].engine;
    const int place = choose(names, engine, error);
    return place < 0 ? NULL : &SETS[place];
}

// Godot counts heightmap_scale in hundredths of the texture's width.
void material_write_resource(double depth, bool has_alpha, Text *text) {
    text_format(text,
                "[gd_resource type=\"ORMMaterial3D\" load_steps=5 format=3]\n\n"
                "[ext_resource type=\"Texture2D\" path=\"color.png\" id=\"1\"]\n"
                "[ext_resource type=\"Texture2D\" path=\"orm.png\" id=\"2\"]\n"
                "[ext_resource type=\"Texture2D\" path=\"normals.png\" id=\"3\"]\n"
                "[ext_resource type=\"Texture2D\" path=\"height.png\" id=\"4\"]\n\n"
                "[resource]\n"
                "transparency = %d\n"
                "albedo_texture = ExtResource(\"1\")\n"
                "orm_texture = ExtResource(\"2\")\n"
                "normal_enabled = true\n"
                "normal_texture = ExtResource(\"3\")\n"
                "ao_enabled = true\n"
                "heightmap_scale = %s\n"
                "heightmap_texture = ExtResource(\"4\")\n",
                has_alpha, number_text(round(1e5 * depth) / 1e3).digits);
}
