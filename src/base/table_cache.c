#include "base/table_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t key, last_use;
    void *table; // NULL: the slot is free
    size_t size;
} Slot;

struct TableCache {
    pthread_mutex_t mutex;
    Slot slots[TABLE_CACHE_SLOTS];
    uint64_t uses;
};

TableCache *table_cache_create(void) {
    TableCache *cache = calloc(1, sizeof *cache);
    if (cache)
        pthread_mutex_init(&cache->mutex, NULL);
    return cache;
}

void table_cache_destroy(TableCache *cache) {
    if (!cache)
        return;
    for (int i = 0; i < TABLE_CACHE_SLOTS; i++)
        free(cache->slots[i].table);
    pthread_mutex_destroy(&cache->mutex);
    free(cache);
}

// The slot with this key, or else the one that has gone unused the longest.
static Slot *find_slot(TableCache *cache, uint64_t key) {
    Slot *oldest = cache->slots;
    for (Slot *slot = cache->slots; slot < cache->slots + TABLE_CACHE_SLOTS; slot++) {
        if (slot->table && slot->key == key)
            return slot;
        if (slot->last_use < oldest->last_use)
            oldest = slot;
    }
    return oldest;
}

bool table_cache_get(TableCache *cache, uint64_t key, void *table, size_t size) {
    if (!cache)
        return false;
    pthread_mutex_lock(&cache->mutex);
    Slot *slot = find_slot(cache, key);
    const bool is_found = slot->table && slot->key == key && slot->size == size;
    if (is_found) {
        memcpy(table, slot->table, size);
        slot->last_use = ++cache->uses;
    }
    pthread_mutex_unlock(&cache->mutex);
    return is_found;
}

void table_cache_put(TableCache *cache, uint64_t key, const void *table, size_t size) {
    void *copy = cache ? malloc(size) : NULL;
    if (!copy)
        return;
    memcpy(copy, table, size);
    pthread_mutex_lock(&cache->mutex);
    Slot *slot = find_slot(cache, key);
    free(slot->table);
    *slot = (Slot){key, ++cache->uses, copy, size};
    pthread_mutex_unlock(&cache->mutex);
}
