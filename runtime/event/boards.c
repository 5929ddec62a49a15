/* The games of a team match, in an event of teams. The stages pair teams, and each pair then
   becomes a game for every board, which the players take in the order listed. A team match that was
   typed by hand may lack some of its games: they are added, or it is refused. */
#include "runtime/event/replay.h"

/* For each team, its players. */
static const ScIndexList *members_of(const ScEvent *event) {
    return sc_members_of_teams(event->arena, event->games->roster, event->ledger->roster);
}

static ScIndexList line_up(const ScEvent *event, ScIndexList members, uint32_t round) {
    return sc_players_present(event->arena, event->games->roster, members, round);
}

/* Teams may have reserves, so fewer games than players is no fault in itself. */
static void check_match(ScEvent *event, const ScIndexList *members, uint32_t index) {
    const ScMatch *match = sc_match_at(event, index);
    size_t games = event->boards[index].count, boards = SIZE_MAX;
    for (size_t side = 0; side < 2; side++) {
        size_t present = line_up(event, members[match->sides[side]], match->round).count;
        boards = present < boards ? present : boards;
    }
    if (!match->fixture && 2 * games <= boards)
        SC_ROW_ERROR(event, "team", index,
                     "the match between %s has %zu game%s, but both have players for %zu",
                     sc_names_text(event, match->sides, 2), games, sc_plural(games), boards)
            ->help = SC_EVERY_GAME_HELP;
}

void sc_check_boards(ScEvent *event, const ScDivision *division) {
    const ScIndexList *members = members_of(event);
    ScIndexList pairings = {0};
    SC_EACH(const uint32_t, match, division->matches) {
        if (!sc_match_is_bye(sc_match_at(event, *match)))
            SC_PUSH(event->arena, pairings, *match);
    }
    SC_EACH(const uint32_t, match, pairings) {
        if (pairings.count == 1 || event->boards[*match].count == 1)
            check_match(event, members, *match);
    }
}

typedef struct {
    const ScEvent *event;
    const ScIndexList *members;
    ScFixtureList games;
} Boards;

static ScIndexList without_players(const ScEvent *event, ScIndexList players, ScIndexList games) {
    ScEntrantMap seated = {0};
    for (size_t side = 0; side < 2 * games.count; side++)
        sc_map_intern(event->arena, &seated,
                      &event->games->matches.items[games.items[side / 2]].sides[side % 2],
                      sizeof(uint32_t), 0);
    ScIndexList rest = {0};
    SC_EACH(const uint32_t, player, players) {
        if (!sc_holds_entrant(&seated, *player))
            SC_PUSH(event->arena, rest, *player);
    }
    return rest;
}

/* Adds the games that the team match lacks, after those that it has. A player who is left over has
   a bye. */
static void add_games(Boards *boards, ScFixture match, ScIndexList games) {
    const ScEvent *event = boards->event;
    ScIndexList waiting[2] = {{0}, {0}};
    size_t count = 0;
    uint32_t teams[] = {SC_NONE, SC_NONE};
    for (size_t side = 0; side < match.sides.count; side++) {
        teams[side] = match.sides.items[side];
        ScIndexList members = boards->members[teams[side]],
                    present = line_up(event, members, match.round);
        /* A team that has left still has its round robin's fixtures, to forfeit. */
        present = present.count > 0 ? present : members;
        count = present.count > count ? present.count : count;
        waiting[side] = without_players(event, present, games);
    }
    for (size_t board = 0; games.count + board < count; board++) {
        size_t first = board >= waiting[0].count;
        if (board >= waiting[first].count)
            break; /* the rows have lent a player to the other team */
        ScFixture game = match;
        game.sides = (ScIndexList){0};
        for (size_t side = 0; side < 2; side++) {
            const ScIndexList *players = &waiting[side ^ first];
            if (board < players->count)
                SC_PUSH(event->arena, game.sides, players->items[board]);
            game.teams[side] = teams[side ^ first];
        }
        SC_PUSH(event->arena, boards->games, game);
    }
}

static const char *label_of(const ScStage *stage, uint32_t match) {
    SC_EACH(const ScTie, tie, stage->ties) {
        SC_EACH(const ScLeg, leg, tie->schedule) {
            if (leg->match == match)
                return leg->label;
        }
    }
    return NULL;
}

ScFixtureList sc_fill_boards(ScAt at, ScFixtureList matches) {
    const ScEvent *event = at.event;
    Boards boards = {event, members_of(event), {0}};
    ScMap rounds = {0};
    SC_EACH(const ScFixture, match, matches)
        sc_map_intern(event->arena, &rounds, &match->round, sizeof match->round, 0);
    SC_EACH(const ScGroup, group, at.stage->groups) {
        SC_EACH(const uint32_t, index, group->matches) {
            const ScMatch *typed = sc_match_at(event, *index);
            if (!sc_match_is_bye(typed) &&
                sc_map_get(&rounds, &typed->round, sizeof typed->round) != SC_NONE)
                add_games(&boards,
                          (ScFixture){&group->section, typed->round, label_of(at.stage, *index),
                                      .sides = sc_sides_in(event, *index)},
                          event->boards[*index]);
        }
    }
    SC_EACH(const ScFixture, match, matches)
        add_games(&boards, *match, (ScIndexList){0});
    return boards.games;
}
