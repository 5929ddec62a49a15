/* A hash map from byte strings to indices. A zeroed map is empty. */
#ifndef SC_BASE_MAP_H
#define SC_BASE_MAP_H

#include "runtime/base/list.h"

typedef struct {
    const void *key;
    uint32_t length, hash, value;
} ScMapEntry;

typedef struct {
    ScMapEntry *entries;
    size_t count, capacity;
} ScMap;

/* SC_NONE if the key is absent. */
uint32_t sc_map_get(const ScMap *map, const void *key, size_t length);
/* A hint that the key will be looked up soon. */
void sc_map_expect(const ScMap *map, const void *key, size_t length);
/* The key's value. An absent key is first copied into the map with `value`. */
uint32_t sc_map_intern(ScArena *arena, ScMap *map, const void *key, size_t length, uint32_t value);

#endif
