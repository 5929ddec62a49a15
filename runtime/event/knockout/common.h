/* What knockouts of pairs (pairs.h) and of pods (heats.c) are built on. */
#ifndef SC_KNOCKOUT_COMMON_H
#define SC_KNOCKOUT_COMMON_H

#include "runtime/event/replay.h"

/* common.c: their table, and their misfits. */

/* Orders the group by `places`, which has one for each seed, or 0 while they are in. */
void sc_order_by_places(ScAt at, ScGroup *group, const uint32_t *places);
/* Notes in a set that the bracket lets an entrant through a round with no match. */
void sc_allow_bye(ScArena *arena, ScMap *byes, uint32_t entrant, uint32_t round);
/* A written bye scores, so it must be one of those. */
void sc_check_bracket_byes(ScAt at, const ScMap *byes);
/* Reports a row of one who lost in the match `lost`. */
void sc_refuse_beaten(ScAt at, uint32_t match, size_t side, uint32_t lost);
/* Adds the rows that brought an entrant here: their `latest` of the stage, unless it is SC_NONE. */
void sc_add_rows_behind(ScAt at, uint32_t entrant, uint32_t latest, ScIndexList *rows);
/* Reports a match that the bracket does not have, by those rows or else by the seeds. */
void sc_refuse_stray(ScAt at, uint32_t match, const char *fault, ScIndexList rows);

/* finish.c: how the sides of a heat finished. */

typedef struct {
    uint32_t side;  /* of the heat */
    uint32_t place; /* as scored, or one of those below */
    uint32_t split; /* the rank that the stage's keys give among those who share it, or 0 */
} ScFinisher;
enum { SC_DID_NOT_COME = SC_MAX_SIDES + 2, SC_WAS_OUT };

/* Best first, and those who are level by seed. The heat has a result, or needs none. */
ScFinisher *sc_finishers_of(ScAt at, const ScHeat *heat);
static inline bool sc_finish_level(const ScFinisher *a, const ScFinisher *b) {
    return a->place == b->place && a->split == b->split;
}
/* Whether a side is there to play the heat. */
bool sc_is_expected(const ScEvent *event, const ScHeat *heat, const ScHeatSide *side);
/* False, after saying so among `doubts`, if a tie decides who goes on. */
bool sc_cut_is_clear(ScAt at, const ScHeat *heat, const ScFinisher *finishers,
                     ScDiagnostics *doubts);

#endif
