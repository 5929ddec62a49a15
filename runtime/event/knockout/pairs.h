/* What the files of a knockout of pairs share. To follow one, start at knockout.c.

   The files are declared below from the bottom up: none calls one that is declared after it. */
#ifndef SC_KNOCKOUT_PAIRS_H
#define SC_KNOCKOUT_PAIRS_H

#include "runtime/event/knockout/common.h"

/* How far a seed has come. */
typedef struct {
    ScIndexList rows; /* their matches, by round */
    ScIndexList byes, adjustments;
    uint32_t latest; /* the last of their rows that a tie took, or SC_NONE */
    uint32_t tie;    /* the last that they reached, or SC_NONE */
} ScSeedRun;

typedef struct {
    ScAt at;
    ScEntrantMap seeds;
    ScSeedRun *runs;     /* by seed */
    uint32_t *places;    /* by seed: 0 while they are in */
    ScIndexList rows;    /* all but the byes, by round */
    ScMap taken;         /* the set of those that a tie has */
    ScDiagnostics level; /* ties that the keys do not decide */
} ScKnockout;

static inline bool sc_is_entrant(uint32_t side) {
    return side < SC_UNDECIDED_SIDE;
}

/* Of a row that is no bye. */
static inline uint32_t sc_opponent_in(const ScEvent *event, uint32_t match, uint32_t entrant) {
    const uint32_t *sides = sc_match_at(event, match)->sides;
    return sides[sides[0] == entrant];
}

/* bracket.c */

/* How many rounds it takes to get down to one. */
uint32_t sc_bracket_depth(size_t entrants);
/* How many matches a tie can take. */
uint32_t sc_legs_of(const ScStagePlan *plan, bool is_final);
uint32_t sc_knockout_rounds(ScAt at, size_t entrants);
/* The seed, from 0, in a slot: 1 meets last, and the best meet as late as they can. */
uint32_t sc_seed_in(uint32_t slot, uint32_t size);
/* Lists the stage's ties, with the seeds in place. */
void sc_build_bracket(ScArena *arena, ScStage *stage, ScIndexList seeds);

/* runs.c */

/* Shares out the stage's rows and adjustments to its seeds. */
ScKnockout sc_start_knockout(ScAt at);
/* NULL for one who is no seed. */
ScSeedRun *sc_run_of(const ScKnockout *knockout, uint32_t entrant);
/* A seed's earliest row that no tie has, against an opponent or, with SC_NONE, anyone. A row with
   no round counts as coming just after `round`. SC_NONE if there is none. */
uint32_t sc_next_row(const ScKnockout *knockout, uint32_t entrant, uint32_t opponent,
                     uint32_t round);
void sc_take_row(ScKnockout *knockout, ScTie *tie, uint32_t match);
bool sc_is_taken(const ScKnockout *knockout, uint32_t match);
/* The earliest row that no tie has, or SC_NONE. */
uint32_t sc_first_stray(const ScKnockout *knockout);

/* keys.c: the side that the stage's keys put ahead over a tie's rows, or SC_NONE after saying that
   they are level. */
uint32_t sc_side_ahead(ScKnockout *knockout, ScTie *tie);

/* legs.c: gives a tie its rows, its schedule, its winner and its loser. */
void sc_play_legs(ScKnockout *knockout, ScTie *tie);

/* apart.c */

/* What a seed has for each of the stage's `avoid` lines: a number from 0 that those who share it
   have in common, or SC_NONE. */
typedef struct {
    uint32_t of[SC_MAX_WISHES];
} ScKin;
/* By seed. */
ScKin *sc_kin_of(ScAt at);
/* The stage's entrants, seeded so that kin can meet as late as possible. */
ScIndexList sc_seeds_apart(ScAt at);

/* draw.c */

/* Gives sides and sources to the `count` ties of a round, once those before `first` are played. */
void sc_draw_round(ScKnockout *knockout, uint32_t first, uint32_t count);
/* Reorders the ties of each round so that neighbours feed the same tie of the next. */
void sc_untangle_bracket(ScArena *arena, ScStage *stage);

/* strays.c */

/* Reports ties that are level, and rows and byes that the bracket does not have. */
void sc_report_faults(const ScKnockout *knockout);
/* Gives places from the rows alone, in place of the bracket. Returns whether all are played. */
bool sc_place_by_rows(ScKnockout *knockout);

#endif
