/* Nearly all pairs are too far apart to matter, so the graph starts with those near the ideal, and
   gains other pairs until the matching is proved the cheapest of all.

   Wishes can push most opponents far from the ideal, and it would take many passes to find them.
   Such a round is first sketched: every other entrant is paired, roughly and in the same way, and
   the graph gains the pairs near theirs. */
#include "runtime/event/matching/costs.h"

#include <assert.h>

enum {
    REACH = 3,        /* how many places down each entrant's first edges go */
    SKETCH_REACH = 2, /* how many places either way from a sketched opponent */
    LEAST_SKETCHED = 64,
    MOST_UNSKETCHED = 2048,
    HARD_SHARE = 4, /* a round is hard if the first audit has a pair for one in this many */
};

typedef struct {
    ScArena *arena, *attempt; /* the second holds the latest matching and its audit */
    const ScSwissCosts *costs;
    const uint32_t *by_kind;
    ScGraph graph;
    ScMatching matching;
} Search;

static void add_pair(ScArena *arena, ScGraph *graph, const ScSwissCosts *costs, uint32_t a,
                     uint32_t b) {
    sc_swiss_pair_cost(costs, a, b, sc_graph_add(arena, graph, a, b));
}

/* It has a perfect matching, since even a forbidden pair is only a costly one. */
static ScGraph near_neighbours(ScArena *arena, const ScSwissCosts *costs) {
    uint32_t count = (uint32_t)costs->round->count;
    ScGraph graph = {.vertex_count = count + count % 2, .levels = costs->levels};
    for (uint32_t a = 0; a < count; a++) {
        if (count % 2)
            sc_swiss_bye_cost(costs, a, sc_graph_add(arena, &graph, a, count));
        for (uint32_t b = a + 1; b < count && b - a <= REACH; b++)
            add_pair(arena, &graph, costs, a, b);
    }
    return graph;
}

/* Joins each of the top half to their ideal opponent, and to those on either side. */
static ScGraph near_ideals(ScArena *arena, const ScSwissCosts *costs) {
    uint32_t count = (uint32_t)costs->round->count;
    ScGraph graph = {.vertex_count = count, .levels = costs->levels};
    for (uint32_t a = 0; a < count / 2; a++) {
        uint32_t ideal = sc_swiss_ideal(costs, a);
        for (uint32_t b = ideal - 1; b <= ideal + 1 && b < count; b++)
            if (b != a)
                add_pair(arena, &graph, costs, a, b);
    }
    return graph;
}

static Search begin(ScArena *arena, const ScSwissCosts *costs) {
    return (Search){arena, sc_arena_child(arena), costs, sc_swiss_by_kind(arena, costs),
                    .graph = costs->is_halved ? near_ideals(arena, costs)
                                              : near_neighbours(arena, costs)};
}

static void solve(Search *search, bool resumes) {
    ScArena *attempt = sc_arena_child(search->arena);
    ScMatching earlier = search->matching;
    bool is_perfect =
        sc_solve_matching(attempt, &search->graph, resumes ? &earlier : NULL, &search->matching);
    assert(is_perfect);
    (void)is_perfect;
    sc_arena_free(search->attempt);
    search->attempt = attempt;
}

static ScIndexList audit(const Search *search) {
    return sc_swiss_audit(search->attempt, search->costs, search->by_kind, &search->matching);
}

static void add_pairs(Search *search, ScIndexList ends) {
    for (size_t i = 0; i < ends.count; i += 2)
        add_pair(search->arena, &search->graph, search->costs, ends.items[i], ends.items[i + 1]);
}

/* ---- The sketch ---- */

static bool folds(const ScSwissCosts *costs) {
    return costs->is_halved && costs->round->method == SC_PAIR_FOLD;
}

/* By the kinds of the better-placed and the worse-placed of each one's pair. */
static int compare_pairs(const void *a, const void *b, const void *context) {
    const Search *search = context;
    uint32_t one = *(const uint32_t *)a, other = *(const uint32_t *)b;
    uint32_t mate = search->matching.mates[one], others = search->matching.mates[other];
    bool is_better = one < mate;
    int own = sc_swiss_kind_order(search->costs, one, other),
        mates = sc_swiss_kind_order(search->costs, mate, others);
    int first = is_better ? own : mates, second = is_better ? mates : own;
    if (first || second)
        return first ? first : second;
    return !is_better && folds(search->costs) ? SC_ORDER(other, one) : SC_ORDER(one, other);
}

/* The matching's pairs, as two entrants each. Those of the same two kinds are dealt again in order,
   so that neighbours have neighbouring opponents. */
static ScIndexList untangled_pairs(const Search *search) {
    ScArena *arena = search->arena;
    const uint32_t *mates = search->matching.mates;
    assert(mates);
    size_t half = search->costs->round->count / 2, filled[2] = {0};
    uint32_t *ends[2] = {SC_NEW_ARRAY(arena, uint32_t, half), SC_NEW_ARRAY(arena, uint32_t, half)};
    for (uint32_t entrant = 0; entrant < 2 * half; entrant++) {
        bool is_worse = entrant > mates[entrant];
        ends[is_worse][filled[is_worse]++] = entrant;
    }
    for (size_t end = 0; end < 2; end++)
        sc_sort(arena, ends[end], half, sizeof(uint32_t), compare_pairs, search);
    ScIndexList pairs = {0};
    for (size_t i = 0; i < 2 * half; i++)
        SC_PUSH(arena, pairs, ends[i % 2][i / 2]);
    return pairs;
}

/* An even round of every other entrant of each kind, who stands for the next as well. `spots` gets
   where each is in by_kind. */
static ScSwissRound sample(ScArena *arena, const Search *search, uint32_t *spots) {
    ScSwissRound round = *search->costs->round;
    uint32_t *spot_of = SC_NEW_ARRAY(arena, uint32_t, round.count);
    for (uint32_t spot = 0; spot < round.count; spot++)
        spot_of[search->by_kind[spot]] = spot;
    ScSwissEntrant *entrants = SC_NEW_ARRAY(arena, ScSwissEntrant, round.count / 2);
    size_t taken = 0;
    for (size_t i = 0; i < round.count; i++) {
        if (spot_of[i] % 2 || spot_of[i] >= round.count / 4 * 4)
            continue;
        entrants[taken] = round.entrants[i];
        entrants[taken].met = (ScIndexList){0};
        spots[taken++] = spot_of[i];
    }
    round.entrants = entrants;
    round.count = taken;
    return round;
}

/* Joins the entrant at one spot of by_kind to those around another. */
static void add_pairs_near(Search *search, uint32_t own, uint32_t theirs) {
    for (uint32_t spot = theirs > SKETCH_REACH ? theirs - SKETCH_REACH : 0;
         spot <= theirs + SKETCH_REACH && spot < search->costs->round->count; spot++)
        if (spot != own)
            add_pair(search->arena, &search->graph, search->costs, search->by_kind[own],
                     search->by_kind[spot]);
}

static void add_sketch(Search *search) {
    if (search->costs->round->count < LEAST_SKETCHED)
        return;
    ScArena *scratch = sc_arena_child(search->arena);
    uint32_t *spots = SC_NEW_ARRAY(scratch, uint32_t, search->costs->round->count / 2);
    ScSwissRound round = sample(scratch, search, spots);
    ScSwissCosts costs = sc_swiss_costs(scratch, &round);
    Search rough = begin(scratch, &costs);
    add_sketch(&rough);
    solve(&rough, false);
    add_pairs(&rough, audit(&rough));
    solve(&rough, true);
    ScIndexList ends = untangled_pairs(&rough);
    for (size_t i = 0; i < ends.count; i += 2)
        for (uint32_t next = 0; next < 2; next++)
            add_pairs_near(search, spots[ends.items[i]] + next,
                           spots[ends.items[i + 1]] + (folds(&costs) ? !next : next));
    sc_arena_free(scratch);
}

/* A sketch may lead to another of several pairings that are equally good. A round of neighbours
   goes without while it can afford to, so that a seed gives the pairs that it always has. */
static bool may_sketch(const ScSwissRound *round) {
    return round->method != SC_PAIR_NEIGHBOURS || round->count > MOST_UNSKETCHED;
}

uint32_t *sc_swiss_cheapest(ScArena *arena, const ScSwissCosts *costs) {
    Search search = begin(arena, costs);
    solve(&search, false);
    ScIndexList missing = audit(&search);
    bool is_sketched =
        may_sketch(costs->round) && missing.count / 2 * HARD_SHARE >= costs->round->count;
    if (is_sketched) {
        add_sketch(&search);
        solve(&search, false);
        missing = audit(&search);
    }
    for (; missing.count > 0; missing = audit(&search)) {
        add_pairs(&search, missing);
        solve(&search, is_sketched);
    }
    return search.matching.mates;
}
