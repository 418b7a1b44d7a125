// All that the gallery offers, in its order, and the search through it. Needs no window, and any thread may
// read one.
#pragma once

#include "engine/preset.h"

#include <sys/types.h>

typedef struct {
    dev_t device;
    ino_t inode; // zero for a file that is not there
} FileIdentity;

typedef struct {
    PresetEntry entry;
    FileIdentity file;
    Text source; // as for preset_open(): a name, or an absolute path
    Text path;   // as its Document has it, or would
    Text folded_name, folded_words;
    bool is_favorite;
} CatalogItem;

// Zero is empty.
typedef struct {
    CatalogItem *items;
    int count, capacity;
    Text tags;     // of them all
    Error problem; // why something is missing; empty when nothing is
} Catalog;

// Fills an empty one with the named presets, the user's shaders, the favorites, and `open_paths`, each of
// which is ended by a zero byte. Favorites come first, then the user's own, then the built-ins from the best.
void catalog_read(Catalog *catalog, const Text *open_paths);
void catalog_free(Catalog *catalog);

typedef enum { CATALOG_ALL, CATALOG_FAVORITES, CATALOG_USERS, CATALOG_BUILT_IN } CatalogGroup;

// Zero matches all.
typedef struct {
    CatalogGroup group;
    Text tag;
    Text words; // each must be in the name, the summary or the tags, whatever its case, width and accents
} CatalogQuery;

// Fills `matches`, which has room for every item, with their indices, and counts them. Names that match come
// before descriptions that do.
int catalog_search(const Catalog *catalog, const CatalogQuery *query, int *matches);
