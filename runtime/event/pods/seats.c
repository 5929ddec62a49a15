/* `balance home` in a pod: an assignment of its entrants to its seats. */
#include "runtime/event/pods/search.h"

#include "runtime/event/matching/assignment.h"

enum { SEAT_BITS = 64 };

/* Adds how often the entrant has had each of the first so many seats. */
static void count_seats(const ScPodRound *round, uint32_t entrant, size_t seats, int64_t *times) {
    const ScSitting *past = sc_sittings_of(round, entrant);
    for (size_t i = 0; i < round->past_rounds; i++)
        if (past[i].match != SC_NONE && past[i].seat < seats)
            times[past[i].seat]++;
}

uint64_t sc_spent_seats(const ScPodRound *round, uint32_t entrant) {
    size_t seats = round->most < SEAT_BITS ? round->most : SEAT_BITS;
    int64_t times[SEAT_BITS] = {0}, fewest = INT64_MAX;
    count_seats(round, entrant, seats, times);
    for (size_t seat = 0; seat < seats; seat++)
        fewest = times[seat] < fewest ? times[seat] : fewest;
    uint64_t spent = 0;
    for (size_t seat = 0; seat < seats; seat++)
        spent |= (uint64_t)(times[seat] > fewest) << seat;
    return spent;
}

static uint64_t sum_of_seats(const ScPodRound *round, uint32_t entrant) {
    const ScSitting *past = sc_sittings_of(round, entrant);
    uint64_t sum = 0;
    for (size_t i = 0; i < round->past_rounds; i++)
        sum += past[i].match != SC_NONE ? past[i].seat : 0;
    return sum;
}

static int latest_first(const void *a, const void *b, const void *round) {
    uint64_t one = sum_of_seats(round, *(const uint32_t *)a),
             other = sum_of_seats(round, *(const uint32_t *)b);
    return SC_ORDER(other, one);
}

/* Those who have sat latest choose first, and take the earliest seat that is as good as any. */
void sc_balance_seats(ScArena *arena, const ScPodRound *round, ScIndexList pod) {
    ScArena *scratch = sc_arena_child(arena);
    size_t size = pod.count;
    uint32_t *rows = sc_copy(scratch, pod.items, size, sizeof *rows);
    sc_sort(scratch, rows, size, sizeof *rows, latest_first, round);
    int64_t *costs = SC_NEW_ARRAY(scratch, int64_t, size * size);
    for (size_t row = 0; row < size; row++)
        count_seats(round, rows[row], size, costs + row * size);
    const uint32_t *holders = sc_assign(scratch, costs, (uint32_t)size);
    for (size_t seat = 0; seat < size; seat++)
        pod.items[seat] = rows[holders[seat]];
    sc_arena_free(scratch);
}
