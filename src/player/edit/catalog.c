#include "player/edit/catalog.h"

#include "base/basics.h"
#include "base/path.h"
#include "base/typing.h"
#include "engine/preset_tags.h"
#include "params/preset_header.h"
#include "params/preset_text.h"
#include "player/edit/favorites.h"
#include "scenes/shader/shader.h"
#include "scenes/shader/user_shader_load.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

// Neighbors differ in kind and color, and the first are quick to draw. The rest follow by name.
static const char *const FEATURED[] = {
    "strands",   "cumulus",   "kaleidoscope", "chrome",   "highlands", "wormhole",  "caustics", "sorbet",
    "whirlpool", "orion",     "aurora",       "ebru",     "titanium",  "afterglow", "dahlia",   "alpine",
    "vortex",    "agate",     "tropics",      "papercut", "jovian",    "bokeh",     "desert",   "lacquer",
    "voyager",   "deco",      "filament",     "island",   "riso",      "glass",     "dusk",     "mosaic",
    "lava",      "streamers", "moonlit",      "gold",     "anemone",   "parade",    "nebula",   "fjord",
    "iris",      "etching",   "lakeside",     "neon",     "marble",    "skyway",    "opal",     "volcano"};

static void add_folded(Text *folded, const char *text) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK);
    text_add(folded, mapped ? (const char *)mapped : text);
    free(mapped);
}

static FileIdentity identity_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (FileIdentity){status.st_dev, status.st_ino}
                                                               : (FileIdentity){0};
}

static bool grow(Catalog *catalog) {
    const int capacity = 2 * catalog->capacity + 128;
    CatalogItem *items = realloc(catalog->items, (size_t)capacity * sizeof *items);
    if (!items)
        return FAIL_MEMORY(&catalog->problem);
    catalog->items = items;
    catalog->capacity = capacity;
    return true;
}

static CatalogItem *add(Catalog *catalog, const PresetEntry *entry, const char *source, const char *path) {
    if (catalog->count == catalog->capacity && !grow(catalog))
        return NULL;
    CatalogItem *item = &catalog->items[catalog->count++];
    *item = (CatalogItem){*entry, .file = identity_of(path)};
    item->entry.tags = (Text){0};
    text_add(&item->entry.tags, text_string(&entry->tags));
    if (is_shader_name(source) && source[0] == '/')
        tags_add(&item->entry.tags, span_of("shader"));
    text_add(&item->source, source);
    text_add(&item->path, path);
    add_folded(&item->folded_name, entry->name);
    const char *const words[] = {entry->name, entry->summary, text_string(&item->entry.tags)};
    for (int i = 0; i < COUNT_OF(words); i++) {
        add_folded(&item->folded_words, words[i]);
        text_add(&item->folded_words, " ");
    }
    return item;
}

static void add_named(Catalog *catalog) {
    PresetList list = {0};
    if (preset_list(&list, &catalog->problem))
        catalog->problem = (Error){""};
    for (int i = 0; i < list.count; i++) {
        char path[PATH_MAX];
        const PresetEntry *entry = &list.entries[i];
        add(catalog, entry, entry->name, preset_user_path(path, entry->name, &(Error){0}) ? path : "");
    }
    preset_list_free(&list);
}

// The item of this file, which is added unless it has one under any spelling. NULL for what is no plain file.
static CatalogItem *add_file(Catalog *catalog, const char *path) {
    const FileIdentity identity = identity_of(path);
    char absolute[PATH_MAX], source[PATH_MAX];
    if (!identity.inode || !path_absolute(absolute, path, "", &(Error){0}))
        return NULL;
    for (int i = 0; i < catalog->count; i++)
        if (catalog->items[i].file.inode == identity.inode &&
            catalog->items[i].file.device == identity.device)
            return &catalog->items[i];
    path_normalize(source, absolute);
    PresetEntry entry = {.is_users = true};
    const char *name = path_name(path), *dot = strrchr(name, '.');
    snprintf(entry.name, sizeof entry.name, "%.*s", dot && dot > name ? (int)(dot - name) : INT_MAX, name);
    Text text = {0};
    if (!preset_is_foreign(path) && typing_read_file(path, PRESET_LIMIT_MIB, &text, &(Error){0})) {
        const Span summary = preset_header_read(span_of(text_string(&text)), &entry.tags).summary;
        snprintf(entry.summary, sizeof entry.summary, "%.*s", (int)span_length(summary), summary.start);
    }
    CatalogItem *item =
        add(catalog, &entry, identity_of(source).inode == identity.inode ? source : absolute, path);
    text_free(&text);
    text_free(&entry.tags);
    return item;
}

static void add_shaders(Catalog *catalog, const char *users_folder) {
    char folder[PATH_MAX], path[PATH_MAX];
    Error ignored;
    DIR *directory =
        path_in_user_folder(folder, USER_CONFIG, users_folder, &ignored) ? opendir(folder) : NULL;
    if (!directory)
        return;
    for (const struct dirent *file; (file = readdir(directory));)
        if (file->d_name[0] != '.' && path_format(path, &ignored, "%s/%s", folder, file->d_name) &&
            is_playlist_shader(path))
            add_file(catalog, path);
    closedir(directory);
}

static void add_open(Catalog *catalog, const Text *paths) {
    for (size_t place = 0; place < paths->length; place += strlen(paths->data + place) + 1) {
        CatalogItem *item = add_file(catalog, paths->data + place);
        if (item)
            text_splice(&item->path, 0, item->path.length, paths->data + place);
    }
}

static void add_favorites(Catalog *catalog) {
    Text keys = {0};
    Error error;
    if (!favorites_read(&keys, &error))
        catalog->problem = error;
    for (size_t place = 0; place < keys.length; place += strlen(keys.data + place) + 1) {
        const char *key = keys.data + place;
        CatalogItem *item = key[0] == '/' ? add_file(catalog, key) : NULL;
        for (int i = 0; !item && i < catalog->count; i++)
            item = strcmp(text_string(&catalog->items[i].source), key) == 0 ? &catalog->items[i] : NULL;
        if (item)
            item->is_favorite = true;
    }
    text_free(&keys);
}

static int rank_of(const CatalogItem *item) {
    int rank = item->entry.is_users ? -1 : 0;
    while (rank >= 0 && rank < COUNT_OF(FEATURED) && strcmp(FEATURED[rank], item->entry.name) != 0)
        rank++;
    return rank;
}

static int compare_items(const void *a, const void *b) {
    const CatalogItem *first = a, *second = b;
    int order = second->is_favorite - first->is_favorite;
    order = order ? order : rank_of(first) - rank_of(second);
    order = order ? order : strcmp(text_string(&first->folded_name), text_string(&second->folded_name));
    return order ? order : strcmp(text_string(&first->source), text_string(&second->source));
}

static void gather_tags(Catalog *catalog) {
    const PresetList borrowed = {calloc((size_t)catalog->count + 1, sizeof(PresetEntry)), catalog->count};
    for (int i = 0; borrowed.entries && i < catalog->count; i++)
        borrowed.entries[i].tags = catalog->items[i].entry.tags;
    if (borrowed.entries || FAIL_MEMORY(&catalog->problem))
        preset_tags_gather(&borrowed, &catalog->tags, &catalog->problem);
    free(borrowed.entries);
}

void catalog_read(Catalog *catalog, const Text *open_paths) {
    add_named(catalog);
    add_shaders(catalog, "presets");
    add_shaders(catalog, "shaders");
    add_open(catalog, open_paths);
    add_favorites(catalog);
    if (!catalog->items)
        return;
    qsort(catalog->items, (size_t)catalog->count, sizeof *catalog->items, compare_items);
    gather_tags(catalog);
}

void catalog_free(Catalog *catalog) {
    for (int i = 0; i < catalog->count; i++) {
        CatalogItem *item = &catalog->items[i];
        text_free(&item->entry.tags);
        text_free(&item->source);
        text_free(&item->path);
        text_free(&item->folded_name);
        text_free(&item->folded_words);
    }
    free(catalog->items);
    text_free(&catalog->tags);
    *catalog = (Catalog){0};
}

// Searching

typedef enum { MATCH_NAME, MATCH_PART_OF_NAME, MATCH_WORDS, MATCH_NONE } Match;

static bool has_words(const Text *text, const char *words) {
    for (Span rest = span_of(words); span_length(rest);) {
        const Span word = tags_take(&rest);
        if (!memmem(text_string(text), text->length, word.start, span_length(word)))
            return false;
    }
    return true;
}

static Match match_of(const CatalogItem *item, const CatalogQuery *query, const char *words) {
    const bool is_in[] = {[CATALOG_ALL] = true,
                          [CATALOG_FAVORITES] = item->is_favorite,
                          [CATALOG_USERS] = item->entry.is_users,
                          [CATALOG_BUILT_IN] = !item->entry.is_users};
    if (!is_in[query->group] || !has_words(&item->folded_words, words) ||
        (query->tag.length && !tags_have(&item->entry.tags, span_of(query->tag.data))))
        return MATCH_NONE;
    if (span_is(span_trim(span_of(words)), text_string(&item->folded_name)))
        return MATCH_NAME;
    return has_words(&item->folded_name, words) ? MATCH_PART_OF_NAME : MATCH_WORDS;
}

int catalog_search(const Catalog *catalog, const CatalogQuery *query, int *matches) {
    Text words = {0};
    add_folded(&words, text_string(&query->words));
    int count = 0;
    for (Match wanted = MATCH_NAME; wanted < MATCH_NONE; wanted++)
        for (int i = 0; i < catalog->count; i++)
            if (match_of(&catalog->items[i], query, text_string(&words)) == wanted)
                matches[count++] = i;
    text_free(&words);
    return count;
}
