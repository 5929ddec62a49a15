/* What a row states that the rules work out for themselves: its winner, and computed points. Where
   the two differ, one of them is wrong, and nothing tells which. */
#ifndef SC_LOAD_RESULTS_STATED_H
#define SC_LOAD_RESULTS_STATED_H

#include "runtime/load/results/entry.h"

typedef enum { SC_WINNER_A, SC_WINNER_B, SC_WINNER_DRAW, SC_WINNER_NONE } ScWinner;

/* Nobody wins if both sides lose, or if the only one forfeits. */
ScWinner sc_winner_of(const ScMatch *match);
/* `a`, `b`, `draw` or `none`. */
const char *sc_winner_word(ScWinner winner);

/* Whether the field counts a tier that lies below what the match's score shows. */
static inline bool sc_is_uncounted(const ScFormat *format, const ScField *field,
                                   const ScSubScores *given) {
    return field->origin == SC_ORIGIN_COUNTED && given->is_partial &&
           !((given->is_only_count ? sc_tiers_in_count : sc_tiers_in_score)(format) >>
                 field->source &
             1);
}

static inline bool sc_states_anything(const ScBinding *binding) {
    return binding->stated.count > 0 || binding->echoes.count > 0 || binding->winner != SC_NONE;
}

/* Once the block is scored: the first thing that the row states otherwise than the rules. */
ScDiagnostic *sc_check_stated(const ScEntry *entry);

#endif
