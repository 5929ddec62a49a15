/* A round is a minimum-cost perfect matching of the entrants, with one more vertex for the bye if
   they are odd. So the whole round is chosen at once, and not group by group from the top as in
   FIDE's Dutch system. cheapest.c solves it among near neighbours first, and audit.c then uses the
   duals either to prove that no other pair would help or to name pairs to add.

   Who is in a group's top half depends on who leaves the group. So under `pair slide` and `pair
   fold`, that matching settles only the bye and the pairs across groups. What is left of each group
   is then matched as a round of its own. */
#include "runtime/event/matching/pairing.h"

#include "runtime/event/matching/costs.h"

/* 1-4 and 2-3 step over as many places as 1-3 and 2-4, but are less even. Where nothing else
   separates the two, this changes the first into the second. `rows` is room for four costs. */
static void even_out(const ScSwissCosts *costs, uint32_t *mates, uint32_t a, int64_t *rows) {
    uint32_t b = a + 1, c = mates[b], d = mates[a];
    if (c < b || d < c || d == costs->round->count)
        return;
    size_t levels = costs->levels;
    int64_t *ad = rows, *bc = ad + levels, *ac = bc + levels, *bd = ac + levels;
    sc_swiss_pair_cost(costs, a, d, ad);
    sc_swiss_pair_cost(costs, b, c, bc);
    sc_swiss_pair_cost(costs, a, c, ac);
    sc_swiss_pair_cost(costs, b, d, bd);
    for (size_t level = 0; level < levels; level++)
        if (ad[level] + bc[level] != ac[level] + bd[level])
            return;
    mates[a] = c;
    mates[c] = a;
    mates[b] = d;
    mates[d] = b;
}

/* A round of only these, who are in one score group. `numbers` has SC_NONE for the rest of it. */
static ScSwissRound round_among(ScArena *arena, const ScSwissRound *whole, ScIndexList members,
                                const uint32_t *numbers) {
    ScSwissEntrant *entrants = SC_NEW_ARRAY(arena, ScSwissEntrant, members.count);
    for (size_t i = 0; i < members.count; i++) {
        const ScSwissEntrant *member = &whole->entrants[members.items[i]];
        entrants[i] = (ScSwissEntrant){.home_balance = member->home_balance,
                                       .last_home = member->last_home,
                                       .classes = member->classes};
        SC_EACH(const uint32_t, opponent, member->met) {
            if (whole->entrants[*opponent].score_group == member->score_group)
                SC_PUSH(arena, entrants[i].met, numbers[*opponent]);
        }
    }
    ScSwissRound round = *whole;
    round.entrants = entrants;
    round.count = members.count;
    return round;
}

static uint32_t *find_mates(ScArena *arena, const ScSwissRound *round);

/* Pairs again, half against half, those whose mates are in their own score group. */
static void halve_groups(ScArena *arena, const ScSwissRound *round, uint32_t *mates) {
    const ScSwissEntrant *entrants = round->entrants;
    uint32_t *numbers = SC_NEW_ARRAY(arena, uint32_t, round->count);
    for (uint32_t next = 0; next < round->count;) {
        uint32_t group = entrants[next].score_group;
        ScIndexList members = {0};
        for (; next < round->count && entrants[next].score_group == group; next++) {
            bool stays = mates[next] < round->count && entrants[mates[next]].score_group == group;
            numbers[next] = stays ? (uint32_t)members.count : SC_NONE;
            if (stays)
                SC_PUSH(arena, members, next);
        }
        if (members.count <= 2)
            continue;
        ScArena *scratch = sc_arena_child(arena);
        ScSwissRound part = round_among(scratch, round, members, numbers);
        const uint32_t *within = find_mates(scratch, &part);
        for (size_t i = 0; i < members.count; i++)
            mates[members.items[i]] = members.items[within[i]];
        sc_arena_free(scratch);
    }
}

static uint32_t *find_mates(ScArena *arena, const ScSwissRound *round) {
    ScSwissCosts costs = sc_swiss_costs(arena, round);
    uint32_t *mates = sc_swiss_cheapest(arena, &costs);
    if (round->method == SC_PAIR_NEIGHBOURS) {
        int64_t *rows = SC_NEW_ARRAY(arena, int64_t, 4 * costs.levels);
        for (uint32_t entrant = 0; entrant + 1 < round->count; entrant++)
            even_out(&costs, mates, entrant, rows);
    } else if (!costs.is_halved) {
        halve_groups(arena, round, mates);
    }
    return mates;
}

ScSwissPairing sc_pair_swiss(ScArena *arena, const ScSwissRound *round) {
    ScSwissPairing pairing = {.bye = SC_NONE};
    if (!round->count)
        return pairing;
    ScArena *scratch = sc_arena_child(arena);
    const uint32_t *mates = find_mates(scratch, round);
    for (uint32_t entrant = 0; entrant < round->count; entrant++) {
        if (mates[entrant] == round->count)
            pairing.bye = entrant;
        else if (entrant < mates[entrant])
            SC_PUSH(arena, pairing.pairs, sc_swiss_seat(round, entrant, mates[entrant]));
    }
    sc_arena_free(scratch);
    return pairing;
}
