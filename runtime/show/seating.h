/* The table at which each match is played. Tables are numbered from 1 in each round of each
   division, in the order of the rows, unless the results name their own. A bye has none. */
#ifndef SC_SHOW_SEATING_H
#define SC_SHOW_SEATING_H

#include "runtime/competition/competition.h"

typedef struct {
    const char *table; /* or NULL */
    uint32_t order;    /* within its round; byes are last */
} ScSeating;

/* That which the results give a game, or the team match of a game with places. It may be NULL. */
const ScRowTable *sc_given_table(const ScResults *results, const ScMatch *game);
/* "table 4", "table 4, match 2" or "sprint". A heading has a capital, unless it is a user's word.
 */
const char *sc_table_title(ScArena *arena, const ScRowTable *table, bool is_heading);

/* For each of the games, and for each team match. */
ScSeating *sc_seat_games(ScArena *arena, const ScResults *results);
ScSeating *sc_seat_teams(ScArena *arena, const ScTeamMatches *teams, const ScSeating *of_games);

/* The tables that are in use. It starts with the rounds in which the results give a match one. */
typedef struct {
    ScArena *arena;
    ScMap rounds;       /* by division and round, to an index of `counts` */
    ScIndexList counts; /* the last number that was given out */
    ScMap taken;        /* by division, round and name, the tables that the results give */
} ScHall;

ScHall sc_hall_of(ScArena *arena, const ScResults *results);
/* The same for every way to write a table: `Stream` and `stream`, or `3`, `03`, `3.0`, `#3` and
 * `Table 3`. */
const char *sc_table_key(ScArena *arena, const char *name);
/* False if it is not free. */
bool sc_claim_table(ScHall *hall, const char *division, uint32_t round, const char *name);
/* The lowest number that is still free. */
uint32_t sc_take_table(ScHall *hall, const char *division, uint32_t round);

/* fixture_tables.c: gives each of the next matches its table, and warns of a pin that cannot be
   kept. */
void sc_seat_fixtures(const ScCompetition *competition, ScFixtureList fixtures);

#endif
