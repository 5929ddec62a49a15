#include "runtime/load/results/spellings.h"

#include "runtime/base/hash.h"

#include <assert.h>
#include <string.h>

enum { START = SC_SPELLING_BYTES, FIRST_BITS = 6 };
enum { CACHE_LINE = 64 };
_Static_assert((int)START <= (int)SC_CELL_PADDING, "a cell's first words are read whole");

static size_t slot_count(const ScSpellings *spellings) {
    return (size_t)1 << (64 - spellings->shift);
}

static void make_slots(ScSpellings *spellings) {
    spellings->slot_arena = sc_arena_child(spellings->arena);
    size_t bytes = slot_count(spellings) * sizeof(ScSpellingSlot);
    char *room = sc_grow(spellings->slot_arena, NULL, 0, bytes + CACHE_LINE, 1);
    room += CACHE_LINE - (uintptr_t)room % CACHE_LINE;
    spellings->slots = memset(room, 0, bytes);
}

ScSpellings sc_spellings_new(ScArena *arena) {
    ScSpellings spellings = {.arena = arena, .shift = 64 - FIRST_BITS};
    make_slots(&spellings);
    return spellings;
}

uint64_t sc_spelling_hash_rest(ScCell cell) {
    return sc_hash(0, cell.text + START, cell.length - START);
}

static ScSpellingSlot *next_slot(const ScSpellings *spellings, const ScSpellingSlot *slot) {
    return &spellings->slots[(size_t)(slot + 1 - spellings->slots) & (slot_count(spellings) - 1)];
}

static void insert(ScSpellings *spellings, const ScSpellingSlot *entry) {
    ScCell cell = {entry->length > START ? spellings->list.items[entry->spelling].bytes : "",
                   entry->length};
    ScSpellingSlot *slot = sc_spelling_home(spellings, sc_spelling_hash(entry->start, cell));
    while (slot->length > 0)
        slot = next_slot(spellings, slot);
    *slot = *entry;
}

static void enlarge(ScSpellings *spellings) {
    ScSpellings old = *spellings;
    spellings->shift--;
    make_slots(spellings);
    for (const ScSpellingSlot *slot = old.slots; slot < old.slots + slot_count(&old); slot++)
        if (slot->length > 0)
            insert(spellings, slot);
    sc_arena_free(old.slot_arena);
}

static uint32_t add(ScSpellings *spellings, const ScSpellingSearch *search) {
    if (2 * spellings->list.count >= slot_count(spellings))
        enlarge(spellings);
    ScCell cell = search->cell;
    assert(cell.length > 0);
    ScSpellingSlot entry = {.length = (uint32_t)cell.length,
                            .spelling = (uint32_t)spellings->list.count};
    memcpy(entry.start, search->start, START);
    ScSpelling spelling = {.name = sc_name_of(spellings->arena, cell)};
    if (cell.length > START)
        spelling.bytes = sc_copy(spellings->arena, cell.text, cell.length, 1);
    SC_PUSH(spellings->arena, spellings->list, spelling);
    insert(spellings, &entry);
    return entry.spelling;
}

static bool starts_alike(const ScSpellingSlot *slot, const ScSpellingSearch *search) {
    uint64_t difference = slot->length ^ search->cell.length;
    for (size_t i = 0; i < SC_SPELLING_WORDS; i++)
        difference |= slot->start[i] ^ search->start[i];
    return difference == 0;
}

SC_SELDOM static uint32_t probe(ScSpellings *spellings, const ScSpellingSearch *search) {
    ScCell cell = search->cell;
    const ScSpellingSlot *slot = sc_spelling_home(spellings, search->hash);
    for (; slot->length > 0; slot = next_slot(spellings, slot))
        if (starts_alike(slot, search) &&
            (cell.length <= START ||
             memcmp(spellings->list.items[slot->spelling].bytes, cell.text, cell.length) == 0))
            return slot->spelling;
    return add(spellings, search);
}

/* Most names are in one of the first two slots, and choosing between them takes no branch. */
static inline uint32_t finish(ScSpellings *spellings, const ScSpellingSearch *search) {
    const ScSpellingSlot *slot = sc_spelling_home(spellings, search->hash);
    bool first = starts_alike(slot, search), second = starts_alike(slot + 1, search);
    bool is_at_home = (first | second) & (search->cell.length <= START);
    return is_at_home ? slot[second].spelling : probe(spellings, search);
}

void sc_spellings_finish(ScSpellings *spellings, const ScSpellingSearch *searches, size_t count, uint32_t *found) {
    for (size_t i = 0; i < count; i++)
        found[i] = searches[i].cell.length > 0 ? finish(spellings, &searches[i]) : SC_NONE;
}

uint32_t sc_spelling_of(ScSpellings *spellings, ScCell cell) {
    if (cell.length == 0)
        return SC_NONE;
    ScSpellingSearch search;
    sc_spelling_start(spellings, cell, &search);
    return finish(spellings, &search);
}
