#include "player/panel/card_cache.h"

#include "base/hash.h"
#include "base/text.h"
#include "player/panel/theme.h"
#include "player/panel/ui_pass.h"

// The round ends show the picture, so they are drawn in each frame. The kept part covers their inner corners.
void card_cache_begin(CardCache *cache, const char *id, Box card) {
    cache->id = id;
    const float rounding = ui_em(CARD_ROUNDING), height = 2 * rounding + 2;
    ui_fill_behind((Box){card.x, card.y, card.width, height}, INK_PANEL, rounding);
    ui_fill_behind((Box){card.x, card.y + card.height - height, card.width, height}, INK_PANEL, rounding);
    damage_start(&cache->laid_out, box_inset(card, 0, rounding));
    ui_card_begin(id, card, CARD_HOLLOW);
}

void card_cache_image(CardCache *cache, Box box, const Texture *texture, uint64_t content) {
    ui_image(box, texture->name, ui_em(ROUNDING));
    damage_add(&cache->laid_out, box_inset(box, -1, -1), content); // its edges are rounded to pixels
}

static bool is_of_card(const CardCache *cache, int list) {
    return cache->id && ui_list_name(list) && starts_with(ui_list_name(list), cache->id);
}

static void add_triangle(void *grid, const Triangle *triangle) {
    const Point a = triangle->corners[0].place, b = triangle->corners[1].place,
                c = triangle->corners[2].place;
    const float x = fminf(fminf(a.x, b.x), c.x), y = fminf(fminf(a.y, b.y), c.y);
    const Box bounds = {x, y, fmaxf(fmaxf(a.x, b.x), c.x) - x, fmaxf(fmaxf(a.y, b.y), c.y) - y};
    damage_add(grid, bounds, bytes_hash(triangle, sizeof *triangle, 0));
}

static Rectangle rectangle_of(Box box, const Texture *target) {
    return (Rectangle){(int)box.x, target->height - (int)(box.y + box.height), (int)box.width,
                       (int)box.height};
}

static void paint(const Texture *target, Box area, int first, int end) {
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = (float)(INK_PANEL >> (24 - 8 * i) & 255) / 255;
    texture_clear_area(target, rectangle_of(area, target), color);
    ui_pass_draw(first, end, area);
}

static bool fit(CardCache *cache, const Texture *window) {
    if (cache->texture.width == window->width && cache->texture.height == window->height)
        return true;
    texture_free(&cache->texture);
    cache->painted = (DamageGrid){0};
    Error ignored; // the card is then drawn anew each time
    return texture_reserve(&cache->texture,
                           (TextureDesc){window->width, window->height, .format = FORMAT_RGBA8}, &ignored);
}

static void draw_card(CardCache *cache, const Texture *window, bool is_direct, int first, int end) {
    const Box card = cache->laid_out.card;
    if (first == end || card.width <= 0 || card.height <= 0)
        return;
    if (is_direct || !fit(cache, window)) {
        paint(window, card, first, end);
        return;
    }
    DamageGrid now = cache->laid_out;
    for (int list = first; list < end; list++)
        ui_list_visit(list, add_triangle, &now);
    const Box damage = damage_between(&cache->painted, &now);
    if (damage.width > 0)
        paint(&cache->texture, damage, first, end);
    cache->painted = now;
    texture_blit(&cache->texture, rectangle_of(card, window), window, rectangle_of(card, window));
}

void card_cache_draw(CardCache *cache, const Texture *window, bool is_direct) {
    const int count = ui_list_count();
    int first = 0;
    while (first < count && !is_of_card(cache, first))
        first++;
    int end = first;
    while (end < count && is_of_card(cache, end))
        end++;
    const Box whole = {0, 0, (float)window->width, (float)window->height};
    ui_pass_draw(0, first, whole);
    draw_card(cache, window, is_direct, first, end);
    ui_pass_draw(end, count, whole);
}
