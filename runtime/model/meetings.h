/* Which games make up each team match. Between two sides, it is those of a pair of teams in a
   round, so that each game is in one meeting and a team has one a round. Under a `sides` line, each
   game is a meeting of the teams that have a side in it. */
#ifndef SC_MODEL_MEETINGS_H
#define SC_MODEL_MEETINGS_H

#include "runtime/base/diagnostic.h"
#include "runtime/model/ledger.h"

#define SC_EVERY_GAME_HELP                                                                         \
    "give every game a row: with no result if it is still to be played, or with `forfeit` as "     \
    "`both` if it never will be"

typedef struct {
    ScMatch match; /* between teams, and not yet scored */
    ScIndexList games;
    bool *is_turned;    /* between two teams, for each game: its second side is the first team's */
    ScIndexList *crews; /* under a `sides` line: the sides of its one game that each team has */
} ScMeeting;
typedef SC_LIST(ScMeeting) ScMeetingList;

/* In the order of the results. One that lacks games of the plan's `lineup` is a fixture. Problems
   are reported against `file`. */
ScMeetingList sc_gather_meetings(ScArena *arena, const ScEventPlan *plan, const ScRoster *teams,
                                 const ScLedger *games, const char *file,
                                 ScDiagnostics *diagnostics);

/* Whether a team match has fewer games than a line-up, though a team has a player for another. A
   bye that is forfeited needs no more. */
bool sc_lacks_games(const ScLedger *ledger, const ScIndexList *members, const ScMatch *match,
                    ScIndexList games, uint32_t lineup);

/* For each team, the players whom the entrants list in it. */
ScIndexList *sc_members_of_teams(ScArena *arena, const ScRoster *players, const ScRoster *teams);

/* Whether they have joined by a round, and not yet dropped. */
static inline bool sc_is_present(const ScEntrant *player, uint32_t round) {
    return player->joined <= round && player->dropped >= round;
}

/* Those of a team's members who are. */
ScIndexList sc_players_present(ScArena *arena, const ScRoster *players, ScIndexList members,
                               uint32_t round);

#endif
