/* Refuses team matches that were typed with too few games, or too many. */
#include "runtime/event/replay.h"

static size_t players_present(const ScEvent *event, uint32_t team, uint32_t round) {
    return sc_players_present(event->arena, event->games->roster, event->members[team], round)
        .count;
}

/* Teams may have reserves, so fewer games than players is no fault in itself. */
static void check_match(ScEvent *event, uint32_t index) {
    const ScMatch *match = sc_match_at(event, index);
    size_t games = event->boards[index].count, boards = SIZE_MAX;
    for (size_t side = 0; side < 2; side++) {
        size_t present = players_present(event, match->sides[side], match->round);
        boards = present < boards ? present : boards;
    }
    if (!match->fixture && 2 * games <= boards)
        SC_ROW_ERROR(event, "team", index,
                     "the match between %s has %zu game%s, but both have players for %zu",
                     sc_names_text(event, match->sides, 2), games, sc_plural(games), boards)
            ->help = SC_EVERY_GAME_HELP;
}

void sc_check_boards(ScEvent *event, const ScDivision *division) {
    if (sc_has_lineups(event->plan))
        return;
    ScIndexList pairings = {0};
    SC_EACH(const uint32_t, match, division->matches) {
        if (!sc_match_is_bye(sc_match_at(event, *match)))
            SC_PUSH(event->arena, pairings, *match);
    }
    SC_EACH(const uint32_t, match, pairings) {
        if (pairings.count == 1 || event->boards[*match].count == 1)
            check_match(event, *match);
    }
}

static ScDiagnostic *tell_of_length(ScAt at, uint32_t index, ScSeverity severity) {
    ScEvent *event = at.event;
    ScIndexList teams = sc_sides_in(event, index);
    size_t games = event->boards[index].count;
    return sc_diagnose(event->misfits, severity, "team", event->results_file,
                       sc_match_at(event, index)->line,
                       "the %s %s has %zu game%s, but the stage `%s` has `lineup %u`%s",
                       teams.count == 1 ? "bye of" : "match between",
                       sc_names_text(event, teams.items, teams.count), games, sc_plural(games),
                       at.stage->plan->name, (unsigned)at.stage->plan->lineup,
                       severity == SC_SEVERITY_WARNING ? ", so it does not count yet" : "");
}

/* A match that lacks games is a fixture, unless it names no stage and another's line-up is less.
   It is worth a warning once a later round has a result. */
void sc_check_lineups(ScAt at) {
    ScEvent *event = at.event;
    uint32_t lineup = at.stage->plan->lineup;
    if (lineup == 0 || sc_is_history(at.division))
        return;
    uint32_t played = sc_last_round_contested(event, at.stage->matches);
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        ScIndexList games = event->boards[*index];
        if (games.count > lineup)
            tell_of_length(at, *index, SC_SEVERITY_ERROR)->help =
                "remove the extra rows; to bring in a reserve, put their name in place of "
                "another's";
        else if ((!match->fixture || match->round < played) &&
                 sc_lacks_games(event->games, event->members, match, games, lineup))
            tell_of_length(at, *index, match->fixture ? SC_SEVERITY_WARNING : SC_SEVERITY_ERROR)
                ->help = SC_EVERY_GAME_HELP;
    }
}
