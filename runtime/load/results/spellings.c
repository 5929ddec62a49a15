#include "runtime/load/results/spellings.h"

#include "runtime/base/hash.h"
#include "runtime/sheet/cell.h"
#include "runtime/vm/machine.h"

#include <assert.h>
#include <string.h>

enum { START = SC_SPELLING_BYTES, FIRST_BITS = 6 };
enum { CACHE_LINE = 64 };
_Static_assert((int)START < (int)SC_CELL_PADDING, "a cell's first words are read whole");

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

static bool is_taken(const ScSpellingSlot *slot) {
    return slot->start[SC_SPELLING_WORDS - 1] != 0;
}

static ScSpellingSlot *insert(ScSpellings *spellings, const ScSpellingSlot *entry, uint64_t hash) {
    ScSpellingSlot *slot = sc_spelling_home(spellings, hash);
    while (is_taken(slot))
        slot = next_slot(spellings, slot);
    *slot = *entry;
    return slot;
}

static uint64_t hash_of(const ScSpellings *spellings, const ScSpellingSlot *slot) {
    bool is_long = ((const unsigned char *)slot->start)[START] > START;
    return sc_spelling_hash(slot->start, is_long ? spellings->list.items[slot->spelling].whole
                                                 : (ScCell){"", 0});
}

static void enlarge(ScSpellings *spellings) {
    ScSpellings old = *spellings;
    spellings->shift--;
    make_slots(spellings);
    for (const ScSpellingSlot *slot = old.slots; slot < old.slots + slot_count(&old); slot++)
        if (is_taken(slot))
            insert(spellings, slot, hash_of(spellings, slot));
    sc_arena_free(old.slot_arena);
}

static ScSpellingSlot *add(ScSpellings *spellings, const ScSpellingSearch *search) {
    if (2 * spellings->list.count >= slot_count(spellings))
        enlarge(spellings);
    ScCell cell = search->cell;
    assert(cell.length > 0);
    ScSpellingSlot entry = {.spelling = (uint32_t)spellings->list.count, .player = SC_NONE};
    memcpy(entry.start, search->start, sizeof entry.start);
    ScSpelling spelling = {.name = sc_name_of(spellings->arena, cell)};
    if (cell.length > START)
        spelling.whole =
            (ScCell){sc_copy(spellings->arena, cell.text, cell.length, 1), cell.length};
    SC_PUSH(spellings->arena, spellings->list, spelling);
    return insert(spellings, &entry, search->hash);
}

static bool starts_alike(const ScSpellingSlot *slot, const ScSpellingSearch *search) {
    uint64_t difference = 0;
    for (size_t i = 0; i < SC_SPELLING_WORDS; i++)
        difference |= slot->start[i] ^ search->start[i];
    return difference == 0;
}

static ScSpellingSlot *find(ScSpellings *spellings, const ScSpellingSearch *search) {
    ScSpellingSlot *slot = sc_spelling_home(spellings, search->hash);
    for (; is_taken(slot); slot = next_slot(spellings, slot))
        if (starts_alike(slot, search) &&
            (search->cell.length <= START ||
             sc_cell_equals(spellings->list.items[slot->spelling].whole, search->cell)))
            return slot;
    return add(spellings, search);
}

/* Most names are in one of their first two slots, and choosing between those takes no branch.
   Lists the searches that this does not finish, and returns how many. */
static size_t look_at_homes(ScSpellings table, const ScSpellingSearch *searches, size_t count,
                            uint32_t *restrict found, uint32_t *restrict players,
                            uint32_t *restrict left) {
    size_t unfinished = 0;
    for (uint32_t i = 0; i < count; i++) {
        const ScSpellingSearch *search = &searches[i];
        const ScSpellingSlot *slot = sc_spelling_home(&table, search->hash);
        slot += starts_alike(slot + 1, search);
        found[i] = slot->spelling;
        players[i] = slot->player;
        left[unfinished] = i;
        unfinished += !starts_alike(slot, search) | (search->cell.length - 1 >= START) |
                      (slot->player == SC_NONE);
    }
    return unfinished;
}

void sc_spellings_finish(ScSpellings *spellings, const ScSpellingSearch *searches, size_t count,
                         ScIndexList known, uint32_t *found, uint32_t *players) {
    uint32_t left[SC_BLOCK];
    assert(count <= SC_BLOCK);
    size_t unfinished = look_at_homes(*spellings, searches, count, found, players, left);
    for (const uint32_t *i = left; i < left + unfinished; i++)
        SC_PREFETCH(next_slot(spellings, sc_spelling_home(spellings, searches[*i].hash) + 1));
    for (const uint32_t *i = left; i < left + unfinished; i++) {
        found[*i] = players[*i] = SC_NONE;
        if (searches[*i].cell.length == 0)
            continue;
        ScSpellingSlot *slot = find(spellings, &searches[*i]);
        if (slot->player == SC_NONE && slot->spelling < known.count)
            slot->player = known.items[slot->spelling];
        found[*i] = slot->spelling;
        players[*i] = slot->player;
    }
}

uint32_t sc_spelling_of(ScSpellings *spellings, ScCell cell) {
    if (cell.length == 0)
        return SC_NONE;
    ScSpellingSearch search;
    sc_spelling_start(spellings, cell, &search);
    return find(spellings, &search)->spelling;
}
