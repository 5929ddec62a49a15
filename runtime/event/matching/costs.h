/* What each possible pair of a Swiss round costs, as a row that keeps the priorities in order, and
   the search for pairs that are cheap enough to improve a matching. */
#ifndef SC_MATCHING_COSTS_H
#define SC_MATCHING_COSTS_H

#include "runtime/event/matching/matching.h"
#include "runtime/event/matching/pairing.h"

typedef struct {
    const ScSwissRound *round;
    /* Its top half is to meet its bottom half: it slides or folds, and is one even score group. */
    bool is_halved;
    size_t levels;
    struct ScDigit *digits; /* by priority: where it stands in a row */
    uint32_t **met;         /* by entrant: their opponents, sorted */
    uint32_t **crowds;      /* by entrant: their classes, but SC_NONE for any that is not common */
    uint32_t first_bye;     /* who is first in line for a bye */
} ScSwissCosts;

/* The round must have an entrant. */
ScSwissCosts sc_swiss_costs(ScArena *arena, const ScSwissRound *round);

void sc_swiss_pair_cost(const ScSwissCosts *costs, uint32_t a, uint32_t b, int64_t *cost);
void sc_swiss_bye_cost(const ScSwissCosts *costs, uint32_t entrant, int64_t *cost);

/* Whom an entrant of a halved round would meet if nothing stood in the way. */
uint32_t sc_swiss_ideal(const ScSwissCosts *costs, uint32_t entrant);

/* Sorts entrants into a few kinds, each alike in its common classes, its half, its floats and the
   side it is due. */
int sc_swiss_kind_order(const ScSwissCosts *costs, uint32_t a, uint32_t b);

/* At most the cost of pairing `a` with anyone from `first` to `last` who is of their kind. */
void sc_swiss_least_cost(const ScSwissCosts *costs, uint32_t a, uint32_t first, uint32_t last,
                         int64_t *cost);

/* How the steps from an entrant go, along a stretch of one kind. SC_LEVEL also stands for any way
   that is not one of the others. */
typedef enum { SC_LEVEL, SC_RISING, SC_FALLING, SC_SLOPE_COUNT } ScSlope;
ScSlope sc_swiss_slope(const ScSwissCosts *costs, uint32_t a, uint32_t first, uint32_t last);

/* An entrant's height on a slope. Whoever sees that slope pays at least its least cost, and on top
   of that the climb from its lowest end. */
void sc_swiss_climb(const ScSwissCosts *costs, ScSlope slope, uint32_t entrant, int64_t *cost);

/* Gives two entrants their sides. */
ScPair sc_swiss_seat(const ScSwissRound *round, uint32_t better, uint32_t worse);

/* audit.c */

/* The entrants sorted by kind, and in pairing order within each. */
const uint32_t *sc_swiss_by_kind(ScArena *arena, const ScSwissCosts *costs);

/* Pairs that might improve the matching, as two entrants each, with at most one pair for each
   entrant on average. If there are none, no pairing of the whole field is cheaper. */
ScIndexList sc_swiss_audit(ScArena *arena, const ScSwissCosts *costs, const uint32_t *by_kind,
                           const ScMatching *matching);

/* cheapest.c: each entrant's mate in the cheapest pairing, or the number of entrants for a bye. */
uint32_t *sc_swiss_cheapest(ScArena *arena, const ScSwissCosts *costs);

#endif
