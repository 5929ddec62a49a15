/* Lists of indices, each found by a key. A zeroed one has none. */
#ifndef SC_BASE_BUCKETS_H
#define SC_BASE_BUCKETS_H

#include "runtime/base/map.h"

typedef struct {
    ScMap by_key;
    SC_LIST(ScIndexList) lists; /* in the order that their keys were first met */
} ScBuckets;

/* Adds an item to the key's list, and returns which list that is. */
uint32_t sc_bucket_add(ScArena *arena, ScBuckets *buckets, const void *key, size_t length,
                       uint32_t item);
/* Empty if the key is absent. */
ScIndexList sc_bucket_of(const ScBuckets *buckets, const void *key, size_t length);

#endif
