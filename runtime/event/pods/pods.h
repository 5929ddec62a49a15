/* Splits one Swiss round into matches of more than two sides. Like matching/, this knows nothing of
   ledgers or rules. */
#ifndef SC_PODS_PODS_H
#define SC_PODS_PODS_H

#include "runtime/event/matching/pairing.h"

/* Where someone sat in an earlier round. */
typedef struct {
    uint32_t match; /* any number that only its sides share, or SC_NONE */
    uint32_t seat;  /* from 0 */
} ScSitting;

typedef struct {
    ScSwissRound swiss; /* of its entrants, only the score groups, byes and classes are read */
    uint32_t least, most;
    size_t past_rounds;
    const ScSitting *past; /* so many for each entrant in turn */
} ScPodRound;

typedef struct {
    SC_LIST(ScIndexList) pods; /* from the top table down, each in the order of its seats */
    ScIndexList byes;
    bool is_proved; /* no other pods of those who play are better */
} ScPodPairing;

/* Whether so many make up whole matches. */
bool sc_can_split(uint32_t count, uint32_t least, uint32_t most);
/* The sizes of the matches, largest first. Any who are left over have byes. */
ScIndexList sc_pod_sizes(ScArena *arena, uint32_t entrants, uint32_t least, uint32_t most);

ScPodPairing sc_pair_pods(ScArena *arena, const ScPodRound *round);

static inline const ScSitting *sc_sittings_of(const ScPodRound *round, uint32_t entrant) {
    return round->past + entrant * round->past_rounds;
}

static inline uint32_t sc_times_met(const ScPodRound *round, uint32_t a, uint32_t b) {
    const ScSitting *one = sc_sittings_of(round, a), *other = sc_sittings_of(round, b);
    uint32_t times = 0;
    for (size_t i = 0; i < round->past_rounds; i++)
        times += (one[i].match == other[i].match) & (one[i].match != SC_NONE);
    return times;
}

#endif
