/* Swiss pairing of random fields: small ones against brute force, and larger ones against a
   matching of the complete graph. Both go by the priorities of docs/swiss.md, as written here. */
#include "runtime/event/matching/matching.h"
#include "runtime/event/matching/pairing.h"
#include "tests/support/census.h"
#include "tests/support/random_rules.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WISHES = 3 };
enum {
    REMATCH,
    MEETINGS,
    BYE,
    WISH,
    GAP = WISH + MOST_WISHES,
    AGAIN,
    FLOATS,
    EXCESS,
    CLASH,
    HALF,
    STEPS,
    HEIGHT,
    LEVELS
};

typedef struct {
    int64_t at[LEVELS];
} Cost;

static uint32_t up_to(uint64_t *seed, size_t most) {
    return (uint32_t)random_between(seed, 0, (int64_t)most);
}

static void add_history(ScArena *arena, uint64_t *seed, ScSwissEntrant *entrants, uint32_t count) {
    static const uint32_t percentages[] = {0, 5, 30, 70, 95, 100};
    uint32_t percentage = percentages[up_to(seed, SC_COUNT(percentages) - 1)];
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            for (uint32_t n = up_to(seed, 99) < percentage ? 1 + up_to(seed, 4) / 3 : 0; n; n--) {
                SC_PUSH(arena, entrants[a].met, b);
                SC_PUSH(arena, entrants[b].met, a);
            }
}

static ScSwissRound random_round(ScArena *arena, uint64_t *seed, size_t most) {
    uint32_t count = 1 + up_to(seed, most - 1), group = 0;
    uint32_t group_size = up_to(seed, count), clubs = 1 + up_to(seed, 6), lean = up_to(seed, 4);
    uint32_t one_club = up_to(seed, 2) ? 0 : up_to(seed, count);
    uint32_t floats = up_to(seed, 2);
    ScSwissEntrant *entrants = SC_NEW_ARRAY(arena, ScSwissEntrant, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *classes = SC_NEW_ARRAY(arena, uint32_t, MOST_WISHES);
        for (size_t wish = 0; wish < MOST_WISHES; wish++)
            classes[wish] = up_to(seed, 9) ? up_to(seed, clubs) : SC_NONE;
        if (i < one_club)
            classes[0] = 0;
        entrants[i].classes = classes;
        entrants[i].score_group = group;
        entrants[i].byes = up_to(seed, 2);
        entrants[i].ups = up_to(seed, floats);
        entrants[i].downs = up_to(seed, floats);
        entrants[i].home_balance = (int32_t)random_between(seed, -(int64_t)lean, lean);
        entrants[i].last_home = (int32_t)random_between(seed, -1, 1);
        group += !up_to(seed, group_size);
    }
    add_history(arena, seed, entrants, count);
    size_t wishes = up_to(seed, MOST_WISHES);
    bool balance_home = up_to(seed, 1) == 1;
    return (ScSwissRound){entrants, count, wishes, balance_home, (ScPairMethod)up_to(seed, 2)};
}

/* Some of a round's entrants, to be paired among themselves. The bye is one past the last. */
typedef struct {
    const ScSwissRound *round;
    ScIndexList members;
    bool is_halved; /* they are what is left of a score group */
} Field;

static int64_t bye_cost(const ScSwissRound *round, uint32_t entrant) {
    int64_t ahead = 0;
    for (uint32_t other = 0; other < round->count; other++) {
        uint32_t own = round->entrants[entrant].byes, theirs = round->entrants[other].byes;
        ahead += theirs < own || (theirs == own && other > entrant);
    }
    return ahead;
}

static int side_due(const ScSwissEntrant *entrant) {
    return entrant->home_balance ? SC_ORDER(entrant->home_balance, 0) : entrant->last_home;
}

/* Of two entrants, the better-placed first, in all but their places. */
static Cost cost_of_meeting(const ScSwissRound *round, uint32_t a, uint32_t b) {
    const ScSwissEntrant *one = &round->entrants[a], *other = &round->entrants[b];
    int64_t meetings = 0, gap = other->score_group - one->score_group;
    SC_EACH(const uint32_t, opponent, one->met)
        meetings += *opponent == b;
    Cost cost = {{[REMATCH] = meetings > 0, [MEETINGS] = meetings * meetings, [GAP] = gap * gap}};
    for (size_t wish = 0; wish < round->class_count; wish++)
        cost.at[WISH + wish] =
            one->classes[wish] != SC_NONE && one->classes[wish] == other->classes[wish];
    cost.at[AGAIN] = gap ? (one->downs > 0) + (other->ups > 0) : 0;
    cost.at[FLOATS] = gap ? one->downs + other->ups : 0;
    int mine = abs(one->home_balance), theirs = abs(other->home_balance);
    int denied = (mine < theirs ? mine : theirs) + 1;
    cost.at[CLASH] = round->balance_home && side_due(one) * side_due(other) > 0;
    cost.at[EXCESS] = cost.at[CLASH] && denied > 2 ? denied - 2 : 0;
    return cost;
}

static int64_t ideal_table(const Field *field, int64_t place) {
    int64_t half = (int64_t)field->members.count / 2;
    if (place < half)
        return place;
    return field->round->method == SC_PAIR_FOLD ? 2 * half - 1 - place : place - half;
}

/* `a` and a later `b` are places in the field. */
static Cost cost_of_pair(const Field *field, int64_t a, int64_t b) {
    const ScSwissRound *round = field->round;
    if (field->members.items[b] == round->count)
        return (Cost){{[BYE] = bye_cost(round, field->members.items[a])}};
    Cost cost = cost_of_meeting(round, field->members.items[a], field->members.items[b]);
    int64_t count = (int64_t)field->members.count;
    if (field->is_halved) {
        cost.at[HALF] = (a < count / 2) == (b < count / 2);
        cost.at[STEPS] = llabs(b - (round->method == SC_PAIR_FOLD ? count - 1 - a : a + count / 2));
        cost.at[HEIGHT] =
            cost.at[STEPS] * (2 * count - ideal_table(field, a) - ideal_table(field, b));
    } else if (round->method == SC_PAIR_NEIGHBOURS || cost.at[GAP]) {
        cost.at[STEPS] = b - a - 1;
        cost.at[HEIGHT] = cost.at[STEPS] * (2 * count - a - b);
    }
    return cost;
}

static Cost plus_pair(Cost total, const Field *field, uint32_t a, uint32_t b) {
    Cost cost = cost_of_pair(field, a, b);
    for (size_t level = 0; level < LEVELS; level++)
        total.at[level] += cost.at[level];
    return total;
}

static Cost cheapest_of(const Field *field, uint32_t left) {
    Cost best = {{left ? INT64_MAX : 0}};
    uint32_t a = 0;
    while (left && !(left >> a & 1))
        a++;
    for (uint32_t b = a + 1; left >> b; b++) {
        if (!(left >> b & 1))
            continue;
        Cost cost = plus_pair(cheapest_of(field, left ^ 1U << a ^ 1U << b), field, a, b);
        if (sc_cost_order(cost.at, best.at, LEVELS) < 0)
            best = cost;
    }
    return best;
}

typedef Cost Optimum(ScArena *arena, const Field *field);

static Cost by_brute_force(ScArena *arena, const Field *field) {
    (void)arena;
    return cheapest_of(field, (1U << field->members.count) - 1);
}

static Cost by_complete_graph(ScArena *arena, const Field *field) {
    ScGraph graph = {.vertex_count = (uint32_t)field->members.count, .levels = LEVELS};
    for (uint32_t b = 0; b < graph.vertex_count; b++)
        for (uint32_t a = 0; a < b; a++) {
            Cost cost = cost_of_pair(field, a, b);
            memcpy(sc_graph_add(arena, &graph, a, b), cost.at, sizeof cost.at);
        }
    ScMatching matching;
    assert_true(sc_solve_matching(arena, &graph, NULL, &matching));
    Cost total = {0};
    for (uint32_t v = 0; v < graph.vertex_count; v++)
        if (v < matching.mates[v])
            total = plus_pair(total, field, v, matching.mates[v]);
    return total;
}

/* Also asserts that everyone appears once. */
static const uint32_t *mates_in(ScArena *arena, const ScSwissRound *round) {
    ScSwissPairing pairing = sc_pair_swiss(arena, round);
    if (pairing.bye != SC_NONE)
        SC_PUSH(arena, pairing.pairs, (ScPair){pairing.bye, (uint32_t)round->count});
    assert_int_equal(pairing.pairs.count, (round->count + 1) / 2);
    uint32_t *mates = SC_NEW_ARRAY(arena, uint32_t, round->count + 1);
    SC_EACH(const ScPair, pair, pairing.pairs) {
        mates[pair->home] = pair->away;
        mates[pair->away] = pair->home;
    }
    for (uint32_t i = 0; i < round->count; i++)
        assert_true(mates[i] != i && mates[mates[i]] == i);
    return mates;
}

static void assert_best(ScArena *arena, const Field *field, const uint32_t *mates,
                        Optimum *optimum) {
    Cost actual = {0}, expected = optimum(arena, field);
    for (uint32_t b = 0; b < field->members.count; b++)
        for (uint32_t a = 0; a < b; a++)
            if (mates[field->members.items[a]] == field->members.items[b])
                actual = plus_pair(actual, field, a, b);
    assert_memory_equal(actual.at, expected.at, sizeof actual.at);
}

/* The whole round, and then what is left of each group if it slides or folds. */
static void check_round(ScArena *arena, const ScSwissRound *round, Optimum *optimum) {
    const uint32_t *mates = mates_in(arena, round);
    Field whole = {.round = round}, rest = {.round = round, .is_halved = true};
    for (uint32_t i = 0; i < round->count + round->count % 2; i++)
        SC_PUSH(arena, whole.members, i);
    assert_best(arena, &whole, mates, optimum);
    for (uint32_t i = 0; i < round->count && round->method != SC_PAIR_NEIGHBOURS; i++) {
        uint32_t group = round->entrants[i].score_group;
        if (mates[i] < round->count && round->entrants[mates[i]].score_group == group)
            SC_PUSH(arena, rest.members, i);
        if (rest.members.count &&
            (i + 1 == round->count || round->entrants[i + 1].score_group != group)) {
            assert_best(arena, &rest, mates, optimum);
            rest.members.count = 0;
        }
    }
}

/* How many rounds had each thing that makes pairing hard. */
typedef struct {
    int byes, wishes, balances, rematches_to_avoid, several_groups, floats, slides, folds;
} Census;

static void count_round(Census *census, const ScSwissRound *round) {
    census->byes += round->count % 2 == 1;
    census->wishes += round->class_count > 0;
    census->balances += round->balance_home;
    census->rematches_to_avoid += round->entrants[0].met.count > 0;
    census->floats += round->entrants[0].downs > 0;
    census->slides += round->method == SC_PAIR_SLIDE;
    census->folds += round->method == SC_PAIR_FOLD;
    census->several_groups += round->entrants[round->count - 1].score_group > 0;
}

static void compare(ScArena *parent, int trials, size_t most, Optimum *optimum) {
    uint64_t seed = most;
    Census census = {0};
    for (int trial = 0; trial < trials; trial++) {
        ScArena *arena = sc_arena_child(parent);
        ScSwissRound round = random_round(arena, &seed, most);
        check_round(arena, &round, optimum);
        count_round(&census, &round);
        sc_arena_free(arena);
    }
    assert_enough(census.byes, trials / 3);
    assert_enough(census.wishes, trials / 2);
    assert_enough(census.balances, trials / 3);
    assert_enough(census.rematches_to_avoid, trials / 3);
    assert_enough(census.several_groups, trials / 2);
    assert_enough(census.floats, trials / 5);
    assert_enough(census.slides, trials / 5);
    assert_enough(census.folds, trials / 5);
}

static void small_fields_match_brute_force(void **state) {
    compare(*state, 600, 12, by_brute_force);
}

static void larger_fields_match_the_complete_graph(void **state) {
    compare(*state, 120, 90, by_complete_graph);
}

/* Large enough to be sketched, and in few score groups. */
static void crowded_fields_match_the_complete_graph(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 12; trial++) {
        ScArena *arena = sc_arena_child(*state);
        static const uint32_t clubs[] = {0, 1};
        uint32_t count = 130 + up_to(&seed, 60), second_group = up_to(&seed, 2 * (size_t)count);
        ScSwissEntrant *entrants = SC_NEW_ARRAY(arena, ScSwissEntrant, count);
        for (uint32_t i = 0; i < count; i++)
            entrants[i] = (ScSwissEntrant){.score_group = i > second_group,
                                           .home_balance = (int32_t)random_between(&seed, -2, 2),
                                           .classes = &clubs[up_to(&seed, 1)]};
        ScSwissRound round = {entrants, count, 1, trial % 2, (ScPairMethod)(trial % 3)};
        check_round(arena, &round, by_complete_graph);
        sc_arena_free(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(small_fields_match_brute_force),
        ARENA_TEST(larger_fields_match_the_complete_graph),
        ARENA_TEST(crowded_fields_match_the_complete_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
