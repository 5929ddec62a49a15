/* The priorities of docs/swiss.md, as costs. A pair costs the same whichever is named first, and
   no level of it is below zero, which the audit's bounds rely on. */
#include "runtime/event/matching/costs.h"

#include <stdlib.h>
#include <string.h>

/* The priorities, weightiest first. WISH stands for one for each wish, which are numbered from it
   although they weigh between BYE and GROUP_GAP. No pair counts for more than a product of two
   counts in any, which leaves 64 bits ample room for sums of them. */
typedef enum {
    REMATCH,
    MEETINGS,
    BYE,
    GROUP_GAP,
    FLOATS_AGAIN,
    PAST_FLOATS,
    HOME_EXCESS,
    HOME_CLASH,
    SAME_HALF,
    DISTANCE,
    HEIGHT,
    WISH
} Priority;

enum {
    HOME_LIMIT = 2,   /* the balance that should not be passed */
    COMMON_SHARE = 5, /* a class is common if it holds one entrant in this many */
    HEADROOM = 64,    /* how far past the total of a priority its digit goes, to hold the duals */
};

/* Short rows are quicker to add and compare, so priorities share a level as the digits of a number
   do, as many as fit. */
typedef struct ScDigit {
    int64_t most; /* that one pair can count for */
    size_t level;
    int64_t weight;
} Digit;

static int compare_numbers(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* How many items of a sorted array are below the value. */
static size_t count_below(const uint32_t *items, size_t count, uint64_t value) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (items[middle] < value)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static size_t occurrences(const uint32_t *items, size_t count, uint32_t value) {
    return count_below(items, count, (uint64_t)value + 1) - count_below(items, count, value);
}

static void find_crowds(ScArena *arena, ScSwissCosts *costs, size_t wish) {
    const ScSwissRound *round = costs->round;
    uint32_t *sorted = SC_NEW_ARRAY(arena, uint32_t, round->count);
    for (size_t i = 0; i < round->count; i++)
        sorted[i] = round->entrants[i].classes[wish];
    sc_sort(arena, sorted, round->count, sizeof *sorted, compare_numbers, NULL);
    for (size_t i = 0; i < round->count; i++) {
        uint32_t own = round->entrants[i].classes[wish];
        bool common = occurrences(sorted, round->count, own) * COMMON_SHARE >= round->count;
        costs->crowds[i][wish] = common ? own : SC_NONE;
    }
}

/* Below 0 for one who is due at home, and above for one due away. The balance counts first. */
static int64_t home_lean(const ScSwissEntrant *entrant) {
    return 3 * (int64_t)entrant->home_balance + entrant->last_home;
}

static int side_due(const ScSwissEntrant *entrant) {
    return SC_ORDER(home_lean(entrant), 0);
}

/* How far past the limit the balance would be after a match on the wrong side. */
static int64_t excess_if_denied(const ScSwissEntrant *entrant) {
    int64_t after = side_due(entrant) * (int64_t)entrant->home_balance + 1;
    return after > HOME_LIMIT ? after - HOME_LIMIT : 0;
}

static void allow(Digit *digit, int64_t value) {
    if (value > digit->most)
        digit->most = value;
}

static Digit *bound_priorities(ScArena *arena, const ScSwissCosts *costs) {
    const ScSwissRound *round = costs->round;
    Digit *digits = SC_NEW_ARRAY(arena, Digit, WISH + round->class_count);
    int64_t count = (int64_t)round->count;
    for (const ScSwissEntrant *one = round->entrants; one < round->entrants + count; one++) {
        int64_t floats = (int64_t)one->ups + one->downs;
        allow(&digits[REMATCH], one->met.count > 0);
        allow(&digits[MEETINGS], (int64_t)one->met.count * (int64_t)one->met.count);
        allow(&digits[BYE], count % 2 * count * (one->byes + 1));
        allow(&digits[GROUP_GAP], (int64_t)one->score_group * one->score_group);
        allow(&digits[FLOATS_AGAIN], floats > 0 ? 2 : 0);
        allow(&digits[PAST_FLOATS], 2 * floats);
        allow(&digits[HOME_EXCESS], round->balance_home ? excess_if_denied(one) : 0);
    }
    digits[HOME_CLASH].most = round->balance_home;
    digits[SAME_HALF].most = costs->is_halved;
    digits[DISTANCE].most = count;
    digits[HEIGHT].most = 2 * count * count;
    for (size_t wish = 0; wish < round->class_count; wish++)
        digits[WISH + wish].most = 1;
    return digits;
}

/* The priority that weighs `rank`th, from 0. */
static size_t priority_at(size_t rank, size_t wishes) {
    if (rank < GROUP_GAP)
        return rank;
    return rank < GROUP_GAP + wishes ? WISH + rank - GROUP_GAP : rank - wishes;
}

/* Fills the levels from the last. Returns how many there are. */
static size_t pack(Digit *digits, const ScSwissRound *round) {
    size_t count = WISH + round->class_count, from_last = 0;
    int64_t weight = 1, margin = HEADROOM * ((int64_t)round->count + 1);
    for (size_t rank = count; rank-- > 0;) {
        Digit *digit = &digits[priority_at(rank, round->class_count)];
        int64_t base = digit->most > INT64_MAX / margin ? INT64_MAX : digit->most * margin;
        if (base > INT64_MAX / weight) {
            from_last++;
            weight = 1;
        }
        digit->level = from_last;
        digit->weight = weight;
        weight *= base > 0 ? base : 1;
    }
    for (size_t i = 0; i < count; i++)
        digits[i].level = from_last - digits[i].level;
    return from_last + 1;
}

static bool is_halved(const ScSwissRound *round) {
    return round->method != SC_PAIR_NEIGHBOURS && round->count % 2 == 0 &&
           round->entrants[round->count - 1].score_group == 0;
}

ScSwissCosts sc_swiss_costs(ScArena *arena, const ScSwissRound *round) {
    ScSwissCosts costs = {.round = round,
                          .is_halved = is_halved(round),
                          .met = SC_NEW_ARRAY(arena, uint32_t *, round->count),
                          .crowds = SC_NEW_ARRAY(arena, uint32_t *, round->count)};
    for (uint32_t i = 0; i < round->count; i++) {
        const ScIndexList *met = &round->entrants[i].met;
        costs.met[i] = sc_copy(arena, met->items, met->count, sizeof *met->items);
        sc_sort(arena, costs.met[i], met->count, sizeof *met->items, compare_numbers, NULL);
        costs.crowds[i] = SC_NEW_ARRAY(arena, uint32_t, round->class_count);
        if (round->entrants[i].byes <= round->entrants[costs.first_bye].byes)
            costs.first_bye = i;
    }
    for (size_t wish = 0; wish < round->class_count; wish++)
        find_crowds(arena, &costs, wish);
    costs.digits = bound_priorities(arena, &costs);
    costs.levels = pack(costs.digits, round);
    return costs;
}

ScPair sc_swiss_seat(const ScSwissRound *round, uint32_t better, uint32_t worse) {
    const ScSwissEntrant *a = &round->entrants[better], *b = &round->entrants[worse];
    /* Of two with the same claim, the better-placed gets the side that both are due. */
    bool swap = home_lean(a) == home_lean(b) ? side_due(a) > 0 : home_lean(b) < home_lean(a);
    return round->balance_home && swap ? (ScPair){worse, better} : (ScPair){better, worse};
}

static void charge(const ScSwissCosts *costs, size_t priority, int64_t amount, int64_t *cost) {
    cost[costs->digits[priority].level] += amount * costs->digits[priority].weight;
}

static void add_wishes(const ScSwissCosts *costs, const uint32_t *a, const uint32_t *b,
                       int64_t *cost) {
    for (size_t wish = 0; wish < costs->round->class_count; wish++)
        charge(costs, WISH + wish, a[wish] != SC_NONE && a[wish] == b[wish], cost);
}

static void add_sides(const ScSwissCosts *costs, uint32_t a, uint32_t b, int64_t *cost) {
    const ScSwissEntrant *one = &costs->round->entrants[a], *other = &costs->round->entrants[b];
    if (!costs->round->balance_home || side_due(one) * side_due(other) <= 0)
        return;
    int64_t mine = excess_if_denied(one), theirs = excess_if_denied(other);
    charge(costs, HOME_EXCESS, mine < theirs ? mine : theirs, cost);
    charge(costs, HOME_CLASH, 1, cost);
}

/* The places stepped over, and then the same again, weighted by how high up they are. */
static void add_steps(const ScSwissCosts *costs, int64_t steps, int64_t depth, int64_t *cost) {
    charge(costs, DISTANCE, steps, cost);
    charge(costs, HEIGHT, steps * (2 * (int64_t)costs->round->count - depth), cost);
}

/* The gap between groups is squared, so that two short moves are better than one long one. Where a
   group will be halved, it does not yet matter who meets whom within it. */
static void add_gaps(const ScSwissCosts *costs, uint32_t a, uint32_t b, int64_t *cost) {
    uint32_t better = a < b ? a : b, worse = a < b ? b : a;
    const ScSwissEntrant *upper = &costs->round->entrants[better],
                         *lower = &costs->round->entrants[worse];
    int64_t groups = lower->score_group - upper->score_group;
    if (groups > 0) {
        charge(costs, GROUP_GAP, groups * groups, cost);
        charge(costs, FLOATS_AGAIN, (upper->downs > 0) + (lower->ups > 0), cost);
        charge(costs, PAST_FLOATS, (int64_t)upper->downs + lower->ups, cost);
    }
    if (groups > 0 || costs->round->method == SC_PAIR_NEIGHBOURS)
        add_steps(costs, worse - better - 1, (int64_t)a + b, cost);
}

static bool is_in_top_half(const ScSwissCosts *costs, uint32_t entrant) {
    return entrant < costs->round->count / 2;
}

uint32_t sc_swiss_ideal(const ScSwissCosts *costs, uint32_t entrant) {
    uint32_t count = (uint32_t)costs->round->count;
    return costs->round->method == SC_PAIR_FOLD ? count - 1 - entrant
                                                : (entrant + count / 2) % count;
}

/* The table that an entrant would have in the ideal pairing, from 0. */
static int64_t ideal_table(const ScSwissCosts *costs, uint32_t entrant) {
    return is_in_top_half(costs, entrant) ? entrant : sc_swiss_ideal(costs, entrant);
}

/* How far the worse-placed of two is from the better-placed's ideal opponent. */
static void add_departure(const ScSwissCosts *costs, uint32_t a, uint32_t b, int64_t *cost) {
    int64_t count = (int64_t)costs->round->count;
    int64_t off = costs->round->method == SC_PAIR_FOLD ? (int64_t)a + b - (count - 1)
                                                       : llabs((int64_t)a - b) - count / 2;
    charge(costs, SAME_HALF, is_in_top_half(costs, a) == is_in_top_half(costs, b), cost);
    add_steps(costs, llabs(off), ideal_table(costs, a) + ideal_table(costs, b), cost);
}

/* Of those from `first` to `last`, who are in one half, the one who departs least with `a`. */
static uint32_t least_departing(const ScSwissCosts *costs, uint32_t a, uint32_t first,
                                uint32_t last) {
    if (costs->round->method == SC_PAIR_SLIDE &&
        is_in_top_half(costs, a) == is_in_top_half(costs, first))
        return (int64_t)a - first > (int64_t)last - a ? first : last;
    uint32_t ideal = sc_swiss_ideal(costs, a);
    return ideal < first ? first : ideal > last ? last : ideal;
}

void sc_swiss_pair_cost(const ScSwissCosts *costs, uint32_t a, uint32_t b, int64_t *cost) {
    const ScSwissEntrant *entrants = costs->round->entrants;
    int64_t meetings = (int64_t)occurrences(costs->met[a], entrants[a].met.count, b);
    memset(cost, 0, costs->levels * sizeof *cost);
    charge(costs, REMATCH, meetings > 0, cost);
    charge(costs, MEETINGS, meetings * meetings, cost);
    add_wishes(costs, entrants[a].classes, entrants[b].classes, cost);
    add_sides(costs, a, b, cost);
    if (costs->is_halved)
        add_departure(costs, a, b, cost);
    else
        add_gaps(costs, a, b, cost);
}

void sc_swiss_bye_cost(const ScSwissCosts *costs, uint32_t entrant, int64_t *cost) {
    const ScSwissRound *round = costs->round;
    int64_t more_byes = round->entrants[entrant].byes - round->entrants[costs->first_bye].byes;
    memset(cost, 0, costs->levels * sizeof *cost);
    charge(costs, BYE, more_byes * (int64_t)round->count + costs->first_bye - entrant, cost);
}

int sc_swiss_kind_order(const ScSwissCosts *costs, uint32_t a, uint32_t b) {
    const ScSwissRound *round = costs->round;
    for (size_t wish = 0; wish < round->class_count; wish++)
        if (costs->crowds[a][wish] != costs->crowds[b][wish])
            return SC_ORDER(costs->crowds[a][wish], costs->crowds[b][wish]);
    if (costs->is_halved && is_in_top_half(costs, a) != is_in_top_half(costs, b))
        return SC_ORDER(a, b);
    const ScSwissEntrant *one = &round->entrants[a], *other = &round->entrants[b];
    if (one->ups != other->ups)
        return SC_ORDER(one->ups, other->ups);
    if (one->downs != other->downs)
        return SC_ORDER(one->downs, other->downs);
    if (!round->balance_home)
        return 0;
    return SC_ORDER(side_due(one) * (1 + excess_if_denied(one)),
                    side_due(other) * (1 + excess_if_denied(other)));
}

void sc_swiss_least_cost(const ScSwissCosts *costs, uint32_t a, uint32_t first, uint32_t last,
                         int64_t *cost) {
    memset(cost, 0, costs->levels * sizeof *cost);
    add_wishes(costs, costs->crowds[a], costs->crowds[first], cost);
    add_sides(costs, a, first, cost);
    if (costs->is_halved)
        add_departure(costs, a, least_departing(costs, a, first, last), cost);
    else if (a < first || a > last)
        add_gaps(costs, a, a < first ? first : last, cost);
}

ScSlope sc_swiss_slope(const ScSwissCosts *costs, uint32_t a, uint32_t first, uint32_t last) {
    const ScSwissEntrant *entrants = costs->round->entrants;
    if (costs->is_halved) {
        if (is_in_top_half(costs, a) == is_in_top_half(costs, first))
            return SC_LEVEL;
        uint32_t ideal = sc_swiss_ideal(costs, a);
        return ideal <= first ? SC_RISING : ideal >= last ? SC_FALLING : SC_LEVEL;
    }
    if (costs->round->method != SC_PAIR_NEIGHBOURS &&
        entrants[a].score_group == entrants[a < first ? first : last].score_group)
        return SC_LEVEL;
    return a < first ? SC_RISING : a > last ? SC_FALLING : SC_LEVEL;
}

void sc_swiss_climb(const ScSwissCosts *costs, ScSlope slope, uint32_t entrant, int64_t *cost) {
    int64_t count = (int64_t)costs->round->count;
    memset(cost, 0, costs->levels * sizeof *cost);
    if (slope == SC_LEVEL)
        return;
    if (costs->is_halved) {
        bool is_reversed = costs->round->method == SC_PAIR_FOLD && !is_in_top_half(costs, entrant);
        int64_t table = ideal_table(costs, entrant);
        add_steps(costs, (slope == SC_RISING) != is_reversed ? table : -table, table, cost);
    } else {
        int64_t from = slope == SC_RISING ? -1 : count;
        add_steps(costs, llabs(entrant - from) - 1, entrant + from, cost);
    }
}
