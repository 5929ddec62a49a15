/* The games of a team match, in an event of teams. The stages pair teams, and each pair then
   becomes a game for every board. A team's players take the boards in the order listed, then its
   own spares, and then spares who are free for any team. A team match that was typed by hand gets
   the games that it lacks. */
#include "runtime/event/replay.h"

/* A team match, or a team's bye, with the players who are to get a game in it. */
typedef struct {
    ScFixture match;
    ScIndexList games; /* that it has already */
    size_t open;       /* how many more boards it has */
    ScIndexList waiting[2];
} Sheet;
typedef SC_LIST(Sheet) SheetList;

static const ScEntrant *player_at(const ScEvent *event, uint32_t player) {
    return &event->games->roster->entrants.items[player];
}

/* False if the player has a game in that round already. */
static bool book(ScEvent *event, uint32_t player, uint32_t round) {
    size_t before = event->booked.count;
    uint32_t key[] = {player, round};
    sc_map_intern(event->arena, &event->booked, key, sizeof key, 0);
    return event->booked.count > before;
}

static void book_rows(ScEvent *event) {
    SC_EACH(const ScMatch, game, event->games->matches) {
        if (sc_is_retired(event->plan, event->games->sections.items[game->section].division))
            continue;
        SC_EACH_SIDE(side, game)
            book(event, game->sides[side], game->round);
    }
}

static bool is_spare_player(ScAt at, uint32_t player) {
    return sc_holds_entrant(&at.stage->spare_players, player);
}

/* A team that has left still has its round robin's fixtures, to forfeit. */
static ScIndexList present_in(const ScEvent *event, uint32_t team, uint32_t round) {
    ScIndexList present =
        sc_players_present(event->arena, event->games->roster, event->members[team], round);
    return present.count > 0 ? present : event->members[team];
}

static size_t count_regulars(ScAt at, ScIndexList players) {
    size_t count = 0;
    SC_EACH(const uint32_t, player, players)
        count += !is_spare_player(at, *player);
    return count;
}

/* ---- How many boards there are ---- */

/* Of the teams in one round of one group: that which has the most players there. Spares count only
   where nobody else plays. */
typedef struct {
    uint32_t team;
    size_t size;
    bool has_regulars;
} Largest;

static uint32_t round_of(ScArena *arena, ScMap *rounds, const ScFixture *match) {
    uintptr_t key[] = {(uintptr_t)match->section, match->round};
    return sc_map_intern(arena, rounds, key, sizeof key, (uint32_t)rounds->count);
}

/* For each sheet. */
static const Largest **find_largest(ScAt at, SheetList sheets) {
    ScArena *arena = at.event->arena;
    ScMap rounds = {0};
    Largest *by_round = SC_NEW_ARRAY(arena, Largest, sheets.count);
    const Largest **by_sheet = SC_NEW_ARRAY(arena, const Largest *, sheets.count);
    for (size_t i = 0; i < sheets.count; i++) {
        const ScFixture *match = &sheets.items[i].match;
        Largest *largest = &by_round[round_of(arena, &rounds, match)];
        SC_EACH(const uint32_t, team, match->sides) {
            ScIndexList present = present_in(at.event, *team, match->round);
            size_t regulars = count_regulars(at, present);
            Largest own = {*team, regulars > 0 ? regulars : present.count, regulars > 0};
            if (own.has_regulars == largest->has_regulars ? own.size > largest->size
                                                          : own.has_regulars)
                *largest = own;
        }
        by_sheet[i] = largest;
    }
    return by_sheet;
}

/* Without `lineup`, a larger team's last player may be a reserve, whose bye could win the match.
   That is not in doubt where the smaller team is short only by a drop or a late arrival. */
static bool refuse_unequal(ScAt at, const Sheet *sheet, const Largest *largest) {
    ScEvent *event = at.event;
    for (size_t side = 0; side < sheet->match.sides.count; side++) {
        uint32_t team = sheet->match.sides.items[side];
        size_t size = event->members[team].count;
        if (size >= largest->size || sheet->waiting[side].count >= sheet->open)
            continue;
        sc_diagnose(&event->obstacles, SC_SEVERITY_ERROR, "team", event->entrants_file,
                    sc_entrant_at(event, team)->line,
                    "`%s` has %zu player%s and `%s` has %zu, so how many play cannot be told",
                    sc_entrant_at(event, team)->name, size, sc_plural(size),
                    sc_entrant_at(event, largest->team)->name, largest->size)
            ->help = sc_format(
            event->arena,
            "add `lineup %zu` if the rest are reserves, or `lineup %zu` if an empty board is "
            "forfeited, to %s",
            size, largest->size,
            sc_is_planned(event)
                ? sc_format(event->arena, "the stage `%s`", at.stage->plan->name)
                : "a stage such as `event { stage main { swiss 5 rounds of teams } }`");
        return true;
    }
    return false;
}

/* ---- Who takes them ---- */

static void seat_members(ScAt at, Sheet *sheet, size_t side, bool spares) {
    uint32_t round = sheet->match.round;
    ScIndexList present = present_in(at.event, sheet->match.sides.items[side], round),
                *waiting = &sheet->waiting[side];
    SC_EACH(const uint32_t, player, present) {
        if (waiting->count < sheet->open && is_spare_player(at, *player) == spares &&
            book(at.event, *player, round))
            SC_PUSH(at.event->arena, *waiting, *player);
    }
}

/* Those who have no team, or one of only spares, as they are listed. */
static ScIndexList free_spares(ScAt at) {
    const ScEvent *event = at.event;
    ScIndexList spares = {0};
    if (at.stage->spare_players.count == 0)
        return spares;
    SC_EACH(const uint32_t, player, event->teamless) {
        const char *division = player_at(event, *player)->division;
        if (is_spare_player(at, *player) &&
            (!division || sc_same_name(division, at.division->name)))
            SC_PUSH(event->arena, spares, *player);
    }
    SC_EACH(const uint32_t, team, at.division->entrants) {
        ScIndexList members = event->members[*team];
        for (size_t i = 0; i < members.count && count_regulars(at, members) == 0; i++)
            SC_PUSH(event->arena, spares, members.items[i]);
    }
    sc_sort_indices(event->arena, spares);
    return spares;
}

/* They are not spent on a bye, or on a team that has left. */
static void seat_free_spares(ScAt at, Sheet *sheet, ScIndexList spares) {
    uint32_t round = sheet->match.round;
    for (size_t side = 0; side < 2 && sheet->match.sides.count == 2; side++) {
        ScIndexList *waiting = &sheet->waiting[side];
        if (sc_has_dropped(at.event, sheet->match.sides.items[side], round))
            continue;
        for (size_t i = 0; i < spares.count && waiting->count < sheet->open; i++)
            if (sc_is_present(player_at(at.event, spares.items[i]), round) &&
                book(at.event, spares.items[i], round))
                SC_PUSH(at.event->arena, *waiting, spares.items[i]);
    }
}

/* A player who is left over has no opponent. */
static void add_games(ScArena *arena, const Sheet *sheet, ScFixtureList *games) {
    const ScIndexList *waiting = sheet->waiting, *teams = &sheet->match.sides;
    for (size_t board = 0; board < waiting[0].count || board < waiting[1].count; board++) {
        size_t first = board >= waiting[0].count;
        ScFixture game = sheet->match;
        game.sides = (ScIndexList){0};
        for (size_t side = 0; side < 2; side++) {
            if (board < waiting[side ^ first].count)
                SC_PUSH(arena, game.sides, waiting[side ^ first].items[board]);
            game.teams[side] = (side ^ first) < teams->count ? teams->items[side ^ first] : SC_NONE;
        }
        SC_PUSH(arena, *games, game);
    }
}

/* ---- Which matches need games ---- */

static const char *label_of(const ScStage *stage, uint32_t match) {
    SC_EACH(const ScTie, tie, stage->ties) {
        SC_EACH(const ScLeg, leg, tie->schedule) {
            if (leg->match == match)
                return leg->label;
        }
    }
    return NULL;
}

static bool is_short(ScAt at, uint32_t match) {
    const ScEvent *event = at.event;
    return sc_lacks_games(event->games, event->members, sc_match_at(event, match),
                          event->boards[match], at.stage->plan->lineup);
}

uint32_t sc_first_short_round(ScAt at) {
    uint32_t first = SC_NONE;
    SC_EACH(const uint32_t, match, at.stage->matches) {
        uint32_t round = sc_match_at(at.event, *match)->round;
        first = round < first && is_short(at, *match) ? round : first;
    }
    return first;
}

static SheetList sheets_of(ScAt at, ScFixtureList matches) {
    const ScEvent *event = at.event;
    SheetList sheets = {0};
    ScMap rounds = {0};
    uint32_t last = matches.count > 0 ? 0 : sc_first_short_round(at);
    SC_EACH(const ScFixture, match, matches) {
        sc_map_intern(event->arena, &rounds, &match->round, sizeof match->round, 0);
        last = match->round > last ? match->round : last;
    }
    SC_EACH(const ScGroup, group, at.stage->groups) {
        SC_EACH(const uint32_t, index, group->matches) {
            const ScMatch *typed = sc_match_at(event, *index);
            if (at.stage->plan->lineup
                    ? typed->round <= last && is_short(at, *index)
                    : !sc_match_is_bye(typed) &&
                          sc_map_get(&rounds, &typed->round, sizeof typed->round) != SC_NONE)
                SC_PUSH(event->arena, sheets,
                        (Sheet){{&group->section, typed->round, label_of(at.stage, *index),
                                 .sides = sc_sides_in(event, *index)},
                                .games = event->boards[*index]});
        }
    }
    SC_EACH(const ScFixture, match, matches)
        SC_PUSH(event->arena, sheets, (Sheet){.match = *match});
    return sheets;
}

ScFixtureList sc_fill_boards(ScAt at, ScFixtureList matches) {
    uint32_t lineup = at.stage->plan->lineup;
    SheetList sheets = sheets_of(at, matches);
    const Largest **largest = find_largest(at, sheets);
    if (at.event->booked.count == 0)
        book_rows(at.event);
    for (size_t i = 0; i < sheets.count; i++) {
        Sheet *sheet = &sheets.items[i];
        size_t boards = lineup ? lineup : largest[i]->size;
        sheet->open = boards > sheet->games.count ? boards - sheet->games.count : 0;
        for (size_t side = 0; side < sheet->match.sides.count; side++) {
            seat_members(at, sheet, side, false);
            seat_members(at, sheet, side, true);
        }
    }
    ScIndexList spares = free_spares(at);
    ScFixtureList games = {0};
    for (size_t i = 0; i < sheets.count; i++) {
        seat_free_spares(at, &sheets.items[i], spares);
        if (!lineup && refuse_unequal(at, &sheets.items[i], largest[i]))
            break;
        add_games(at.event->arena, &sheets.items[i], &games);
    }
    return games;
}
