#include "player/panel/gallery.h"

#include "base/basics.h"

#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_SEARCH_BYTES = 200 };

static void *read_catalog(void *context) {
    Gallery *gallery = context;
    catalog_read(&gallery->next, &gallery->open_paths);
    gallery->has_read = true;
    return NULL;
}

static void wait_for_reader(Gallery *gallery) {
    if (gallery->is_reading)
        pthread_join(gallery->reader, NULL);
    gallery->is_reading = false;
}

void gallery_search(Gallery *gallery) {
    gallery->match_count = catalog_search(&gallery->catalog, &gallery->query, gallery->matches);
    gallery->cursor = -1;
    gallery->scrolls = true;
}

void gallery_open(Gallery *gallery, const PlayerState *state, GalleryMode mode) {
    gallery->mode = mode;
    gallery->query.group = CATALOG_ALL;
    text_free(&gallery->query.tag);
    text_free(&gallery->query.words);
    gallery_search(gallery);
    if (gallery->is_reading)
        return;
    text_free(&gallery->open_paths);
    for (int i = 0; i < state->presets.count; i++) {
        const char *path = state->presets.documents[i]->path;
        text_add_bytes(&gallery->open_paths, path, strlen(path) + 1);
    }
    gallery->is_reading = pthread_create(&gallery->reader, NULL, read_catalog, gallery) == 0;
    if (!gallery->is_reading)
        read_catalog(gallery);
}

void gallery_free(Gallery *gallery) {
    wait_for_reader(gallery);
    catalog_free(&gallery->catalog);
    catalog_free(&gallery->next);
    text_free(&gallery->open_paths);
    text_free(&gallery->query.tag);
    text_free(&gallery->query.words);
    free(gallery->matches);
}

bool gallery_update(Gallery *gallery, PlayerState *state) {
    if (!gallery->has_read)
        return false;
    wait_for_reader(gallery);
    gallery->has_read = false;
    catalog_free(&gallery->catalog);
    free(gallery->matches);
    gallery->catalog = gallery->next;
    gallery->next = (Catalog){0};
    gallery->matches = calloc((size_t)gallery->catalog.count + 1, sizeof *gallery->matches);
    if (!gallery->matches) {
        catalog_free(&gallery->catalog);
        error_set(&gallery->catalog.problem, "out of memory");
    }
    if (gallery->catalog.problem.message[0])
        player_state_complain(state, &gallery->catalog.problem);
    gallery_search(gallery);
    return true;
}

void gallery_pick(Gallery *gallery, PlayerState *state, int match) {
    const CatalogItem *item = &gallery->catalog.items[gallery->matches[match]];
    gallery->cursor = match;
    if (gallery->mode == GALLERY_OF_LOOKS) {
        player_state_pick(state, text_string(&item->source), text_string(&item->path));
        return;
    }
    player_state_add_layers(state, text_string(&item->source));
    gallery->mode = GALLERY_CLOSED;
}

static void type(Gallery *gallery, int code_point) {
    Text *words = &gallery->query.words;
    utf8proc_uint8_t bytes[4];
    if (words->length >= MOST_SEARCH_BYTES || (code_point == ' ' && !words->length))
        return;
    text_add_bytes(words, bytes, (size_t)utf8proc_encode_char(code_point, bytes));
    gallery_search(gallery);
}

static void erase(Gallery *gallery, bool erases_all) {
    Text *words = &gallery->query.words;
    if (!words->length)
        return;
    size_t kept = erases_all ? 0 : words->length - 1;
    while (kept && (words->data[kept] & 0xc0) == 0x80) // within a character
        kept--;
    text_splice(words, kept, words->length - kept, "");
    gallery_search(gallery);
}

// Looks play as the cursor reaches them.
static void move_cursor(Gallery *gallery, PlayerState *state, int distance) {
    if (!gallery->match_count)
        return;
    gallery->cursor =
        gallery->cursor < 0 ? 0 : min_int(max_int(gallery->cursor + distance, 0), gallery->match_count - 1);
    gallery->scrolls = true;
    if (gallery->mode == GALLERY_OF_LOOKS)
        gallery_pick(gallery, state, gallery->cursor);
}

static void enter(Gallery *gallery, PlayerState *state) {
    wait_for_reader(gallery);
    gallery_update(gallery, state);
    const bool has_played = gallery->mode == GALLERY_OF_LOOKS && gallery->cursor >= 0;
    if (!gallery->match_count)
        return;
    if (!has_played && (gallery->query.words.length || gallery->cursor >= 0))
        gallery_pick(gallery, state, max_int(gallery->cursor, 0));
    gallery->mode = GALLERY_CLOSED;
}

static bool take_key(Gallery *gallery, PlayerState *state, const Input *input) {
    switch (input->code) {
    case GLFW_KEY_ESCAPE:
        gallery->mode = gallery->query.words.length ? gallery->mode : GALLERY_CLOSED;
        erase(gallery, true);
        return true;
    case GLFW_KEY_BACKSPACE:
        erase(gallery, input->control);
        return true;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER:
        enter(gallery, state);
        return true;
    case GLFW_KEY_LEFT:
    case GLFW_KEY_RIGHT:
        move_cursor(gallery, state, input->code == GLFW_KEY_LEFT ? -1 : 1);
        return true;
    case GLFW_KEY_UP:
    case GLFW_KEY_DOWN:
        move_cursor(gallery, state, input->code == GLFW_KEY_UP ? -gallery->columns : gallery->columns);
        return true;
    default:
        return !input->control && input->code != GLFW_KEY_F12;
    }
}

bool gallery_take(Gallery *gallery, PlayerState *state, const Input *input) {
    if (gallery->mode == GALLERY_CLOSED)
        return false;
    if (input->kind == INPUT_CHARACTER)
        type(gallery, input->code);
    return input->kind == INPUT_CHARACTER ||
           (input->kind == INPUT_KEY && input->is_down && take_key(gallery, state, input));
}
