#include "runtime/base/map.h"

#include "runtime/base/hash.h"
#include "runtime/base/prefetch.h"

#include <string.h>

static ScMapEntry *find(const ScMap *map, const void *key, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        ScMapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->length == length &&
                            memcmp(entry->key, key, length) == 0))
            return entry;
    }
}

static void enlarge(ScArena *arena, ScMap *map) {
    ScMap larger = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 16};
    larger.entries = SC_NEW_ARRAY(arena, ScMapEntry, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        const ScMapEntry *entry = &map->entries[i];
        if (entry->key)
            *find(&larger, entry->key, entry->length, entry->hash) = *entry;
    }
    *map = larger;
}

uint32_t sc_map_get(const ScMap *map, const void *key, size_t length) {
    if (map->count == 0)
        return SC_NONE;
    const ScMapEntry *entry = find(map, key, length, (uint32_t)sc_hash(0, key, length));
    return entry->key ? entry->value : SC_NONE;
}

void sc_map_expect(const ScMap *map, const void *key, size_t length) {
    if (map->count > 0)
        SC_PREFETCH(&map->entries[(uint32_t)sc_hash(0, key, length) & (map->capacity - 1)]);
}

uint32_t sc_map_intern(ScArena *arena, ScMap *map, const void *key, size_t length, uint32_t value) {
    if (map->count * 2 >= map->capacity)
        enlarge(arena, map);
    uint32_t hash = (uint32_t)sc_hash(0, key, length);
    ScMapEntry *entry = find(map, key, length, hash);
    if (!entry->key) {
        *entry = (ScMapEntry){sc_copy(arena, key, length, 1), (uint32_t)length, hash, value};
        map->count++;
    }
    return entry->value;
}
