#include "player/panel/card_cache.h"

#include "player/panel/theme.h"
#include "player/panel/ui.h"

static void paint(const Texture *target, Rectangle area) {
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = (float)(INK_PANEL >> (24 - 8 * i) & 255) / 255;
    texture_clear_area(target, area, color);
    ui_draw(UI_HOLLOW_CARD);
}

static bool fit(CardCache *cache, int width, int height) {
    if (cache->texture.width == width && cache->texture.height == height)
        return true;
    texture_free(&cache->texture);
    cache->hash = 0;
    Error ignored; // the card is then drawn anew each time
    return texture_reserve(&cache->texture, (TextureDesc){width, height, .format = FORMAT_RGBA8}, &ignored);
}

void card_cache_draw(CardCache *cache, Box card, int window_width, int window_height, bool is_direct) {
    const Box opaque = box_inset(card, 0, ui_em(CARD_ROUNDING));
    const Rectangle area = {(int)opaque.x, window_height - (int)(opaque.y + opaque.height), (int)opaque.width,
                            (int)opaque.height};
    const Texture window = {0};
    if (area.width <= 0 || area.height <= 0)
        return;
    if (is_direct || !fit(cache, window_width, window_height)) {
        paint(&window, area);
        return;
    }
    const unsigned hash = ui_hollow_card_hash() | 1;
    if (hash != cache->hash)
        paint(&cache->texture, area);
    cache->hash = hash;
    texture_blit(&cache->texture, area, &window, area);
}
