#include "runtime/model/meetings.h"

#include <string.h>

typedef struct {
    ScArena *arena;
    const ScEventPlan *plan;
    const ScRoster *teams;
    const ScLedger *games;
    const char *file;
    ScDiagnostics *diagnostics;
    uint32_t *usual_team; /* of each player, for rows that leave it out */
    /* Another that the rows give one whom the entrants give none, or SC_NONE. */
    uint32_t *other_team;
    ScMeetingList meetings;
    ScMap by_pair, by_team; /* meetings, by series, round and both teams or one */
} Builder;

#define REPORT_AT(builder, line, ...)                                                              \
    sc_diagnose((builder)->diagnostics, SC_SEVERITY_ERROR, "team", (builder)->file, line,          \
                __VA_ARGS__)
#define REPORT(builder, match, ...) REPORT_AT(builder, (match)->line, __VA_ARGS__)

ScIndexList *sc_members_of_teams(ScArena *arena, const ScRoster *players, const ScRoster *teams) {
    ScIndexList *members = SC_NEW_ARRAY(arena, ScIndexList, teams->entrants.count);
    for (uint32_t i = 0; i < players->entrants.count; i++)
        if (players->entrants.items[i].team != SC_NONE)
            SC_PUSH(arena, members[players->entrants.items[i].team], i);
    return members;
}

ScIndexList sc_players_present(ScArena *arena, const ScRoster *players, ScIndexList members,
                               uint32_t round) {
    ScIndexList present = {0};
    SC_EACH(const uint32_t, member, members) {
        if (sc_is_present(&players->entrants.items[*member], round))
            SC_PUSH(arena, present, *member);
    }
    return present;
}

static const char *team_name(const Builder *builder, uint32_t team) {
    return builder->teams->entrants.items[team].name;
}

static const char *player_name(const Builder *builder, const ScMatch *game, size_t side) {
    return builder->games->roster->entrants.items[game->sides[side]].name;
}

static void note_team(const Builder *builder, uint32_t player, uint32_t team) {
    if (team == SC_NONE || builder->games->roster->entrants.items[player].team != SC_NONE)
        return;
    if (builder->usual_team[player] == SC_NONE)
        builder->usual_team[player] = team;
    else if (builder->usual_team[player] != team)
        builder->other_team[player] = team;
}

static void find_usual_teams(Builder *builder) {
    const ScRoster *players = builder->games->roster;
    builder->usual_team = SC_NEW_ARRAY(builder->arena, uint32_t, players->entrants.count);
    builder->other_team = SC_NEW_ARRAY(builder->arena, uint32_t, players->entrants.count);
    for (size_t i = 0; i < players->entrants.count; i++) {
        builder->usual_team[i] = players->entrants.items[i].team;
        builder->other_team[i] = SC_NONE;
    }
    SC_EACH(const ScMatch, game, builder->games->matches) {
        for (size_t side = 0; side < sc_match_entrants(game); side++)
            note_team(builder, game->sides[side], game->by_side[side].team);
    }
}

static uint32_t team_of(const Builder *builder, const ScMatch *game, size_t side) {
    return game->by_side[side].team != SC_NONE || game->sides[side] == SC_NONE
               ? game->by_side[side].team
               : builder->usual_team[game->sides[side]];
}

static bool has_team(const Builder *builder, const ScMatch *game, size_t side) {
    uint32_t player = game->sides[side];
    if (player == SC_NONE || game->by_side[side].team != SC_NONE)
        return true;
    uint32_t usual = builder->usual_team[player], other = builder->other_team[player];
    uint32_t line = sc_line_of_side(game, side);
    const char *columns =
        game->by_side[side].line ? "the column `team`" : "the columns `a.team` and `b.team`";
    if (usual == SC_NONE)
        REPORT_AT(builder, line, "`%s` has no team", player_name(builder, game, side))->help =
            game->by_side[side].line
                ? "give their `team` in the entrants, or with each result"
                : "give their `team` in the entrants, or `a.team` and `b.team` with each game";
    else if (other != SC_NONE)
        REPORT_AT(
            builder, line, "`%s` plays for both `%s` and `%s`, and this row does not say which",
            player_name(builder, game, side), team_name(builder, usual), team_name(builder, other))
            ->help = sc_format(builder->arena, "give it in %s", columns);
    return usual != SC_NONE && other == SC_NONE;
}

static bool is_team_game(const Builder *builder, const ScMatch *game, const uint32_t teams[2]) {
    if (!has_team(builder, game, 0) || !has_team(builder, game, 1))
        return false;
    if (teams[0] == teams[1] && !sc_match_is_bye(game))
        REPORT(builder, game, "`%s` and `%s` are team-mates in `%s`, so they cannot meet",
               player_name(builder, game, 0), player_name(builder, game, 1),
               team_name(builder, teams[0]));
    else if (teams[0] == teams[1])
        REPORT(builder, game, "`%s` cannot meet itself", team_name(builder, teams[0]));
    else if (game->round == 0)
        REPORT(builder, game,
               "this game has no round, so there is no telling which team match it is part of")
            ->help = "give its `round`";
    return teams[0] != teams[1] && game->round > 0;
}

static ScMatch team_match_of(ScArena *arena, const ScMatch *game, const uint32_t *teams,
                             size_t count) {
    ScMatch match = sc_match_new(arena, count);
    memcpy(match.sides, teams, count * sizeof *teams);
    match.section = game->section;
    match.round = game->round;
    match.line = game->line;
    match.is_round_guessed = game->is_round_guessed;
    return match;
}

static uint32_t meeting_of(Builder *builder, const ScMatch *game, const uint32_t teams[2]) {
    bool swapped = teams[0] > teams[1];
    uint32_t key[] = {sc_ledger_series(builder->games, game), game->round, teams[swapped],
                      teams[!swapped]};
    uint32_t next = (uint32_t)builder->meetings.count;
    uint32_t found = sc_map_intern(builder->arena, &builder->by_pair, key, sizeof key, next);
    if (found != next)
        return found;
    ScMatch match = team_match_of(builder->arena, game, teams, 2);
    SC_PUSH(builder->arena, builder->meetings, (ScMeeting){.match = match});
    for (size_t side = 0; side < 2 && teams[side] != SC_NONE; side++) {
        key[2] = teams[side];
        uint32_t other =
            sc_map_intern(builder->arena, &builder->by_team, key, 3 * sizeof *key, next);
        if (other == next)
            continue;
        REPORT(builder, game, "`%s` already meets another team in round %u, on %s",
               team_name(builder, teams[side]), (unsigned)game->round,
               sc_other_row(builder->diagnostics, builder->file,
                            builder->meetings.items[other].match.line))
            ->help = "correct the round, the player or the team; two team matches need two rounds";
    }
    return next;
}

/* Whether a section says nothing that another does not. */
static bool says_no_more(const ScSection *one, const ScSection *other) {
    return (!one->stage || sc_same(one->stage, other->stage)) &&
           (!one->group || sc_same(one->group, other->group));
}

/* In an event, some games of a team match may leave out its stage or group. */
static void add_game(Builder *builder, ScMeeting *meeting, uint32_t index) {
    const ScMatch *game = &builder->games->matches.items[index];
    const ScSection *of_game = &builder->games->sections.items[game->section],
                    *of_match = &builder->games->sections.items[meeting->match.section];
    if (says_no_more(of_match, of_game))
        meeting->match.section = game->section;
    else if (!says_no_more(of_game, of_match))
        REPORT(builder, game,
               "this game is part of the team match on %s, but has another stage or group",
               sc_other_row(builder->diagnostics, builder->file, meeting->match.line))
            ->help = "give all its games the same, or correct the round";
    SC_PUSH(builder->arena, meeting->games, index);
}

/* A player's bye is part of the match that their team has in that round, so those come last. */
static void gather_games(Builder *builder, bool lone_byes) {
    for (uint32_t i = 0; i < builder->games->matches.count; i++) {
        const ScMatch *game = &builder->games->matches.items[i];
        uint32_t teams[] = {team_of(builder, game, 0), team_of(builder, game, 1)};
        if ((sc_match_is_bye(game) && teams[1] == SC_NONE) != lone_byes ||
            !is_team_game(builder, game, teams))
            continue;
        uint32_t key[] = {sc_ledger_series(builder->games, game), game->round, teams[0]};
        uint32_t meeting = lone_byes ? sc_map_get(&builder->by_team, key, sizeof key) : SC_NONE;
        if (meeting >= builder->meetings.count)
            meeting = meeting_of(builder, game, teams);
        add_game(builder, &builder->meetings.items[meeting], i);
    }
}

/* Under a `sides` line, each game is a team match. `side_of` is SC_NONE for every team, before and
   after. One who is absent counts for their team, if they have just one. */
static void gather_crews(Builder *builder, uint32_t index, uint32_t *side_of) {
    ScArena *arena = builder->arena;
    const ScMatch *game = &builder->games->matches.items[index];
    ScIndexList teams = {0}, *crews = SC_NEW_ARRAY(arena, ScIndexList, game->count);
    for (uint32_t side = 0; side < game->count; side++) {
        bool is_unknown =
            game->by_side[side].is_absent && builder->other_team[game->sides[side]] != SC_NONE;
        uint32_t team = team_of(builder, game, side);
        if (game->by_side[side].is_absent ? is_unknown || team == SC_NONE
                                          : !has_team(builder, game, side))
            continue;
        if (side_of[team] == SC_NONE) {
            side_of[team] = (uint32_t)teams.count;
            SC_PUSH(arena, teams, team);
        }
        SC_PUSH(arena, crews[side_of[team]], side);
    }
    SC_EACH(const uint32_t, team, teams)
        side_of[*team] = SC_NONE;
    if (teams.count == 0)
        return;
    ScMeeting meeting = {team_match_of(arena, game, teams.items, teams.count), .crews = crews};
    SC_PUSH(arena, meeting.games, index);
    SC_PUSH(arena, builder->meetings, meeting);
}

/* Whether the entrants list the teams, and none had a player to spare. */
static bool has_every_player(const ScRoster *players, const ScIndexList *members,
                             const ScMatch *match, size_t games) {
    for (size_t side = 0; side < sc_match_entrants(match); side++) {
        size_t present = 0;
        SC_EACH(const uint32_t, member, members[match->sides[side]])
            present += sc_is_present(&players->entrants.items[*member], match->round);
        if (members[match->sides[side]].count == 0 || present > games)
            return false;
    }
    return true;
}

bool sc_lacks_games(const ScLedger *ledger, const ScIndexList *members, const ScMatch *match,
                    ScIndexList games, uint32_t lineup) {
    bool is_missed_round = sc_match_is_bye(match);
    SC_EACH(const uint32_t, game, games)
        is_missed_round &= sc_match_forfeits(&ledger->matches.items[*game], 0);
    return games.count < lineup && !is_missed_round &&
           !has_every_player(ledger->roster, members, match, games.count);
}

/* That of the stage which the match names or, if it names none, the least of any stage. */
static uint32_t lineup_of(const Builder *builder, const ScMatch *match) {
    const ScSection *section = &builder->games->sections.items[match->section];
    uint32_t least = 0;
    if (sc_is_retired(builder->plan, section->division))
        return 0;
    SC_EACH(const ScStagePlan, stage, builder->plan->stages) {
        if (sc_same_name(stage->name, section->stage))
            return stage->lineup;
        if (stage == builder->plan->stages.items || stage->lineup < least)
            least = stage->lineup;
    }
    return least;
}

static bool is_played(const Builder *builder, const ScMeeting *meeting) {
    SC_EACH(const uint32_t, game, meeting->games) {
        if (builder->games->matches.items[*game].fixture)
            return false;
    }
    return !sc_match_is_bye(&meeting->match);
}

/* Rows that are missing altogether leave no fixture, and show only in the number of games. Where no
   `lineup` gives that number, the other matches do. */
static void check_lengths(Builder *builder) {
    const ScLedger *games = builder->games;
    const ScIndexList *members = sc_members_of_teams(builder->arena, games->roster, builder->teams);
    size_t *most = SC_NEW_ARRAY(builder->arena, size_t, games->sections.count);
    SC_EACH(ScMeeting, meeting, builder->meetings) {
        ScMatch *match = &meeting->match;
        uint32_t lineup = lineup_of(builder, match);
        size_t *usual = &most[sc_ledger_series(games, match)];
        match->fixture = sc_lacks_games(games, members, match, meeting->games, lineup);
        if (meeting->games.count > *usual && !sc_match_is_bye(match) && !lineup)
            *usual = meeting->games.count;
    }
    SC_EACH(const ScMeeting, meeting, builder->meetings) {
        const ScMatch *match = &meeting->match;
        size_t usual = most[sc_ledger_series(games, match)];
        if (meeting->games.count < usual && is_played(builder, meeting) &&
            !lineup_of(builder, match) &&
            !has_every_player(games->roster, members, match, meeting->games.count))
            REPORT(builder, match,
                   "`%s` against `%s` has %zu game%s, where another team match has %zu",
                   team_name(builder, match->sides[0]), team_name(builder, match->sides[1]),
                   meeting->games.count, sc_plural(meeting->games.count), usual)
                ->help = SC_EVERY_GAME_HELP;
    }
}

static int by_line(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const ScMeeting *)a)->match.line, ((const ScMeeting *)b)->match.line);
}

/* The home team is that of the first game between two. An empty board's row has its one player
   first, whichever team is at home. */
static void put_home_first(const Builder *builder, ScMeeting *meeting) {
    SC_EACH(const uint32_t, index, meeting->games) {
        const ScMatch *game = &builder->games->matches.items[*index];
        if (sc_match_is_bye(game))
            continue;
        for (size_t side = 0; side < 2; side++)
            meeting->match.sides[side] = team_of(builder, game, side);
        return;
    }
}

static void gather_by_round(Builder *builder) {
    gather_games(builder, false);
    gather_games(builder, true);
    sc_sort(builder->arena, builder->meetings.items, builder->meetings.count, sizeof(ScMeeting),
            by_line, NULL);
    SC_EACH(ScMeeting, meeting, builder->meetings) {
        put_home_first(builder, meeting);
        meeting->is_turned = SC_NEW_ARRAY(builder->arena, bool, meeting->games.count);
        for (size_t i = 0; i < meeting->games.count; i++)
            meeting->is_turned[i] =
                team_of(builder, &builder->games->matches.items[meeting->games.items[i]], 0) !=
                meeting->match.sides[0];
    }
    if (!sc_has_errors(builder->diagnostics))
        check_lengths(builder);
}

static void gather_by_game(Builder *builder) {
    uint32_t *side_of = SC_NEW_ARRAY(builder->arena, uint32_t, builder->teams->entrants.count);
    for (size_t team = 0; team < builder->teams->entrants.count; team++)
        side_of[team] = SC_NONE;
    for (uint32_t game = 0; game < builder->games->matches.count; game++)
        gather_crews(builder, game, side_of);
}

ScMeetingList sc_gather_meetings(ScArena *arena, const ScEventPlan *plan, const ScRoster *teams,
                                 const ScLedger *games, const char *file,
                                 ScDiagnostics *diagnostics) {
    Builder builder = {.arena = arena,
                       .plan = plan,
                       .teams = teams,
                       .games = games,
                       .file = file,
                       .diagnostics = diagnostics};
    find_usual_teams(&builder);
    if (sc_has_places(games->level))
        gather_by_game(&builder);
    else
        gather_by_round(&builder);
    return builder.meetings;
}
