/* Each meeting's sums are entered as a match of the team level, and scored by its rules like any
 * other. */
#include "runtime/model/teams.h"

#include "runtime/base/ratio.h"

typedef struct {
    ScArena *arena;
    const ScRoster *teams;
    const ScLedger *games;
    const char *file;
    ScDiagnostics *diagnostics;
} Summer;

#define REPORT(summer, match, ...)                                                                 \
    sc_diagnose((summer)->diagnostics, SC_SEVERITY_ERROR, "team", (summer)->file, (match)->line,   \
                __VA_ARGS__)

static int64_t share_of(const Summer *summer, const ScField *field, uint32_t game, size_t side) {
    switch (field->origin) {
    case SC_ORIGIN_SUMMED:
        if (field->kind == SC_KIND_CHOICE)
            return 0;
        return summer->games->scored
            .items[sc_ledger_slot(summer->games, game, field->source, side)];
    case SC_ORIGIN_BOARDS: return !summer->games->matches.items[game].by_side[side].is_absent;
    case SC_ORIGIN_BOARDS_WON: {
        const ScMatch *played = &summer->games->matches.items[game];
        return played->by_side[side].outcome > 0 && played->sides[side] != SC_NONE;
    }
    default: return 0;
    }
}

/* Adds one side of a game to one side of the scorer's match. False on overflow. */
static bool add_shares(const Summer *summer, uint32_t game, size_t side, ScScorer *scorer,
                       size_t to) {
    bool fits = true;
    for (size_t f = 0; f < scorer->level->fields.count; f++) {
        int64_t *sum = &scorer->block.fields[f].entered[to];
        fits &= sc_checked_add(*sum, share_of(summer, &scorer->level->fields.items[f], game, side),
                               sum);
    }
    return fits;
}

static bool enter_boards(const Summer *summer, const ScMeeting *meeting, ScScorer *scorer) {
    ScMatch *match = scorer->block.matches;
    sc_pair_set_forfeits(match, 3); /* a team forfeits when all its players do */
    bool fits = meeting->games.count <= SC_MAX_BOARDS;
    SC_EACH(const uint32_t, index, meeting->games) {
        const ScMatch *game = &summer->games->matches.items[*index];
        size_t flip = meeting->is_turned[index - meeting->games.items];
        for (size_t side = 0; side < 2; side++) {
            bool is_empty_board = game->sides[side ^ flip] == SC_NONE && !sc_match_is_bye(match);
            if (!sc_match_forfeits(game, side ^ flip) && !is_empty_board)
                sc_match_set_forfeit(match, side, false);
            fits &= add_shares(summer, *index, side ^ flip, scorer, side);
        }
    }
    return fits;
}

typedef struct {
    const ScLedger *games;
    uint32_t game;
} Placing;

/* Those who share a place go by their points, so that the order of the rows does not show. */
static int by_place(const void *a, const void *b, const void *context) {
    const Placing *placing = context;
    const ScLevel *level = placing->games->level;
    int order =
        sc_ledger_beat(placing->games, placing->game, *(const uint32_t *)b, *(const uint32_t *)a);
    for (size_t i = 0; order == 0 && i <= level->fields.count; i++) {
        size_t field = i > 0 ? i - 1 : level->primary;
        if (field == SC_NONE)
            continue;
        const int64_t *values =
            &placing->games->scored.items[sc_ledger_slot(placing->games, placing->game, field, 0)];
        order = SC_ORDER(values[*(const uint32_t *)b], values[*(const uint32_t *)a]);
    }
    return order;
}

static bool enter_crew(const Summer *summer, uint32_t index, ScIndexList crew, ScScorer *scorer,
                       size_t to) {
    const ScMatch *game = &summer->games->matches.items[index];
    size_t counting = scorer->level->sides.counting, here = 0, absent = 0;
    bool fits = true;
    sc_sort(summer->arena, crew.items, crew.count, sizeof *crew.items, by_place,
            &(Placing){summer->games, index});
    for (size_t i = 0; i < crew.count; i++) {
        here += sc_side_turned_up(game, crew.items[i]);
        absent += game->by_side[crew.items[i]].is_absent;
        if (counting == 0 || i < counting)
            fits &= add_shares(summer, index, crew.items[i], scorer, to);
    }
    scorer->block.matches->by_side[to].is_absent = absent == crew.count;
    sc_match_set_forfeit(scorer->block.matches, to, here == 0 && absent < crew.count);
    return fits;
}

static bool has_sums_in_bounds(const ScScorer *scorer) {
    for (size_t f = 0; f < scorer->level->fields.count; f++) {
        const ScField *field = &scorer->level->fields.items[f];
        for (size_t side = 0;
             field->origin == SC_ORIGIN_SUMMED && side < scorer->block.matches->count; side++) {
            ScRatio sum = sc_ratio(scorer->block.fields[f].entered[side], field->input_scale);
            if (sc_ratio_compare(sum, field->min) < 0 || sc_ratio_compare(sum, field->max) > 0)
                return false;
        }
    }
    return true;
}

/* A fact of the one game is the team match's too, however many sides a team has in it. */
static void share_facts(const Summer *summer, uint32_t game, ScScorer *scorer) {
    for (uint32_t f = 0; f < scorer->level->fields.count; f++) {
        const ScField *field = &scorer->level->fields.items[f];
        if (field->is_fact)
            sc_scorer_enter(scorer, 0, f, 0, share_of(summer, field, game, 0));
    }
}

/* False if a sum is more than the team's rules were compiled for. */
static bool enter_meeting(const Summer *summer, const ScMeeting *meeting, ScScorer *scorer) {
    scorer->block.count = 0;
    ScMatch *match = sc_scorer_append(scorer, meeting->match.count);
    sc_match_assign(match, &meeting->match);
    match->blank = true;
    SC_EACH(const uint32_t, index, meeting->games) {
        match->fixture |= summer->games->matches.items[*index].fixture;
        match->blank &= sc_match_is_blank(&summer->games->matches.items[*index]);
    }
    if (!meeting->crews)
        return enter_boards(summer, meeting, scorer) && has_sums_in_bounds(scorer);
    bool fits = true;
    for (size_t side = 0; side < match->count; side++)
        fits &= enter_crew(summer, meeting->games.items[0], meeting->crews[side], scorer, side);
    share_facts(summer, meeting->games.items[0], scorer);
    return fits && has_sums_in_bounds(scorer);
}

static bool has_only_played_games(const Summer *summer, const ScMeeting *meeting) {
    SC_EACH(const uint32_t, index, meeting->games) {
        const ScMatch *game = &summer->games->matches.items[*index];
        if (game->forfeits || game->pinned || sc_match_is_bye(game))
            return false;
    }
    return true;
}

static size_t counted_in(const ScLevel *level, ScIndexList crew) {
    return level->sides.counting > 0 && level->sides.counting < crew.count ? level->sides.counting
                                                                           : crew.count;
}

/* Where the lowest sum wins, a team must not gain a place by having fewer to add up. */
static void refuse_short_team(const Summer *summer, const ScMeeting *meeting,
                              const ScScorer *scorer) {
    const ScLevel *level = scorer->level;
    const ScMatch *match = scorer->block.matches;
    const int64_t *places = scorer->block.fields[level->sides.place].scored;
    const ScEntrant *teams = summer->teams->entrants.items;
    for (size_t one = 0; one < match->count; one++) {
        for (size_t other = 0; other < match->count; other++) {
            size_t few = counted_in(level, meeting->crews[one]),
                   more = counted_in(level, meeting->crews[other]);
            if (few >= more || places[one] > places[other] || !sc_side_turned_up(match, one) ||
                !sc_side_turned_up(match, other))
                continue;
            const char *name = level->fields.items[level->sides.unfair_sum].name;
            REPORT(summer, match,
                   "`%s` would gain on `%s` by being short: the lowest `%s` wins, and it sums %zu "
                   "against %zu",
                   teams[match->sides[one]].name, teams[match->sides[other]].name, name, few, more)
                ->help =
                sc_format(summer->arena,
                          "say in the `team` block what a short team pays, with lines such "
                          "as `when boards < %zu => %s +100` and then `place by lowest %s`",
                          more, name, name);
            return;
        }
    }
}

static void score_meeting(const Summer *summer, const ScMeeting *meeting, ScScorer *scorer,
                          ScLedger *ledger) {
    const ScMatch *match = &meeting->match;
    if (!enter_meeting(summer, meeting, scorer))
        REPORT(summer, match,
               "this team match has more than %d games, or sums too large to hold exactly",
               SC_MAX_BOARDS);
    /* A team's `ensure` speaks of matches in which every game was played. */
    scorer->last_heeded = has_only_played_games(summer, meeting) ? SC_GUARD_ENSURE : SC_GUARD_HOLE;
    sc_scorer_run(scorer);
    if (scorer->block.unmet[0] != SC_NONE) {
        const ScGuard *guard = &scorer->level->guards.items[scorer->block.unmet[0]];
        REPORT(summer, match, "in the team match of `%s`: %s",
               summer->teams->entrants.items[match->sides[0]].name, guard->message)
            ->help = guard->help;
    } else if (meeting->crews && scorer->level->sides.unfair_sum != SC_NONE &&
               !scorer->block.matches->fixture) {
        refuse_short_team(summer, meeting, scorer);
    }
    sc_ledger_add(ledger, &scorer->block);
}

static void seat_teams(const Summer *summer, ScLedger *ledger) {
    SC_EACH(const ScSection, section, summer->games->sections) {
        uint32_t index =
            sc_ledger_section(ledger, section->division, section->stage, section->group);
        SC_EACH(const uint32_t, player, section->entrants) {
            uint32_t team = summer->games->roster->entrants.items[*player].team;
            if (team != SC_NONE)
                sc_ledger_seat(ledger, index, team);
        }
    }
}

ScTeamMatches sc_score_teams(ScArena *arena, const ScLevel *level, ScRoster *teams,
                             const ScLedger *games, ScMeetingList meetings, const char *file,
                             ScDiagnostics *diagnostics) {
    Summer summer = {arena, teams, games, file, diagnostics};
    ScTeamMatches matches = {sc_ledger_new(arena, level, teams, SC_KEEP_ENTRIES),
                             SC_NEW_ARRAY(arena, ScIndexList, meetings.count),
                             SC_NEW_ARRAY(arena, const ScIndexList *, meetings.count)};
    matches.ledger->is_event = games->is_event;
    seat_teams(&summer, matches.ledger);
    ScScorer *scorer = sc_scorer_new(arena, level);
    for (size_t i = 0; i < meetings.count; i++) {
        matches.games[i] = meetings.items[i].games;
        matches.crews[i] = meetings.items[i].crews;
        score_meeting(&summer, &meetings.items[i], scorer, matches.ledger);
    }
    return matches;
}

void sc_adjust_team(ScTeamMatches *matches, ScAdjustment adjustment) {
    sc_ledger_seat(matches->ledger, adjustment.section, adjustment.entrant);
    SC_PUSH(matches->ledger->arena, matches->ledger->adjustments, adjustment);
}

void sc_describe_teams(const ScRoster *players, ScRoster *teams) {
    SC_EACH(const ScEntrant, player, players->entrants) {
        if (player->team == SC_NONE)
            continue;
        ScEntrant *team = &teams->entrants.items[player->team];
        if (team->line == 0) {
            ScEntrant first = *player;
            first.name = team->name;
            first.key = team->key;
            first.team = SC_NONE;
            *team = first;
        }
        team->joined = player->joined < team->joined ? player->joined : team->joined;
        team->dropped = player->dropped > team->dropped ? player->dropped : team->dropped;
        team->has_left &= player->has_left;
        team->has_started |= player->has_started;
    }
}
