/* A player with no opponent in a match between two teams wins by forfeit. A row that names both
   teams was read so. Any other was read as a bye, and is scored again here. */
#include "runtime/competition/steps.h"

/* False after an error. */
static bool forfeit_board(ScCompetition *competition, ScScorer *scorer, uint32_t game,
                          uint32_t short_team) {
    ScLedger *ledger = competition->results->games;
    ScMatch *match = scorer->block.matches;
    sc_ledger_restore(ledger, game, &scorer->block);
    match->by_side[1].team = short_team;
    sc_forfeit_empty_board(match);
    sc_scorer_run(scorer);
    if (scorer->block.unmet[0] == SC_NONE) {
        sc_ledger_settle(ledger, game, &scorer->block);
        return true;
    }
    const ScGuard *guard = &ledger->level->guards.items[scorer->block.unmet[0]];
    ScDiagnostic *error = sc_diagnose(
        competition->diagnostics, SC_SEVERITY_ERROR, "team", competition->results->files.name,
        match->line, "`%s` forfeits this empty board, but %s",
        competition->results->teams.entrants.items[short_team].name, guard->message);
    error->help = guard->help;
    sc_hint_price(competition->diagnostics, error, guard, ledger->level, match);
    return false;
}

void sc_forfeit_empty_boards(ScCompetition *competition, ScMeetingList meetings) {
    const ScLedger *ledger = competition->results->games;
    ScScorer *scorer = sc_scorer_new(competition->arena, ledger->level);
    SC_EACH(const ScMeeting, meeting, meetings) {
        for (size_t i = 0; i < meeting->games.count && !sc_match_is_bye(&meeting->match); i++) {
            const ScMatch *game = &ledger->matches.items[meeting->games.items[i]];
            if (sc_match_is_bye(game) && !game->is_empty_board &&
                !forfeit_board(competition, scorer, meeting->games.items[i],
                               meeting->match.sides[!meeting->is_turned[i]]))
                return;
        }
    }
}
