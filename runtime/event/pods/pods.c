/* The sizes and the byes are settled first. The rest are then put in pods by a search, which a
   small field follows with a proof, and last each pod is seated. No fast method is known to find
   the best pods, so those of a larger field are not proved the best. */
#include "runtime/event/pods/search.h"

bool sc_can_split(uint32_t count, uint32_t least, uint32_t most) {
    return (count + most - 1) / most * least <= count;
}

ScIndexList sc_pod_sizes(ScArena *arena, uint32_t entrants, uint32_t least, uint32_t most) {
    uint32_t rest = sc_can_split(entrants, least, most) ? entrants : entrants / most * most;
    ScIndexList sizes = {0};
    for (; rest >= most && sc_can_split(rest - most, least, most); rest -= most)
        SC_PUSH(arena, sizes, most);
    for (uint32_t pods = (rest + most - 1) / most; pods > 0; pods--) {
        SC_PUSH(arena, sizes, (rest + pods - 1) / pods);
        rest -= SC_LAST(sizes);
    }
    return sizes;
}

static int by_claim_to_play(const void *a, const void *b, const void *context) {
    const ScSwissEntrant *entrants = context;
    return SC_ORDER(entrants[*(const uint32_t *)b].byes, entrants[*(const uint32_t *)a].byes);
}

/* Byes go to those who have had the fewest, and among them to the lowest. */
static ScPodField field_of(ScArena *arena, const ScPodRound *round, ScIndexList *byes) {
    uint32_t count = (uint32_t)round->swiss.count;
    ScPodField field = {round, .sizes = sc_pod_sizes(arena, count, round->least, round->most)};
    uint32_t *order = SC_NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    sc_sort(arena, order, count, sizeof *order, by_claim_to_play, round->swiss.entrants);
    size_t playing = 0;
    SC_EACH(const uint32_t, size, field.sizes)
        playing += *size;
    field.players = (ScIndexList){order, playing, playing};
    *byes = (ScIndexList){order + playing, count - playing, count - playing};
    sc_sort_indices(arena, field.players);
    sc_sort_indices(arena, *byes);
    uint64_t *spent = SC_NEW_ARRAY(arena, uint64_t, playing);
    for (size_t i = 0; i < playing && round->swiss.balance_home; i++)
        spent[i] = sc_spent_seats(round, order[i]);
    field.spent = spent;
    return field;
}

ScPodPairing sc_pair_pods(ScArena *arena, const ScPodRound *round) {
    ScPodPairing pairing = {.is_proved = true};
    ScPodField field = field_of(arena, round, &pairing.byes);
    ScArena *scratch = sc_arena_child(arena);
    uint32_t *pod_of = SC_NEW_ARRAY(scratch, uint32_t, field.players.count),
             *tables = SC_NEW_ARRAY(scratch, uint32_t, field.sizes.count); /* from 1, by pod */
    if (field.sizes.count > 1)
        pairing.is_proved =
            sc_exhaust_pods(scratch, &field, sc_search_pods(scratch, &field, pod_of), pod_of);
    for (size_t player = 0; player < field.players.count; player++) {
        uint32_t *table = &tables[pod_of[player]];
        if (*table == 0) {
            SC_PUSH(arena, pairing.pods, (ScIndexList){0});
            *table = (uint32_t)pairing.pods.count;
        }
        SC_PUSH(arena, pairing.pods.items[*table - 1], field.players.items[player]);
    }
    for (size_t i = 0; i < pairing.pods.count && round->swiss.balance_home; i++)
        sc_balance_seats(scratch, round, pairing.pods.items[i]);
    sc_arena_free(scratch);
    return pairing;
}
