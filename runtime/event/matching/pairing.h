/* Pairs one Swiss round by a minimum-cost matching. This is all that the rest of the tree sees of
   this folder, which knows nothing of ledgers or rules. */
#ifndef SC_MATCHING_PAIRING_H
#define SC_MATCHING_PAIRING_H

#include "runtime/base/list.h"
#include "runtime/program/plan.h"

/* Entrants are numbered in pairing order, best first, with ties already settled. */
typedef struct {
    uint32_t score_group; /* rises from 0, and is shared by those level on the first key */
    uint32_t byes;
    int32_t home_balance; /* matches at home, less those away */
    int32_t last_home;    /* 1 if their last match was at home, -1 if away, else 0 */
    uint32_t ups, downs;  /* times paired with a higher or a lower group, if that is to count */
    ScIndexList met;      /* opponents so far, once for each match */
    /* For each `avoid same` in force, a number that is shared by those to keep apart, or
       SC_NONE. */
    const uint32_t *classes;
} ScSwissEntrant;

typedef struct {
    const ScSwissEntrant *entrants;
    size_t count, class_count;
    bool balance_home;
    ScPairMethod method;
} ScSwissRound;

typedef struct {
    uint32_t home, away;
} ScPair;

typedef struct {
    SC_LIST(ScPair) pairs; /* from the top table down */
    uint32_t bye;          /* or SC_NONE */
} ScSwissPairing;

/* Always pairs everyone but the bye. */
ScSwissPairing sc_pair_swiss(ScArena *arena, const ScSwissRound *round);

#endif
