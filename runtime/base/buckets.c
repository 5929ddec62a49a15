#include "runtime/base/buckets.h"

uint32_t sc_bucket_add(ScArena *arena, ScBuckets *buckets, const void *key, size_t length,
                       uint32_t item) {
    uint32_t next = (uint32_t)buckets->lists.count,
             list = sc_map_intern(arena, &buckets->by_key, key, length, next);
    if (list == next)
        SC_PUSH(arena, buckets->lists, (ScIndexList){0});
    SC_PUSH(arena, buckets->lists.items[list], item);
    return list;
}

ScIndexList sc_bucket_of(const ScBuckets *buckets, const void *key, size_t length) {
    uint32_t list = sc_map_get(&buckets->by_key, key, length);
    return list == SC_NONE ? (ScIndexList){0} : buckets->lists.items[list];
}
