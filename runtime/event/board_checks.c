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

/* A match that lacks games is a fixture, unless it names no stage and another's line-up is less. */
void sc_check_lineups(ScAt at) {
    ScEvent *event = at.event;
    uint32_t lineup = at.stage->plan->lineup;
    if (lineup == 0 || sc_is_history(at.division))
        return;
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        ScIndexList games = event->boards[*index], teams = sc_sides_in(event, *index);
        bool has_more = games.count > lineup;
        if (has_more ||
            (!match->fixture && sc_lacks_games(event->games, event->members, match, games, lineup)))
            SC_ROW_ERROR(event, "team", *index,
                         "the %s %s has %zu game%s, but the stage `%s` has `lineup %u`",
                         teams.count == 1 ? "bye of" : "match between",
                         sc_names_text(event, teams.items, teams.count), games.count,
                         sc_plural(games.count), at.stage->plan->name, (unsigned)lineup)
                ->help = has_more ? "remove the extra rows; to bring in a reserve, put their name "
                                    "in place of another's"
                                  : SC_EVERY_GAME_HELP;
    }
}
