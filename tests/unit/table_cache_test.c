#include "support.h"

#include "base/table_cache.h"

static int table_of(TableCache *cache, int key) {
    int table = -1;
    return table_cache_get(cache, (uint64_t)key, &table, sizeof table) ? table : -1;
}

static void a_full_cache_drops_the_table_that_has_gone_unused_the_longest(void **state) {
    (void)state;
    TableCache *cache = table_cache_create();
    for (int key = 0; key <= TABLE_CACHE_SLOTS; key++) {
        table_cache_put(cache, (uint64_t)key, &(int){100 + key}, sizeof(int));
        assert_int_equal(table_of(cache, 0), 100);
    }
    for (int key = 1; key <= TABLE_CACHE_SLOTS; key++)
        assert_int_equal(table_of(cache, key), key == 1 ? -1 : 100 + key);
    assert_false(table_cache_get(cache, 0, &(char){0}, 1));
    table_cache_destroy(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_cache_drops_the_table_that_has_gone_unused_the_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
