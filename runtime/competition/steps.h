/* The steps of opening a competition that change what was loaded. */
#ifndef SC_COMPETITION_STEPS_H
#define SC_COMPETITION_STEPS_H

#include "runtime/competition/competition.h"

/* drops.c: comes before the team matches are summed. */
void sc_apply_drops(ScCompetition *competition);

/* empty_boards.c: so does this, in an event with a `lineup`. The ledger must keep its entries. */
void sc_forfeit_empty_boards(ScCompetition *competition, ScMeetingList meetings);

/* filing.c: comes after a replay that found no fault. */
void sc_file_rows(ScCompetition *competition);

#endif
