#include "player/panel/card_cache.h"

#include "base/hash.h"
#include "base/text.h"
#include "player/panel/theme.h"
#include "player/panel/ui_pass.h"

// The round ends show the picture, so they are drawn in each frame. The kept part covers their inner corners.
void card_cache_begin(CardCache *cache, const char *id, Box card) {
    cache->id = id;
    cache->card = card;
    const float rounding = ui_em(CARD_ROUNDING), height = 2 * rounding + 2;
    ui_fill_behind((Box){card.x, card.y, card.width, height}, INK_PANEL, rounding);
    ui_fill_behind((Box){card.x, card.y + card.height - height, card.width, height}, INK_PANEL, rounding);
    ui_card_begin(id, card, CARD_HOLLOW);
}

void card_cache_forget(CardCache *cache) {
    cache->hash = 0;
}

static bool is_of_card(const CardCache *cache, int list) {
    return cache->id && ui_list(list).name && starts_with(ui_list(list).name, cache->id);
}

static uint64_t hash_lists(int first, int end) {
    uint64_t hash = 0;
    for (int i = first; i < end; i++) {
        const DrawList list = ui_list(i);
        hash =
            bytes_hash(list.commands, list.command_bytes, bytes_hash(list.vertices, list.vertex_bytes, hash));
    }
    return hash | 1;
}

static void paint(const Texture *target, Rectangle area, int first, int end) {
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = (float)(INK_PANEL >> (24 - 8 * i) & 255) / 255;
    texture_clear_area(target, area, color);
    ui_pass_draw(first, end);
}

static bool fit(CardCache *cache, int width, int height) {
    if (cache->texture.width == width && cache->texture.height == height)
        return true;
    texture_free(&cache->texture);
    cache->hash = 0;
    Error ignored; // the card is then drawn anew each time
    return texture_reserve(&cache->texture, (TextureDesc){width, height, .format = FORMAT_RGBA8}, &ignored);
}

void card_cache_draw(CardCache *cache, int window_width, int window_height, bool is_direct) {
    const int count = ui_list_count();
    int first = 0;
    while (first < count && !is_of_card(cache, first))
        first++;
    int end = first;
    while (end < count && is_of_card(cache, end))
        end++;
    const Box opaque = box_inset(cache->card, 0, ui_em(CARD_ROUNDING));
    const Rectangle area = {(int)opaque.x, window_height - (int)(opaque.y + opaque.height), (int)opaque.width,
                            (int)opaque.height};
    if (first == end || area.width <= 0 || area.height <= 0) {
        ui_pass_draw(0, count);
        return;
    }
    const Texture window = {0};
    ui_pass_draw(0, first);
    if (is_direct || !fit(cache, window_width, window_height)) {
        paint(&window, area, first, end);
    } else {
        const uint64_t hash = hash_lists(first, end);
        if (hash != cache->hash)
            paint(&cache->texture, area, first, end);
        cache->hash = hash;
        texture_blit(&cache->texture, area, &window, area);
    }
    ui_pass_draw(end, count);
}
