/* `avoid same` in a seeded knockout: seeds change places until kin can meet as late as possible.

   After groups, their winners stay put, and the rest move among those with the same place in a
   group, or further if only that helps. Otherwise seeds move within 3-4, 5-8 and so on. Nobody
   gains or loses a bye.

   The search tries chains of swaps, and keeps the best while that lowers the cost. Each swap moves
   on whoever the one before displaced, and the last may instead move anyone who is still too near
   their kin. Short chains come first. The effort is bounded by a count, so the same files always
   give the same bracket. */
#include "runtime/event/knockout/pairs.h"

#include "runtime/event/matching/matching.h"

#include <string.h>

/* Those of the stage before, if it had several. */
static ScEntrantMap index_earlier_groups(ScAt at) {
    at.stage = sc_stage_before(at);
    return at.stage && at.stage->groups.count > 1 ? sc_index_groups(at) : (ScEntrantMap){0};
}

/* As sc_class_of, for the group that an entrant comes from. */
static uint32_t group_of(ScAt at, const ScEntrantMap *earlier, ScMap *names, uint32_t entrant) {
    const char *name = sc_entrant_at(at.event, entrant)->group;
    if (sc_stage_before(at) || !name)
        return sc_entrant_value(earlier, entrant);
    const char *key = sc_name_key(at.event->arena, name, strlen(name));
    return sc_map_intern(at.event->arena, names, key, strlen(key), (uint32_t)names->count);
}

ScKin *sc_kin_of(ScAt at) {
    ScArena *arena = at.event->arena;
    ScIndexList seeds = at.stage->entrants;
    ScEntrantMap groups = index_earlier_groups(at);
    ScKin *kin = SC_NEW_ARRAY(arena, ScKin, seeds.count);
    memset(kin, 0xff, seeds.count * sizeof *kin);
    for (size_t wish = 0; wish < at.stage->plan->avoid.count; wish++) {
        uint32_t trait = at.stage->plan->avoid.items[wish].trait;
        ScMap known = {0};
        for (size_t seed = 0; seed < seeds.count; seed++)
            kin[seed].of[wish] =
                trait == SC_NONE
                    ? group_of(at, &groups, &known, seeds.items[seed])
                    : sc_class_of(arena, &known, sc_entrant_at(at.event, seeds.items[seed]), trait);
    }
    return kin;
}

enum { REACH = 24, LONGEST_CHAIN = 3, MOST_DEPTH = 32 };

/* A cost is a row of numbers, compared like words in a dictionary. For each round, and in it each
   wish, it counts the pairs of kin who could meet by then. Last come the seeds who are outside
   their band, and how far all have moved. */
typedef struct {
    int64_t terms[MOST_DEPTH * SC_MAX_WISHES + 2];
} Cost;

/* How many of one kin are in a part of the bracket. Its halves are nodes too, or 0 until needed. */
typedef struct {
    uint32_t count, halves[2];
} Node;

/* A position is a seed's number in the bracket, and a seed is whoever first had that number. */
typedef struct {
    ScArena *arena;
    uint32_t count, depth, byes;
    size_t wishes, terms;
    const ScKin *kin;
    uint32_t *bands, *slots, *seed_at; /* by position */
    bool crosses_bands;
    SC_LIST(Node) nodes; /* an empty one, then the whole bracket for each kin */
    Cost cost;
    int64_t effort; /* swaps that may still be tried */
} Search;

typedef struct {
    uint32_t swaps[LONGEST_CHAIN][2]; /* of positions */
    size_t length;
} Chain;

/* The cheapest chain so far. */
typedef struct {
    Chain chain;
    Cost cost;
} Best;

static uint32_t root_of(const Search *search, size_t wish, uint32_t kin) {
    return 1 + kin * (uint32_t)search->wishes + (uint32_t)wish;
}

static uint32_t half_of(Search *search, uint32_t node, uint32_t half) {
    if (search->nodes.items[node].halves[half] == 0) {
        search->nodes.items[node].halves[half] = (uint32_t)search->nodes.count;
        SC_PUSH(search->arena, search->nodes, (Node){0});
    }
    return search->nodes.items[node].halves[half];
}

/* Adds the seed at a position to the counts and the cost or, with a `sign` of -1, takes them out.
 */
static void count_seed(Search *search, uint32_t position, int64_t sign) {
    uint32_t seed = search->seed_at[position];
    int64_t *terms = search->cost.terms;
    for (size_t wish = 0; wish < search->wishes; wish++) {
        uint32_t kin = search->kin[seed].of[wish], node = root_of(search, wish, kin);
        for (uint32_t round = search->depth - 1; kin != SC_NONE && round > 0; round--) {
            node = half_of(search, node, search->slots[position] >> round & 1);
            uint32_t *count = &search->nodes.items[node].count;
            terms[(round - 1) * search->wishes + wish] += sign * (sign > 0 ? (*count)++ : --*count);
        }
    }
    terms[search->terms - 2] += sign * (search->bands[seed] != search->bands[position]);
    terms[search->terms - 1] += sign * (seed > position ? seed - position : position - seed);
}

static void swap(Search *search, uint32_t a, uint32_t b) {
    uint32_t seed = search->seed_at[a];
    count_seed(search, a, -1);
    count_seed(search, b, -1);
    search->seed_at[a] = search->seed_at[b];
    search->seed_at[b] = seed;
    count_seed(search, a, 1);
    count_seed(search, b, 1);
}

/* Whether some part of the bracket that holds the position has two more of its kin than the part
   beside it. Where none has, they are as far apart as they can be. */
static bool is_crowded(const Search *search, uint32_t position) {
    const Node *nodes = search->nodes.items;
    for (size_t wish = 0; wish < search->wishes; wish++) {
        uint32_t kin = search->kin[search->seed_at[position]].of[wish],
                 node = root_of(search, wish, kin);
        for (uint32_t round = search->depth - 1; kin != SC_NONE && round > 0; round--) {
            uint32_t half = search->slots[position] >> round & 1, other = nodes[node].halves[!half];
            node = nodes[node].halves[half];
            if (nodes[node].count > nodes[other].count + 1)
                return true;
        }
    }
    return false;
}

/* Band 0 never moves. */
static bool can_swap(const Search *search, uint32_t a, uint32_t b) {
    const uint32_t *bands = search->bands;
    return a != b && bands[a] > 0 && bands[b] > 0 && (a < search->byes) == (b < search->byes) &&
           (search->crosses_bands || bands[a] == bands[b]);
}

/* Visits the positions that one may be swapped with. Those near in number are spread all over the
   bracket. */
#define EACH_NEAR(other, search, position)                                                         \
    for (uint32_t other = (position) > REACH ? (position)-REACH : 0;                               \
         other <= (position) + REACH && other < (search)->count && (search)->effort > 0; other++)

/* Adds up to so many swaps to a chain that has been made, starting from a position. */
static void try_chains(Search *search, Chain chain, uint32_t start, size_t swaps, Best *best) {
    uint32_t *last = chain.swaps[chain.length++];
    last[0] = start;
    EACH_NEAR(other, search, start) {
        if (!can_swap(search, start, other))
            continue;
        last[1] = other;
        search->effort--;
        swap(search, start, other);
        if (sc_cost_order(search->cost.terms, best->cost.terms, search->terms) < 0)
            *best = (Best){chain, search->cost};
        if (swaps > 1) {
            EACH_NEAR(next, search, start)
                if (next == start || (swaps == 2 && is_crowded(search, next)))
                    try_chains(search, chain, next, swaps - 1, best);
        }
        swap(search, start, other);
    }
}

/* Goes once through the seeds who are crowded or have moved, lowest first. Returns whether that
   helped. */
static bool improve(Search *search, size_t swaps) {
    bool helped = false;
    for (uint32_t position = search->count; position-- > 0;) {
        if (!is_crowded(search, position) &&
            (search->seed_at[position] == position || swaps == LONGEST_CHAIN))
            continue;
        Best best = {.cost = search->cost};
        try_chains(search, best.chain, position, swaps, &best);
        for (size_t i = 0; i < best.chain.length; i++)
            swap(search, best.chain.swaps[i][0], best.chain.swaps[i][1]);
        helped |= best.chain.length > 0;
    }
    return helped;
}

static void settle(Search *search) {
    search->effort = 200000 + 100 * (int64_t)search->count;
    for (size_t swaps = 1; swaps <= LONGEST_CHAIN;)
        swaps = improve(search, swaps) ? 1 : swaps + 1;
}

/* Seeds come from groups place by place, so each one's place is how many came before from theirs.
 */
static uint32_t *bands_of(ScAt at, const ScEntrantMap *groups) {
    ScIndexList seeds = at.stage->entrants;
    uint32_t *bands = SC_NEW_ARRAY(at.event->arena, uint32_t, seeds.count),
             *taken = SC_NEW_ARRAY(at.event->arena, uint32_t, groups->count);
    for (uint32_t seed = 0; seed < seeds.count; seed++)
        bands[seed] = groups->count > 0 ? taken[sc_entrant_value(groups, seeds.items[seed])]++
                      : seed < 2        ? 0
                                        : bands[seed / 2] + 1;
    return bands;
}

static Search start_search(ScArena *arena, ScAt at, const ScEntrantMap *groups) {
    uint32_t count = (uint32_t)at.stage->entrants.count, depth = sc_bracket_depth(count),
             size = 1U << depth;
    size_t wishes = at.stage->plan->avoid.count;
    Search search = {arena,
                     count,
                     depth,
                     size - count,
                     wishes,
                     (depth - 1) * wishes + 2,
                     sc_kin_of(at),
                     bands_of(at, groups),
                     SC_NEW_ARRAY(arena, uint32_t, size),
                     .seed_at = SC_NEW_ARRAY(arena, uint32_t, count)};
    size_t most_kin = groups->count > count ? groups->count : count;
    for (size_t node = 0; node <= most_kin * wishes; node++)
        SC_PUSH(arena, search.nodes, (Node){0});
    for (uint32_t slot = 0; slot < size; slot++)
        search.slots[sc_seed_in(slot, size)] = slot;
    for (uint32_t seed = 0; seed < count; seed++) {
        search.seed_at[seed] = seed;
        count_seed(&search, seed, 1);
    }
    return search;
}

ScIndexList sc_seeds_apart(ScAt at) {
    ScIndexList seeds = at.stage->entrants, moved = {0};
    if (seeds.count < 3)
        return seeds;
    ScArena *scratch = sc_arena_child(at.event->arena);
    ScEntrantMap groups = index_earlier_groups(at);
    Search search = start_search(scratch, at, &groups);
    settle(&search);
    search.crosses_bands = groups.count > 0;
    if (search.crosses_bands)
        settle(&search);
    for (size_t position = 0; position < seeds.count; position++)
        SC_PUSH(at.event->arena, moved, seeds.items[search.seed_at[position]]);
    sc_arena_free(scratch);
    return moved;
}
