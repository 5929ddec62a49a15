/* Swiss pods against brute force, and the rounds of a knockout against what they must add up to. */
#include "runtime/event/pods/pods.h"
#include "runtime/event/pods/ladder.h"
#include "tests/support/census.h"
#include "tests/support/random_rules.h"

#include <string.h>

enum { MOST_PLAYERS = 64 };
enum { REPEATS, MEETINGS, SCORES, WISH, LEVELS };

static uint32_t up_to(uint64_t *seed, size_t most) {
    return (uint32_t)random_between(seed, 0, (int64_t)most);
}

/* The most matches of the largest size that so many can fill exactly, or -1 if they cannot. */
static int most_full(uint32_t count, uint32_t least, uint32_t most) {
    int best[MOST_PLAYERS + 1] = {0};
    for (uint32_t n = 1; n <= count; n++) {
        best[n] = -1;
        for (uint32_t size = least; size <= most && size <= n; size++)
            if (best[n - size] >= 0 && best[n - size] + (size == most) > best[n])
                best[n] = best[n - size] + (size == most);
    }
    return best[count];
}

static void check_sizes(ScArena *arena, uint32_t count, uint32_t least, uint32_t most) {
    uint32_t playing = count, seated = 0;
    while (most_full(playing, least, most) < 0)
        playing--;
    int full = 0;
    ScIndexList sizes = sc_pod_sizes(arena, count, least, most);
    SC_EACH(const uint32_t, size, sizes) {
        assert_in_range(*size, least, most);
        seated += *size;
        full += *size == most;
    }
    assert_int_equal(seated, playing);
    assert_int_equal(full, most_full(playing, least, most));
}

static void sizes_have_the_fewest_byes_and_the_most_full_matches(void **state) {
    for (uint32_t most = 2; most <= 9; most++)
        for (uint32_t least = 2; least <= most; least++)
            for (uint32_t count = 0; count <= MOST_PLAYERS; count++)
                check_sizes(*state, count, least, most);
}

/* Each earlier round had them in a random order, cut into matches of the largest size. */
static ScPodRound random_round(ScArena *arena, uint64_t *seed, uint32_t count, uint32_t least,
                               uint32_t most) {
    size_t rounds = up_to(seed, 4), group_size = up_to(seed, 5), clubs = 1 + up_to(seed, 4);
    ScSwissEntrant *entrants = SC_NEW_ARRAY(arena, ScSwissEntrant, count);
    ScSitting *past = SC_NEW_ARRAY(arena, ScSitting, count * rounds);
    uint32_t *classes = SC_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0, group = 0; i < count; i++, group += !up_to(seed, group_size)) {
        classes[i] = up_to(seed, 5) ? up_to(seed, clubs) : SC_NONE;
        entrants[i] = (ScSwissEntrant){group, up_to(seed, 2), .classes = &classes[i]};
        for (size_t round = 0; round < rounds; round++) {
            size_t other = up_to(seed, i) * rounds + round;
            past[i * rounds + round] = past[other];
            past[other] = (ScSitting){up_to(seed, 11) ? i / most : SC_NONE, i % most};
        }
    }
    return (ScPodRound){{entrants, count, up_to(seed, 1), up_to(seed, 1), SC_PAIR_NEIGHBOURS},
                        least,
                        most,
                        rounds,
                        past};
}

typedef struct {
    int at[LEVELS];
} Cost;

static void add_pair(const ScPodRound *round, uint32_t a, uint32_t b, Cost *cost) {
    const ScSwissEntrant *one = &round->swiss.entrants[a], *other = &round->swiss.entrants[b];
    int met = 0, gap = (int)one->score_group - (int)other->score_group;
    for (size_t i = 0; i < round->past_rounds; i++) {
        uint32_t match = round->past[a * round->past_rounds + i].match;
        met += match != SC_NONE && match == round->past[b * round->past_rounds + i].match;
    }
    cost->at[REPEATS] += met > 0;
    cost->at[MEETINGS] += met * met;
    cost->at[SCORES] += gap * gap;
    cost->at[WISH] +=
        round->swiss.class_count && *one->classes != SC_NONE && *one->classes == *other->classes;
}

static bool is_cheaper(const Cost *a, const Cost *b) {
    size_t level = 0;
    while (level + 1 < LEVELS && a->at[level] == b->at[level])
        level++;
    return a->at[level] < b->at[level];
}

typedef struct {
    const ScPodRound *round;
    ScIndexList players, sizes;
    uint32_t members[MOST_PLAYERS][MOST_PLAYERS], filled[MOST_PLAYERS];
    Cost least;
} Brute;

/* Puts each player in turn in every pod with room, but only in the first empty one of a size. */
static void try_all(Brute *brute, size_t next, Cost cost) {
    if (!is_cheaper(&cost, &brute->least))
        return;
    if (next == brute->players.count)
        brute->least = cost;
    const uint32_t *sizes = brute->sizes.items;
    for (size_t pod = 0; pod < brute->sizes.count; pod++) {
        if (brute->filled[pod] == sizes[pod] ||
            (pod > 0 && sizes[pod - 1] == sizes[pod] && brute->filled[pod - 1] == 0))
            continue;
        Cost more = cost;
        for (size_t i = 0; i < brute->filled[pod]; i++)
            add_pair(brute->round, brute->players.items[next], brute->members[pod][i], &more);
        brute->members[pod][brute->filled[pod]++] = brute->players.items[next];
        try_all(brute, next + 1, more);
        brute->filled[pod]--;
    }
}

static int times_sat(const ScPodRound *round, uint32_t entrant, size_t seat) {
    int times = 0;
    for (size_t i = 0; i < round->past_rounds; i++) {
        ScSitting sitting = round->past[entrant * round->past_rounds + i];
        times += sitting.match != SC_NONE && sitting.seat == seat;
    }
    return times;
}

static int fewest_same_seats(const ScPodRound *round, ScIndexList pod, size_t seat, unsigned used) {
    int fewest = seat == pod.count ? 0 : INT32_MAX;
    for (size_t i = 0; i < pod.count; i++) {
        if (used >> i & 1)
            continue;
        int times = times_sat(round, pod.items[i], seat) +
                    fewest_same_seats(round, pod, seat + 1, used | 1U << i);
        fewest = times < fewest ? times : fewest;
    }
    return fewest;
}

static void check_seats(const ScPodRound *round, ScIndexList pod) {
    int same = 0;
    for (size_t seat = 0; seat < pod.count; seat++) {
        same += times_sat(round, pod.items[seat], seat);
        assert_true(round->swiss.balance_home || seat == 0 ||
                    pod.items[seat - 1] < pod.items[seat]);
    }
    if (round->swiss.balance_home)
        assert_int_equal(same, fewest_same_seats(round, pod, 0, 0));
}

/* Checks that everyone is in it once, and that the byes are fair. Returns what it costs. */
static Cost check_pairing(const ScPodRound *round, const ScPodPairing *pairing) {
    const ScSwissEntrant *entrants = round->swiss.entrants;
    int seen[MOST_PLAYERS] = {0};
    Cost cost = {0};
    SC_EACH(const uint32_t, bye, pairing->byes)
        seen[*bye]++;
    SC_EACH(const ScIndexList, pod, pairing->pods) {
        check_seats(round, *pod);
        SC_EACH(const uint32_t, player, *pod) {
            seen[*player]++;
            for (const uint32_t *other = pod->items; other < player; other++)
                add_pair(round, *player, *other, &cost);
            SC_EACH(const uint32_t, bye, pairing->byes)
                assert_true(entrants[*bye].byes + (*bye < *player) <= entrants[*player].byes);
        }
    }
    for (size_t i = 0; i < round->swiss.count; i++)
        assert_int_equal(seen[i], 1);
    return cost;
}

static Cost brute_force(ScArena *arena, const ScPodRound *round, const ScPodPairing *pairing) {
    Brute *brute = SC_NEW(arena, Brute);
    brute->round = round;
    brute->sizes = sc_pod_sizes(arena, (uint32_t)round->swiss.count, round->least, round->most);
    brute->least.at[REPEATS] = INT32_MAX;
    SC_EACH(const ScIndexList, pod, pairing->pods) {
        SC_EACH(const uint32_t, player, *pod)
            SC_PUSH(arena, brute->players, *player);
    }
    try_all(brute, 0, (Cost){0});
    return brute->least;
}

static void small_fields_match_brute_force(void **state) {
    enum { TRIALS = 150 };
    uint64_t seed = 1;
    int with_repeats = 0, with_byes = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t most = 3 + up_to(&seed, 2), least = most - up_to(&seed, most - 2);
        ScPodRound round = random_round(*state, &seed, 3 + up_to(&seed, 9), least, most);
        ScPodPairing pairing = sc_pair_pods(*state, &round);
        Cost cost = check_pairing(&round, &pairing), best = brute_force(*state, &round, &pairing);
        assert_true(pairing.is_proved);
        assert_memory_equal(&cost, &best, sizeof cost);
        with_repeats += cost.at[REPEATS] > 0;
        with_byes += pairing.byes.count > 0;
    }
    assert_enough(with_repeats, TRIALS / 3);
    assert_enough(with_byes, TRIALS / 8);
}

/* These are too large for a proof, so they test the search alone. */
static void larger_fields_have_the_fewest_repeats(void **state) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 8; trial++) {
        ScPodRound round = random_round(*state, &seed, 17 + up_to(&seed, 1), 3, 4);
        ScPodPairing pairing = sc_pair_pods(*state, &round);
        assert_false(pairing.is_proved);
        assert_int_equal(check_pairing(&round, &pairing).at[REPEATS],
                         brute_force(*state, &round, &pairing).at[REPEATS]);
    }
}

/* The best seeds of each match are those who go on, so together they must be the next round's. */
static void check_rung(const ScSidesPlan *sides, const ScRung *rung) {
    uint32_t sizes[MOST_PLAYERS] = {0};
    assert_int_equal(rung[1].field, rung->byes + rung->matches * rung->going);
    for (uint32_t seed = rung->byes; seed < rung->field; seed++)
        assert_int_equal(sizes[sc_match_of_seed(rung, seed)]++ < rung->going, seed < rung[1].field);
    for (uint32_t match = 0; match < rung->matches; match++) {
        assert_in_range(sizes[match], sides->least, sides->most);
        assert_in_range(sizes[match], sizes[0], sizes[0] + 1);
        assert_true(sizes[match] > rung->going);
    }
}

static void check_ladder(ScArena *arena, const ScSidesPlan *sides, uint32_t going, uint32_t field) {
    ScLadder ladder = sc_plan_ladder(arena, sides, going, field);
    assert_int_equal(ladder.items->field, field);
    assert_in_range(SC_LAST(ladder).field, sides->least, sides->most);
    for (size_t i = 0; i + 1 < ladder.count; i++) {
        const ScRung *rung = &ladder.items[i];
        check_rung(sides, rung);
        assert_true(rung->going == going || (i == 0 && rung->matches == 1 && rung->going > going));
    }
}

static void every_field_comes_down_to_a_final(void **state) {
    for (uint32_t most = 3; most <= 8; most++)
        for (uint32_t least = 2; least <= most; least++)
            for (uint32_t going = 1; going < most; going++)
                for (uint32_t field = least; field <= MOST_PLAYERS; field++)
                    check_ladder(*state, &(ScSidesPlan){least, .most = most}, going, field);
}

/* As Commander events cut. */
static void the_best_seeds_get_the_byes_that_a_cut_needs(void **state) {
    static const uint32_t cuts[][3] = {{7, 3, 1}, {10, 2, 2}, {13, 1, 3}, {16, 0, 4}, {40, 8, 8}};
    for (size_t i = 0; i < SC_COUNT(cuts); i++) {
        ScLadder ladder = sc_plan_ladder(*state, &(ScSidesPlan){4, .most = 4}, 1, cuts[i][0]);
        assert_int_equal(ladder.items->byes, cuts[i][1]);
        assert_int_equal(ladder.items->matches, cuts[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sizes_have_the_fewest_byes_and_the_most_full_matches),
        ARENA_TEST(small_fields_match_brute_force),
        ARENA_TEST(larger_fields_have_the_fewest_repeats),
        ARENA_TEST(every_field_comes_down_to_a_final),
        ARENA_TEST(the_best_seeds_get_the_byes_that_a_cut_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
