/* The tables of the next matches. They are the lowest that are free, in the order of the matches.

   Under `balance tables`, pins are settled first, and the same tables are then dealt out again so
   that as few as possible return to one. The games of a team match stay side by side: it is dealt a
   run of tables, and its games are then dealt those. A round is dealt knowing all before it. */
#include "runtime/show/seating.h"

#include "runtime/event/matching/assignment.h"

#include <string.h>

/* The most that are dealt exactly. More are dealt in stretches of at least half as many. */
enum { MOST_DEALT = 128 };

typedef struct {
    ScArena *arena;
    const ScCompetition *competition;
    ScHall hall;
    ScMap numbers;       /* of the tables, by key */
    ScStringList names;  /* by that number */
    ScIndexList *visits; /* for each player, a table's number for each game that they have at it */
} Usher;

/* A match that is to be seated, and the table that it has so far. */
typedef struct {
    ScFixture *fixture;
    uint32_t table;
    uint32_t pin; /* a table, or SC_NONE */
} Game;
typedef SC_LIST(Game) GameList;

/* Games that move together, or the tables that they have. */
typedef struct {
    Game *games;
    size_t count;
} Run;
typedef SC_LIST(Run) RunList;

static uint32_t number_of(Usher *usher, const char *name) {
    const char *key = sc_table_key(usher->arena, name);
    uint32_t next = (uint32_t)usher->names.count,
             number = sc_map_intern(usher->arena, &usher->numbers, key, strlen(key), next);
    if (number == next)
        SC_PUSH(usher->arena, usher->names, key[strspn(key, "0123456789")] ? name : key);
    return number;
}

static const char *take_table(Usher *usher, const ScFixture *fixture) {
    return sc_whole_text(usher->arena,
                         sc_take_table(&usher->hall, fixture->section->division, fixture->round));
}

static void recall_visits(Usher *usher) {
    const ScLedger *games = usher->competition->results->games;
    const ScSeating *seatings = sc_seat_games(usher->arena, usher->competition->results);
    usher->visits = SC_NEW_ARRAY(usher->arena, ScIndexList, games->roster->entrants.count);
    for (size_t i = 0; i < games->matches.count; i++) {
        const ScMatch *game = &games->matches.items[i];
        uint32_t table = seatings[i].table ? number_of(usher, seatings[i].table) : SC_NONE;
        for (size_t side = 0; table != SC_NONE && side < game->count; side++)
            if (sc_side_turned_up(game, side))
                SC_PUSH(usher->arena, usher->visits[game->sides[side]], table);
    }
}

/* ---- Pins ---- */

typedef struct {
    const ScEntrant *player;
    Game *game;
} Pin;

static int by_listing(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const Pin *)a)->player->line, ((const Pin *)b)->player->line);
}

static void warn_of_pin(const Usher *usher, const Pin *pin) {
    const ScCompetition *competition = usher->competition;
    sc_diagnose(competition->diagnostics, SC_SEVERITY_WARNING, "pairing",
                competition->request.entrants.name, pin->player->line,
                "`%s` cannot have the table `%s` in round %u: %s", pin->player->name,
                pin->player->table, (unsigned)pin->game->fixture->round,
                pin->game->pin == SC_NONE ? "another match has it"
                                          : "they meet one who is pinned to another");
}

/* Whoever is listed first has their way. */
static void settle_pins(Usher *usher, GameList games) {
    const ScEntrant *players = usher->competition->results->players.entrants.items;
    SC_LIST(Pin) pins = {0};
    SC_EACH(Game, game, games) {
        SC_EACH(const uint32_t, player, game->fixture->sides) {
            if (players[*player].table)
                SC_PUSH(usher->arena, pins, (Pin){&players[*player], game});
        }
    }
    sc_sort(usher->arena, pins.items, pins.count, sizeof(Pin), by_listing, NULL);
    SC_EACH(const Pin, pin, pins) {
        const ScFixture *fixture = pin->game->fixture;
        uint32_t table = number_of(usher, pin->player->table);
        if (pin->game->pin == SC_NONE && sc_claim_table(&usher->hall, fixture->section->division,
                                                        fixture->round, pin->player->table))
            pin->game->pin = table;
        if (pin->game->pin != table)
            warn_of_pin(usher, pin);
    }
}

/* Numbers come before names, and rise. */
static int by_name(const void *a, const void *b, const void *context) {
    const ScStringList *names = context;
    const char *one = names->items[*(const uint32_t *)a],
               *other = names->items[*(const uint32_t *)b];
    size_t lengths[] = {one[strspn(one, "0123456789")] ? SIZE_MAX : strlen(one),
                        other[strspn(other, "0123456789")] ? SIZE_MAX : strlen(other)};
    return lengths[0] != lengths[1] ? SC_ORDER(lengths[0], lengths[1]) : strcmp(one, other);
}

/* The pinned tables and the lowest of the others, in order. */
static void lay_out_tables(Usher *usher, GameList games) {
    uint32_t *tables = SC_NEW_ARRAY(usher->arena, uint32_t, games.count);
    for (size_t i = 0; i < games.count; i++)
        tables[i] = games.items[i].pin != SC_NONE
                        ? games.items[i].pin
                        : number_of(usher, take_table(usher, games.items[i].fixture));
    sc_sort(usher->arena, tables, games.count, sizeof *tables, by_name, &usher->names);
    for (size_t i = 0; i < games.count; i++)
        games.items[i].table = tables[i];
}

/* ---- Dealing ---- */

/* Each outweighs any sum of those after it, short of absurd numbers of rounds. */
static const int64_t WORTH_OF_PIN = INT64_C(1) << 52, COST_OF_RETURN = INT64_C(1) << 36,
                     COST_OF_VISIT = INT64_C(1) << 16, COST_OF_TOP_MOVED = INT64_C(1) << 15;

static uint32_t place_of(const ScMap *places, uint32_t table) {
    return sc_map_get(places, &table, sizeof table);
}

/* Adds what it costs a player who has had these tables to be at each place. */
static void add_returns(ScIndexList tables, const ScMap *places, int64_t *costs) {
    bool is_seen[MOST_DEALT] = {false};
    SC_EACH(const uint32_t, table, tables) {
        uint32_t place = place_of(places, *table);
        if (place == SC_NONE)
            continue;
        costs[place] += COST_OF_VISIT + (is_seen[place] ? 0 : COST_OF_RETURN);
        is_seen[place] = true;
    }
}

/* Fills in what it costs the run that is `at` a place to be at each of them. */
static void price_run(const Usher *usher, Run run, size_t at, const ScMap *places, size_t count,
                      int64_t *costs) {
    for (size_t place = 0; place < count; place++)
        costs[place] = (int64_t)(place > at ? place - at : at - place) +
                       (at == 0 && place > 0 ? COST_OF_TOP_MOVED : 0);
    for (const Game *game = run.games; game < run.games + run.count; game++) {
        if (place_of(places, game->pin) != SC_NONE)
            costs[place_of(places, game->pin)] -= WORTH_OF_PIN;
        SC_EACH(const uint32_t, player, game->fixture->sides)
            add_returns(usher->visits[*player], places, costs);
    }
}

/* Lets runs of one length exchange their tables, in the best of all ways. */
static void deal_exactly(const Usher *usher, const Run *runs, uint32_t count) {
    ScArena *scratch = sc_arena_child(usher->arena);
    ScMap places = {0};
    ScIndexList tables = {0};
    for (uint32_t place = 0; place < count; place++) {
        for (size_t i = 0; i < runs->count; i++) {
            SC_PUSH(scratch, tables, runs[place].games[i].table);
            sc_map_intern(scratch, &places, &SC_LAST(tables), sizeof(uint32_t), place);
        }
    }
    int64_t *costs = SC_NEW_ARRAY(scratch, int64_t, (size_t)count * count);
    for (size_t at = 0; at < count; at++)
        price_run(usher, runs[at], at, &places, count, costs + at * count);
    const uint32_t *holders = sc_assign(scratch, costs, count);
    for (size_t i = 0; i < tables.count; i++)
        runs[holders[i / runs->count]].games[i % runs->count].table = tables.items[i];
    sc_arena_free(scratch);
}

static void deal(const Usher *usher, const Run *runs, size_t count) {
    if (count > MOST_DEALT) {
        deal(usher, runs, count / 2);
        deal(usher, runs + count / 2, count - count / 2);
    } else if (count > 1) {
        deal_exactly(usher, runs, (uint32_t)count);
    }
}

/* Each game that is not at its pin changes tables with the one that is there. */
static void move_to_pins(const Usher *usher, GameList games) {
    Game **holders = SC_NEW_ARRAY(usher->arena, Game *, usher->names.count);
    SC_EACH(Game, game, games)
        holders[game->table] = game;
    SC_EACH(Game, game, games) {
        if (game->pin == SC_NONE)
            continue;
        Game *other = holders[game->pin];
        other->table = game->table;
        holders[other->table] = other;
        game->table = game->pin;
        holders[game->table] = game;
    }
}

/* Deals out again the tables of those games that are not pinned. */
static void deal_games(const Usher *usher, Run games) {
    RunList singles = {0};
    for (size_t i = 0; i < games.count; i++)
        if (games.games[i].pin == SC_NONE)
            SC_PUSH(usher->arena, singles, (Run){&games.games[i], 1});
    deal(usher, singles.items, singles.count);
}

static int by_length(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const Run *)a)->count, ((const Run *)b)->count);
}

static void deal_team_matches(const Usher *usher, GameList games) {
    RunList runs = {0};
    SC_EACH(Game, game, games) {
        if (runs.count == 0 || SC_LAST(runs).games->fixture->teams[0] != game->fixture->teams[0])
            SC_PUSH(usher->arena, runs, (Run){game, 0});
        SC_LAST(runs).count++;
    }
    sc_sort(usher->arena, runs.items, runs.count, sizeof(Run), by_length, NULL);
    for (size_t first = 0, end = 0; first < runs.count; first = end) {
        while (end < runs.count && runs.items[end].count == runs.items[first].count)
            end++;
        deal(usher, runs.items + first, end - first);
    }
    move_to_pins(usher, games);
    SC_EACH(const Run, run, runs)
        deal_games(usher, *run);
}

/* Gives the games that are not pinned the other tables, in order. */
static void deal_matches(const Usher *usher, GameList games) {
    ScMap pinned = {0};
    ScIndexList others = {0};
    SC_RESERVE(usher->arena, others, games.count);
    SC_EACH(const Game, game, games)
        sc_map_intern(usher->arena, &pinned, &game->pin, sizeof game->pin, 0);
    SC_EACH(const Game, game, games) {
        if (place_of(&pinned, game->table) == SC_NONE)
            SC_PUSH(usher->arena, others, game->table);
    }
    size_t next = 0;
    SC_EACH(Game, game, games)
        game->table = game->pin != SC_NONE ? game->pin : others.items[next++];
    deal_games(usher, (Run){games.items, games.count});
}

static void balance_round(Usher *usher, ScFixture *first, const ScFixture *end) {
    GameList games = {0};
    for (ScFixture *fixture = first; fixture < end; fixture++)
        if (fixture->sides.count > 1)
            SC_PUSH(usher->arena, games, (Game){fixture, SC_NONE, SC_NONE});
    if (!usher->visits)
        recall_visits(usher);
    settle_pins(usher, games);
    lay_out_tables(usher, games);
    (usher->competition->event->boards ? deal_team_matches : deal_matches)(usher, games);
    SC_EACH(const Game, game, games) {
        game->fixture->table = usher->names.items[game->table];
        SC_EACH(const uint32_t, player, game->fixture->sides)
            SC_PUSH(usher->arena, usher->visits[*player], game->table);
    }
}

/* Where each side has a row, a bye takes a table too: two rows without one would be read as a
   match. */
void sc_seat_fixtures(const ScCompetition *competition, ScFixtureList fixtures) {
    const ScResults *results = competition->results;
    Usher usher = {competition->arena, competition,
                   .hall = sc_hall_of(competition->arena, results)};
    bool by_side = sc_has_places(results->games->level) || results->has_side_rows;
    for (size_t first = 0, end = 0; first < fixtures.count; first = end) {
        ScFixture *round = &fixtures.items[first];
        while (end < fixtures.count && fixtures.items[end].round == round->round &&
               sc_same(fixtures.items[end].section->division, round->section->division))
            end++;
        if (round->balances_tables)
            balance_round(&usher, round, fixtures.items + end);
        for (ScFixture *fixture = round; fixture < fixtures.items + end; fixture++)
            if (!fixture->table && (by_side || fixture->sides.count > 1))
                fixture->table = take_table(&usher, fixture);
    }
}
