#include "runtime/show/seating.h"

#include <stdlib.h>
#include <string.h>

/* Tables with names come after those with numbers, and matches at none after those. */
enum { LONGEST_CODE = 2, LONGEST_NUMBER = 9, NAMED = 1000000000, UNSEATED, BYE };

static ScSeating seating_at(const char *table) {
    size_t digits = strspn(table, "0123456789");
    bool has_number = digits > 0 && digits <= LONGEST_NUMBER;
    return (ScSeating){table, has_number ? (uint32_t)strtoul(table, NULL, 10) : NAMED};
}

static int by_line(const void *a, const void *b) {
    return SC_ORDER(((const ScRowTable *)a)->line, ((const ScRowTable *)b)->line);
}

const ScRowTable *sc_given_table(const ScResults *results, const ScMatch *game) {
    return results->tables.count == 0
               ? NULL
               : bsearch(&(ScRowTable){.line = game->line}, results->tables.items,
                         results->tables.count, sizeof(ScRowTable), by_line);
}

/* A name such as `4` or `B` needs a word before it. */
static const char *titled(ScArena *arena, const char *word, const char *name) {
    bool is_code = strlen(name) <= LONGEST_CODE || !name[strspn(name, "0123456789")];
    return is_code ? sc_format(arena, "%s %s", word, name) : name;
}

const char *sc_table_title(ScArena *arena, const ScRowTable *table, bool is_heading) {
    if (sc_same(table->name, table->match))
        return titled(arena, is_heading ? "Match" : "match", table->match);
    const char *title = titled(arena, is_heading ? "Table" : "table", table->name);
    return table->match ? sc_format(arena, "%s, %s", title, titled(arena, "match", table->match))
                        : title;
}

static const char *round_key(ScArena *arena, const char *division, uint32_t round) {
    return sc_format(arena, "%u %s", (unsigned)round, division ? division : "");
}

static uint32_t round_index(ScHall *hall, const char *key) {
    uint32_t next = (uint32_t)hall->counts.count,
             index = sc_map_intern(hall->arena, &hall->rounds, key, strlen(key), next);
    if (index == next)
        SC_PUSH(hall->arena, hall->counts, 0);
    return index;
}

static const char *division_of(const ScResults *results, const ScMatch *game) {
    return results->games->sections.items[game->section].division;
}

const char *sc_table_key(ScArena *arena, const char *name) {
    static const char word[] = "table ";
    const char *key = sc_name_key(arena, name, strlen(name));
    key += strncmp(key, word, strlen(word)) == 0 ? strlen(word) : 0;
    key += key[0] == '#' && key[1];
    while (key[0] == '0' && key[1] >= '0' && key[1] <= '9')
        key++;
    size_t digits = strspn(key, "0123456789");
    return digits > 0 && sc_same(key + digits, ".0") ? sc_strndup(arena, key, digits) : key;
}

bool sc_claim_table(ScHall *hall, const char *division, uint32_t round, const char *name) {
    const char *key = sc_format(hall->arena, "%s\n%s", round_key(hall->arena, division, round),
                                sc_table_key(hall->arena, name));
    size_t before = hall->taken.count;
    sc_map_intern(hall->arena, &hall->taken, key, strlen(key), 0);
    return hall->taken.count > before;
}

ScHall sc_hall_of(ScArena *arena, const ScResults *results) {
    ScHall hall = {.arena = arena};
    SC_EACH(const ScMatch, game, results->games->matches) {
        const ScRowTable *given = sc_given_table(results, game);
        if (!given)
            continue;
        sc_claim_table(&hall, division_of(results, game), game->round, given->name);
        if (!sc_match_is_bye(game))
            round_index(&hall, round_key(arena, division_of(results, game), game->round));
    }
    return hall;
}

uint32_t sc_take_table(ScHall *hall, const char *division, uint32_t round) {
    const char *when = round_key(hall->arena, division, round);
    uint32_t index = round_index(hall, when);
    for (;;) {
        uint32_t table = ++hall->counts.items[index];
        const char *key = sc_format(hall->arena, "%s\n%u", when, (unsigned)table);
        if (sc_map_get(&hall->taken, key, strlen(key)) == SC_NONE)
            return table;
    }
}

/* A round whose rows give no table is numbered as `next` numbers it. In any other, a number made
   up for an empty cell could be that of another match. */
ScSeating *sc_seat_games(ScArena *arena, const ScResults *results) {
    ScSeating *seatings = SC_NEW_ARRAY(arena, ScSeating, results->games->matches.count);
    ScHall hall = sc_hall_of(arena, results);
    size_t seated_rounds = hall.counts.count;
    for (size_t i = 0; i < results->games->matches.count; i++) {
        const ScMatch *game = &results->games->matches.items[i];
        const ScRowTable *given = sc_given_table(results, game);
        uint32_t round =
            round_index(&hall, round_key(arena, division_of(results, game), game->round));
        if (sc_match_is_bye(game))
            seatings[i] = (ScSeating){NULL, BYE};
        else if (given)
            seatings[i] = seating_at(given->name);
        else if (round < seated_rounds)
            seatings[i] = (ScSeating){NULL, UNSEATED};
        else
            seatings[i] = seating_at(sc_format(arena, "%u", (unsigned)++hall.counts.items[round]));
    }
    return seatings;
}

static int by_order(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const ScSeating *)a)->order, ((const ScSeating *)b)->order);
}

static bool follows(ScArena *arena, const ScSeating *seating) {
    return seating->order == seating[-1].order + 1 &&
           sc_same(seating->table, sc_format(arena, "%u", (unsigned)seating->order));
}

/* Such as "4", "4–6" or "4, 9". */
static ScSeating seat_team_match(ScArena *arena, const ScSeating *of_games, ScIndexList games) {
    SC_LIST(ScSeating) used = {0};
    ScMap seen = {0};
    SC_EACH(const uint32_t, game, games) {
        const char *table = of_games[*game].table;
        if (table && sc_map_intern(arena, &seen, table, strlen(table), *game) == *game)
            SC_PUSH(arena, used, of_games[*game]);
    }
    if (used.count == 0)
        return (ScSeating){NULL, UNSEATED};
    sc_sort(arena, used.items, used.count, sizeof *used.items, by_order, NULL);
    ScText text = {.arena = arena};
    for (size_t i = 0; i < used.count; i++) {
        bool runs_on = i > 0 && follows(arena, &used.items[i]);
        if (!runs_on || i + 1 == used.count || !follows(arena, &used.items[i + 1]))
            sc_text_printf(&text, "%s%s", runs_on ? "–" : i > 0 ? ", " : "", used.items[i].table);
    }
    return (ScSeating){text.bytes, used.items[0].order};
}

ScSeating *sc_seat_teams(ScArena *arena, const ScTeamMatches *teams, const ScSeating *of_games) {
    ScSeating *seatings = SC_NEW_ARRAY(arena, ScSeating, teams->ledger->matches.count);
    for (size_t i = 0; i < teams->ledger->matches.count; i++)
        seatings[i] = sc_match_is_bye(&teams->ledger->matches.items[i])
                          ? (ScSeating){NULL, BYE}
                          : seat_team_match(arena, of_games, teams->games[i]);
    return seatings;
}
