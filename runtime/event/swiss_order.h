/* The order that a Swiss round is paired in, and who was paired outside their score group in the
   rounds before it. */
#ifndef SC_EVENT_SWISS_ORDER_H
#define SC_EVENT_SWISS_ORDER_H

#include "runtime/event/matching/pairing.h"
#include "runtime/event/replay.h"

/* Those to pair in the group's open round, best first. Gives each place its score group. */
ScIndexList sc_swiss_order(ScAt at, const ScGroup *group, ScIndexList active,
                           ScSwissEntrant *entrants);

/* Gives each place its floats, in this stage and in any Swiss that it carries. A bye is none. */
void sc_count_floats(ScAt at, const ScGroup *group, ScIndexList order, ScSwissEntrant *entrants);

#endif
