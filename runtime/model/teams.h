/* Team matches, which are scored from the sums of their games. */
#ifndef SC_MODEL_TEAMS_H
#define SC_MODEL_TEAMS_H

#include "runtime/model/meetings.h"

typedef struct {
    ScLedger *ledger;   /* keeps entries; its sections are those of the games */
    ScIndexList *games; /* of each of its matches */
    /* Under a `sides` line, for each of its matches and each team there: its sides of the game, in
       the order in which they count. */
    const ScIndexList **crews;
} ScTeamMatches;

/* Sums and scores the meetings of a ledger that keeps its games. One with a game still to play
   is a fixture. Problems are reported against `file`. */
ScTeamMatches sc_score_teams(ScArena *arena, const ScLevel *level, ScRoster *teams,
                             const ScLedger *games, ScMeetingList meetings, const char *file,
                             ScDiagnostics *diagnostics);

/* Gives each team the division, group and traits of its first player. It is there while any of
   them is. */
void sc_describe_teams(const ScRoster *players, ScRoster *teams);

/* Adds an adjustment, whose entrant is a team, to their ledger. */
void sc_adjust_team(ScTeamMatches *matches, ScAdjustment adjustment);

#endif
