// The latest few tables that were slow to work out, for threads to share.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TABLE_CACHE_SLOTS = 16 };

typedef struct TableCache TableCache;

// NULL without memory. The other functions take that for a cache that keeps nothing.
TableCache *table_cache_create(void);
void table_cache_destroy(TableCache *cache);

// Copies out the table of this key and size, if there is one.
bool table_cache_get(TableCache *cache, uint64_t key, void *table, size_t size);

// Keeps a copy, in place of the one that has gone unused the longest.
void table_cache_put(TableCache *cache, uint64_t key, const void *table, size_t size);
