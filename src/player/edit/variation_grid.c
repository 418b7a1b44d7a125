#include "player/edit/variation_grid.h"

#include "base/basics.h"
#include "engine/clock.h"
#include "params/layers.h"

void variation_grid_clear(VariationGrid *grid) {
    for (int i = 0; i < GRID_TILES; i++) {
        params_free(&grid->tiles[i].look);
        params_free(&grid->tiles[i].preview);
    }
    grid->count = grid->taken = 0;
}

// As document_merge() would leave it: rates are steered, so the tile shows the moment that a click gives.
static bool make_preview(VariationTile *tile, const Document *document, Error *error) {
    bool ok = params_copy(&tile->preview, &document->live, error);
    for (int i = 0; ok && i < tile->preview.count; i++) {
        const ParamValue *value = &tile->look.items[i].value;
        ok = value_equal(value, &document->chosen.items[i].value) ||
             clock_steer(&tile->preview, i, value, document->seconds, error);
    }
    return ok;
}

static double speed_against(const Params *look, const Params *start) {
    for (int layer = 0; layer < params_layer_count(start); layer++) {
        const int index = params_index_at(start, KEY(time, speed), layer);
        if (layer_is_shown(start, layer) && start->items[index].value.numbers[0] != 0)
            return look->items[index].value.numbers[0] / start->items[index].value.numbers[0];
    }
    return 1;
}

// A variation that the limits refuse, or that changes nothing, gets no tile.
static bool make_tiles(VariationGrid *grid, const Document *document, Error *error) {
    Random random = grid->random;
    variation_grid_clear(grid);
    grid->document = document;
    grid->seconds = document->seconds;
    bool ok = true;
    for (int turn = 0; ok && grid->count < GRID_TILES && turn < 2 * GRID_TILES; turn++) {
        VariationTile *tile = &grid->tiles[grid->count];
        Error refusal;
        ok = params_copy(&tile->look, &document->chosen, error) &&
             (turn == 0 || vary(&tile->look, &grid->settings, grid->first_turn + turn, &random, error));
        if (!ok || (turn > 0 && (params_equal(&tile->look, &document->chosen) ||
                                 !preset_check_params(&tile->look, &(int){0}, NULL, &refusal))))
            continue;
        ok = make_preview(tile, document, error);
        tile->speed = speed_against(&tile->look, &document->chosen);
        tile->id = grid->last_id = text_hash("variation", grid->last_id);
        grid->count++;
    }
    if (!ok)
        variation_grid_clear(grid);
    return ok;
}

bool variation_grid_fill(VariationGrid *grid, const Document *document, Random *random, Error *error) {
    grid->first_turn = random_below(random, 1 << 16);
    for (int i = 0; i < COUNT_OF(grid->random.state); i++)
        grid->random.state[i] = (unsigned short)random_below(random, 1 << 16);
    return make_tiles(grid, document, error);
}

bool variation_grid_follow(VariationGrid *grid, const Document *document, Error *error) {
    for (int i = 0; grid->document == document && i < grid->count; i++) {
        const int tile = (grid->taken + i) % grid->count;
        if (params_equal(&grid->tiles[tile].look, &document->chosen)) {
            grid->taken = tile;
            return true;
        }
    }
    return make_tiles(grid, document, error);
}

// Only what differs between the two tiles is set, so an edit that the grid has not yet followed stays.
bool variation_grid_take(VariationGrid *grid, Document *document, int tile, Error *error) {
    if (!document_merge(document, &grid->tiles[grid->taken].look, &grid->tiles[tile].look, error))
        return false;
    grid->taken = tile;
    return true;
}
