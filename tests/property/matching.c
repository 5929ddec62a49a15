/* The blossom algorithm against brute force, and against its own proof, on random graphs. */
#include "runtime/event/matching/matching.h"
#include "tests/support/arena.h"
#include "tests/support/random_rules.h"

#include <string.h>

enum { LEVELS = 2, SMALL = 12, LARGE = 120 };

typedef struct {
    bool exists;
    int64_t at[LEVELS];
} Cost;

typedef struct {
    ScGraph graph;
    Cost edges[LARGE][LARGE];
} Problem;

static Problem *random_problem(ScArena *arena, uint64_t *seed, int64_t most) {
    Problem *problem = SC_NEW(arena, Problem);
    uint32_t count = 2 * (uint32_t)random_between(seed, 0, most / 2);
    int64_t degree = random_between(seed, 2, 12), spread = 1 << random_between(seed, 0, 8);
    problem->graph = (ScGraph){.vertex_count = count, .levels = LEVELS};
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++) {
            if (random_between(seed, 0, count) > degree)
                continue;
            Cost cost = {.exists = true};
            for (size_t level = 0; level < LEVELS; level++)
                cost.at[level] = random_between(seed, -1, spread);
            problem->edges[a][b] = problem->edges[b][a] = cost;
            memcpy(sc_graph_add(arena, &problem->graph, a, b), cost.at, sizeof cost.at);
        }
    return problem;
}

static Cost plus(Cost a, Cost b) {
    return (Cost){a.exists && b.exists, {a.at[0] + b.at[0], a.at[1] + b.at[1]}};
}

static Cost brute_force(const Problem *problem, uint32_t left) {
    Cost best = {.exists = !left};
    uint32_t a = 0;
    while (left && !(left >> a & 1))
        a++;
    for (uint32_t b = a + 1; left >> b; b++) {
        if (!(left >> b & 1) || !problem->edges[a][b].exists)
            continue;
        Cost cost = plus(problem->edges[a][b], brute_force(problem, left ^ 1U << a ^ 1U << b));
        if (cost.exists && (!best.exists || sc_cost_order(cost.at, best.at, LEVELS) < 0))
            best = cost;
    }
    return best;
}

static Cost cost_of_matching(const Problem *problem, const uint32_t *mates) {
    Cost total = {.exists = true};
    for (uint32_t v = 0; v < problem->graph.vertex_count; v++) {
        assert_int_equal(mates[mates[v]], v);
        if (v <= mates[v])
            total = plus(total, problem->edges[v][mates[v]]);
    }
    assert_true(total.exists);
    return total;
}

static void small_graphs_match_brute_force(void **state) {
    uint64_t seed = 1;
    size_t impossible = 0;
    for (int trial = 0; trial < 3000; trial++) {
        ScArena *arena = sc_arena_child(*state);
        const Problem *problem = random_problem(arena, &seed, SMALL);
        Cost best = brute_force(problem, (1U << problem->graph.vertex_count) - 1);
        ScMatching matching;
        bool found = sc_solve_matching(arena, &problem->graph, NULL, &matching);
        assert_int_equal(found, best.exists);
        impossible += !found;
        if (found) {
            Cost cost = cost_of_matching(problem, matching.mates);
            assert_memory_equal(cost.at, best.at, sizeof best.at);
        }
        sc_arena_free(arena);
    }
    assert_in_range(impossible, 50, 1500);
}

static int sign_of_slack(const Problem *problem, const ScMatching *matching, size_t a, size_t b) {
    uint32_t p = matching->places[a], q = matching->places[b];
    const int64_t *shared = sc_matching_shared_dual(matching, p < q ? p : q, p < q ? q : p);
    int64_t slack[LEVELS], zero[LEVELS] = {0};
    for (size_t level = 0; level < LEVELS; level++)
        slack[level] = SC_DUAL_SCALE * problem->edges[a][b].at[level] + 2 * shared[level] -
                       matching->duals[a * LEVELS + level] - matching->duals[b * LEVELS + level];
    return sc_cost_order(slack, zero, LEVELS);
}

static void large_graphs_have_no_negative_slack_and_tight_mates(void **state) {
    uint64_t seed = 2;
    size_t solved = 0;
    for (int trial = 0; trial < 400; trial++) {
        ScArena *arena = sc_arena_child(*state);
        const Problem *problem = random_problem(arena, &seed, LARGE);
        ScMatching matching;
        if (sc_solve_matching(arena, &problem->graph, NULL, &matching)) {
            solved++;
            cost_of_matching(problem, matching.mates);
            const ScIndexList *ends = &problem->graph.ends;
            for (size_t i = 0; i < ends->count; i += 2) {
                uint32_t a = ends->items[i], b = ends->items[i + 1];
                int sign = sign_of_slack(problem, &matching, a, b);
                assert_true(matching.mates[a] == b ? sign == 0 : sign >= 0);
            }
        }
        sc_arena_free(arena);
    }
    assert_true(solved > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(small_graphs_match_brute_force),
        ARENA_TEST(large_graphs_have_no_negative_slack_and_tight_mates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
