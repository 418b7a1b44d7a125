#include "player/panel/thumbnails.h"

#include "base/hash.h"
#include "platform/system.h"
#include "player/panel/theme.h"
#include "player/panel/ui_text.h"

#include <stdlib.h>

enum { MOST_UPLOADS = 8 }; // in a frame

static Thumbnail *find(Thumbnails *thumbnails, uint64_t id) {
    for (int i = 0; i < MOST_THUMBNAILS; i++)
        if (thumbnails->items[i].id == id)
            return &thumbnails->items[i];
    return NULL;
}

// In place of the one that has gone unseen the longest, unless all are in view.
static Thumbnail *add(Thumbnails *thumbnails, uint64_t id) {
    Thumbnail *oldest = thumbnails->items;
    for (int i = 1; i < MOST_THUMBNAILS; i++)
        if (thumbnails->items[i].last_pass < oldest->last_pass)
            oldest = &thumbnails->items[i];
    if (oldest->id && oldest->last_pass >= thumbnails->passes)
        return NULL;
    text_free(&oldest->problem);
    *oldest = (Thumbnail){id, .texture = oldest->texture};
    return oldest;
}

const char *thumbnails_draw(Thumbnails *thumbnails, CardCache *card, Box box,
                            const ThumbnailRequest *request) {
    if (!thumbnails->maker)
        thumbnails->maker = thumbnail_maker_create(OWN_PROGRAM_PATH);
    Thumbnail *thumbnail = find(thumbnails, request->id);
    thumbnail = thumbnail ? thumbnail : add(thumbnails, request->id);
    const bool has_failed = thumbnail && thumbnail->problem.length;
    ui_fill(box, has_failed ? INK_ERROR_WASH : INK_FIELD, ui_em(ROUNDING));
    if (!thumbnail || !thumbnails->maker)
        return NULL;
    thumbnail->last_pass = thumbnails->passes + 1;
    if (!thumbnail->is_current)
        thumbnail_maker_ask(thumbnails->maker, request);
    if (has_failed)
        ui_text(box, "Broken", (TextStyle){INK_ERROR, FONT_BOLD, 0.5f});
    else if (thumbnail->has_picture)
        card_cache_image(card, box, &thumbnail->texture, thumbnail->content);
    else
        ui_text(box, "…", (TextStyle){INK_DISABLED, FONT_TITLE, 0.5f});
    return has_failed ? text_string(&thumbnail->problem) : NULL;
}

void thumbnails_end_pass(Thumbnails *thumbnails) {
    if (thumbnails->maker)
        thumbnail_maker_end_round(thumbnails->maker);
    thumbnails->passes++;
}

void thumbnails_refresh(Thumbnails *thumbnails) {
    for (int i = 0; i < MOST_THUMBNAILS; i++)
        thumbnails->items[i].is_current = false;
}

static bool upload(Thumbnail *thumbnail, const Pixels *pixels, Error *error) {
    Texture *texture = &thumbnail->texture;
    const size_t stride = 4 * (size_t)pixels->width;
    Text upward = {0};
    for (int row = pixels->height; row-- > 0;)
        text_add_bytes(&upward, pixels->rgba + (size_t)row * stride, stride);
    const TextureDesc desc = {pixels->width, pixels->height, FORMAT_RGBA8, .filter = FILTER_LINEAR};
    const bool ok = text_ok(&upward, error) && texture_reserve(texture, desc, error);
    if (ok)
        texture_write(texture, texture_whole(texture), upward.data);
    thumbnail->content = bytes_hash(upward.data, upward.length, 0);
    text_free(&upward);
    return ok;
}

bool thumbnails_update(Thumbnails *thumbnails) {
    ThumbnailResult result;
    int taken = 0;
    for (; thumbnails->maker && taken < MOST_UPLOADS && thumbnail_maker_take(thumbnails->maker, &result);
         taken++) {
        Thumbnail *thumbnail = find(thumbnails, result.id);
        if (thumbnail) {
            text_free(&thumbnail->problem);
            thumbnail->is_current = true;
            thumbnail->has_picture = result.pixels.rgba && upload(thumbnail, &result.pixels, &result.problem);
            if (!thumbnail->has_picture)
                text_add(&thumbnail->problem, result.problem.message);
        }
        free(result.pixels.rgba);
    }
    return taken > 0;
}

void thumbnails_free(Thumbnails *thumbnails) {
    if (!thumbnails->maker)
        return;
    thumbnail_maker_destroy(thumbnails->maker);
    for (int i = 0; i < MOST_THUMBNAILS; i++) {
        texture_free(&thumbnails->items[i].texture);
        text_free(&thumbnails->items[i].problem);
    }
    *thumbnails = (Thumbnails){0};
}
