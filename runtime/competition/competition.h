/* An open competition: its files read and scored, drops applied, team matches summed, and its event
   replayed. It holds nothing that the files do not say, so a corrected file is simply opened again.

   Functions that return a bool give false after an error, which is among the diagnostics. */
#ifndef SC_COMPETITION_COMPETITION_H
#define SC_COMPETITION_COMPETITION_H

#include "runtime/event/calendar.h"
#include "runtime/event/event.h"
#include "runtime/load/load.h"
#include "runtime/model/teams.h"
#include "runtime/rank/ranking.h"

typedef struct {
    /* The caller fills these in. */
    ScArena *arena;
    ScDiagnostics *diagnostics;
    const ScProgram *program;
    ScLoadRequest request; /* its `keep` is raised to whatever the rules need */
    ScCalendar calendar;
    uint64_t seed;
    bool of_teams;   /* it is the teams that are asked about */
    bool by_pairing; /* tables are ordered by `pair by` */

    ScResults *results;
    ScTeamMatches teams;          /* empty unless both the rules and the results have teams */
    ScEvent *event;               /* NULL until it is replayed */
    ScIndexList players_sections; /* in an event of teams: those with rows, in the event's order */
} ScCompetition;

/* One ranked table. */
typedef struct {
    const ScSection *section;
    ScRanking ranking;
    bool is_knockout; /* so it is ordered by how far each has gone, and not by its keys */
} ScStanding;
typedef SC_LIST(ScStanding) ScStandingList;

/* Rules with stages are replayed at once, since that is what puts each row in its table. */
bool sc_competition_open(ScCompetition *competition);
/* Replays the event if that is still to do. Rules without stages are an open-ended Swiss. */
bool sc_competition_replay(ScCompetition *competition);
/* Every table of the games' ledger, or of the teams'. */
bool sc_competition_rank(ScCompetition *competition, const ScLedger *ledger,
                         ScStandingList *standings);

/* The teams' ledger or the games', as was asked. */
static inline const ScLedger *sc_competition_ledger(const ScCompetition *competition) {
    return competition->of_teams ? competition->teams.ledger : competition->results->games;
}

#endif
