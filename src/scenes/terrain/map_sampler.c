#include "scenes/terrain/map_sampler.h"

#include "base/basics.h"
#include "scenes/color.h"
#include "scenes/terrain/rivers.h"
#include "scenes/terrain/terrain_parts.h"

#include <string.h>

enum { PIECE_WIDTH = 8192, PIECE_SAMPLES = 1 << 20 };

const char *layer_name(Layer layer) {
    static const char *const NAMES[LAYER_COUNT] = {"height",  "ceiling", "slope",   "water",   "palm",
                                                   "camphor", "pine",    "flow",    "wetness", "sediment",
                                                   "lakes",   "snow",    "normals", "color",   "splat"};
    return NAMES[layer];
}

int layer_stride(Layer layer) {
    return layer >= LAYER_NORMALS ? 4 : 1;
}

static bool draw_derived(MapSampler *sampler, Layer layer, bool of_ceiling, Rectangle piece, Error *error) {
    const Land *land = &sampler->land;
    const Grid *grid = &sampler->grid;
    const Rectangle bordered = {piece.x - 1, piece.y - 1, piece.width + 2, piece.height + 2};
    if (!texture_reserve(
            &sampler->heights,
            (TextureDesc){sampler->values.width + 2, sampler->values.height + 2, .format = FORMAT_R32F},
            error) ||
        !land_draw_heights(sampler->runner, land, grid, bordered, of_ceiling, &sampler->heights, error) ||
        ((layer == LAYER_SPLAT || layer == LAYER_SNOW) &&
         !ground_update(&sampler->material.ground, sampler->runner, land, error)) ||
        (layer == LAYER_COLOR &&
         !material_update(&sampler->material, sampler->runner, land, &sampler->scene_frame, error)))
        return false;
    Land drained = *land; // a land without erosion drains too
    if (layer_is_drainage(layer))
        land_want_drainage(&drained);
    if (!land_solve(sampler->runner, &drained, error))
        return false;
    Text defines = {0};
    terrain_define(land->params, &defines);
    if (layer_is_drainage(layer))
        text_add(&defines, "#undef HAS_DRAINAGE\n#define HAS_DRAINAGE 1\n");
    text_add(&defines, "#define LAYER_");
    for (const char *letter = layer_name(layer); *letter; letter++)
        text_format(&defines, "%c", *letter - 'a' + 'A');
    text_add(&defines, "\n");
    if (!pass_use(sampler->runner,
                  (Pass){"shaders/terrain/common.glsl", land->params, .vertex = "shaders/view/sky.vert",
                         .fragment = layer_is_drainage(layer) ? "shaders/terrain/drainage_layers.frag"
                                                              : "shaders/terrain/layers.frag"},
                  &defines, error))
        return false;
    Program *program = sampler->runner->program;
    material_upload(program, &sampler->material, land);
    color_upload_grade(program, land->params);
    program_set(program, UNIFORM(side), NUMBERS(of_ceiling ? -1 : 1));
    program_set(program, UNIFORM(map_spacing), 2, grid->spacing);
    program_set(program, UNIFORM(map_corner),
                NUMBERS(piece.x - (grid->size[0] - 1) / 2.0, piece.y - (grid->size[1] - 1) / 2.0));
    program_set_texture(program, UNIFORM(u_heights), &sampler->heights);
    land_bind_drainage(sampler->runner, &drained);
    return rivers_bind(sampler->runner, land, error) &&
           pass_run(sampler->runner, piece, 1, &sampler->values, error);
}

static bool draw(MapSampler *sampler, Layer layer, bool of_ceiling, Rectangle piece, Error *error) {
    if (layer <= LAYER_CEILING)
        return land_draw_heights(sampler->runner, &sampler->land, &sampler->grid, piece,
                                 of_ceiling || layer == LAYER_CEILING, &sampler->values, error);
    if (layer >= LAYER_PALM && layer <= LAYER_PINE)
        return forest_draw_mask(sampler->runner, &sampler->land, &sampler->grid,
                                (Species)(layer - LAYER_PALM), piece, &sampler->values, error);
    return draw_derived(sampler, layer, of_ceiling, piece, error);
}

// Makes room for the pieces that an area is cut into, and gives the first.
static bool cut(MapSampler *sampler, Layer layer, Rectangle area, Rectangle *piece, Error *error) {
    const int most =
        min_int(PIECE_WIDTH, gpu_capabilities()->max_texture_size - 2); // the heights have a border
    const int width = divide_up(area.width, divide_up(area.width, most));
    const int height = min_int(min_int(area.height, most), PIECE_SAMPLES / width);
    *piece = (Rectangle){area.x, area.y, width, height};
    return texture_reserve(
        &sampler->values,
        (TextureDesc){width, height, .format = layer_stride(layer) == 1 ? FORMAT_R32F : FORMAT_RGBA32F},
        error);
}

// After the last piece, one with no height.
static Rectangle piece_after(Rectangle piece, Rectangle first, Rectangle area) {
    const bool ends_row = piece.x + piece.width == area.x + area.width;
    const int x = ends_row ? area.x : piece.x + piece.width, y = piece.y + (ends_row ? piece.height : 0);
    return (Rectangle){x, y, min_int(first.width, area.x + area.width - x),
                       min_int(first.height, area.y + area.height - y)};
}

static PieceAhead *find_ahead(MapSampler *sampler, Layer layer, bool of_ceiling, Rectangle piece) {
    for (PieceAhead *ahead = sampler->ahead; ahead < sampler->ahead + MOST_PIECES_AHEAD; ahead++)
        if (ahead->layer == layer && ahead->of_ceiling == of_ceiling &&
            memcmp(&ahead->piece, &piece, sizeof piece) == 0)
            return ahead;
    return NULL;
}

bool map_sampler_read(MapSampler *sampler, Layer layer, bool of_ceiling, Rectangle area, float *values,
                      Error *error) {
    Rectangle first;
    bool ok = cut(sampler, layer, area, &first, error);
    for (Rectangle piece = first; ok && piece.height; piece = piece_after(piece, first, area)) {
        float *corner =
            values + layer_stride(layer) * ((ptrdiff_t)(piece.y - area.y) * area.width + piece.x - area.x);
        PieceAhead *ahead = find_ahead(sampler, layer, of_ceiling, piece);
        if (ahead) {
            ok = readback_end(&ahead->readback, area.width, corner, error);
            ahead->piece = (Rectangle){0};
        } else {
            ok = draw(sampler, layer, of_ceiling, piece, error) &&
                 texture_read(&sampler->values, (Rectangle){0, 0, piece.width, piece.height}, area.width,
                              corner, error);
        }
    }
    return ok;
}

// Pieces that find no free place are drawn when they are read.
static bool draw_ahead(MapSampler *sampler, Layer layer, bool of_ceiling, Rectangle area, Error *error) {
    Rectangle first;
    bool ok = cut(sampler, layer, area, &first, error);
    Rectangle piece = first;
    for (int i = 0; ok && piece.height && i < MOST_PIECES_AHEAD; i++) {
        PieceAhead *ahead = &sampler->ahead[i];
        if (ahead->piece.width)
            continue;
        *ahead = (PieceAhead){layer, of_ceiling, piece, ahead->readback};
        ok = draw(sampler, layer, of_ceiling, piece, error) &&
             readback_begin(&ahead->readback, &sampler->values, (Rectangle){0, 0, piece.width, piece.height},
                            error);
        piece = piece_after(piece, first, area);
    }
    return ok;
}

// A software renderer has nothing to overlap, and would pay for one more copy.
bool map_sampler_read_strip(MapSampler *sampler, Layer layer, bool of_ceiling, MapStrip strip, float *values,
                            Error *error) {
    const Rectangle area = strip.strip, whole = strip.whole;
    const int y = area.y + strip.step * area.height, first = max_int(y, whole.y);
    const Rectangle next = {area.x, first, area.width,
                            min_int(y + area.height, whole.y + whole.height) - first};
    return map_sampler_read(sampler, layer, of_ceiling, area, values, error) &&
           (next.height <= 0 || gpu_capabilities()->is_software ||
            draw_ahead(sampler, layer, of_ceiling, next, error));
}

void map_sampler_free(MapSampler *sampler) {
    for (int i = 0; i < MOST_PIECES_AHEAD; i++)
        readback_free(&sampler->ahead[i].readback);
    material_free(&sampler->material);
    texture_free(&sampler->heights);
    texture_free(&sampler->values);
}
