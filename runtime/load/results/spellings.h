/* Numbers each distinct run of bytes that a reader meets as a name, and folds it just once.

   A large event's table is far bigger than the processor's cache. So a look-up has two halves, and
   a reader starts those of a whole block before it finishes any. */
#ifndef SC_LOAD_RESULTS_SPELLINGS_H
#define SC_LOAD_RESULTS_SPELLINGS_H

#include "runtime/base/prefetch.h"
#include "runtime/sheet/names.h"

#include <string.h>

enum { SC_SPELLING_WORDS = 3, SC_SPELLING_BYTES = SC_SPELLING_WORDS * sizeof(uint64_t) - 1 };

/* Most names fit a slot, so that finding one, and who it means, touches a single cache line. */
typedef struct {
    /* The first bytes, then zeros, then one for the length. All are zero in a free slot. */
    uint64_t start[SC_SPELLING_WORDS];
    uint32_t spelling;
    uint32_t player; /* SC_NONE until known */
} ScSpellingSlot;

typedef struct {
    ScTypedName name;
    ScCell whole; /* only of one too long for its slot */
} ScSpelling;

typedef struct {
    ScArena *arena, *slot_arena;
    ScSpellingSlot *slots;
    unsigned shift; /* takes a hash to a slot */
    SC_LIST(ScSpelling) list;
} ScSpellings;

typedef struct {
    uint64_t start[SC_SPELLING_WORDS], hash;
    ScCell cell;
} ScSpellingSearch;

ScSpellings sc_spellings_new(ScArena *arena);

/* The hash of the bytes that do not fit a slot. */
uint64_t sc_spelling_hash_rest(ScCell cell);

static inline uint64_t sc_spelling_hash(const uint64_t *start, ScCell cell) {
    uint64_t hash = cell.length > SC_SPELLING_BYTES ? sc_spelling_hash_rest(cell) : 0;
    for (size_t i = 0; i < SC_SPELLING_WORDS; i++)
        hash = (hash ^ hash >> 32 ^ start[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return hash;
}

/* A search starts at the first of the two slots in a cache line. */
static inline ScSpellingSlot *sc_spelling_home(const ScSpellings *spellings, uint64_t hash) {
    return &spellings->slots[hash >> spellings->shift & ~(uint64_t)1];
}

/* The cell must not be empty. */
static inline void sc_spelling_start(const ScSpellings *spellings, ScCell cell,
                                     ScSpellingSearch *restrict search) {
    /* A window on this keeps any number of leading bytes, in either byte order. */
    static const uint64_t ones_then_zeros[2 * SC_SPELLING_WORDS] = {UINT64_MAX, UINT64_MAX,
                                                                    UINT64_MAX};
    static const union {
        unsigned char bytes[sizeof(uint64_t)];
        uint64_t word;
    } last_byte = {{[sizeof(uint64_t) - 1] = 1}};
    size_t kept = cell.length < SC_SPELLING_BYTES ? cell.length : SC_SPELLING_BYTES;
    for (size_t i = 0; i < SC_SPELLING_WORDS; i++) {
        uint64_t word, mask;
        memcpy(&word, cell.text + i * sizeof word, sizeof word);
        memcpy(&mask, (const char *)&ones_then_zeros[SC_SPELLING_WORDS + i] - kept, sizeof mask);
        search->start[i] = word & mask;
    }
    search->start[SC_SPELLING_WORDS - 1] |= last_byte.word * (kept + (kept < cell.length));
    search->cell = cell;
    search->hash = sc_spelling_hash(search->start, cell);
    SC_PREFETCH(sc_spelling_home(spellings, search->hash));
}

/* Finishes up to SC_BLOCK searches. Gives each one's spelling, and its player if `known` has one
   for that spelling. Both are SC_NONE where the cell is empty. */
void sc_spellings_finish(ScSpellings *spellings, const ScSpellingSearch *searches, size_t count,
                         ScIndexList known, uint32_t *found, uint32_t *players);
/* Both halves at once. SC_NONE for an empty cell. */
uint32_t sc_spelling_of(ScSpellings *spellings, ScCell cell);

#endif
