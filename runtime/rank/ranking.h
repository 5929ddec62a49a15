/* Orders a table by a list of keys, each of which splits the sets that are still level. A key
   never reorders what an earlier one settled, and the order of the seats given does not show. */
#ifndef SC_RANK_RANKING_H
#define SC_RANK_RANKING_H

#include "runtime/rank/figures.h"

typedef struct {
    ScFigures *figures;
    const ScKeyList *keys;
    size_t count;
    uint32_t *seats; /* best first; those who are level, by name */
    uint32_t *ranks; /* of each of those places: 1, 2, 2, 4; then 0 for the unranked */
    size_t unranked;
    ScFigures *unannulled; /* what `unranked` and `annul` read; NULL where they were not applied */
} ScRanking;

/* For `direct`: one entrant has won more of their matches with another than they have lost. */
typedef struct {
    uint32_t winner, loser; /* seats */
    bool on_circle;         /* so it is dropped */
} ScBeat;
typedef SC_LIST(ScBeat) ScBeatList;

/* A key that was applied to a set that held both of two entrants. */
typedef struct {
    const ScKey *key;
    size_t depth;       /* how many `among` it stands in */
    ScFigures *figures; /* the table that it read; for `among`, the one that it made */
    uint32_t seats[2];  /* of the two, in that table */
    size_t level_count; /* how many were level before it */
    int order;          /* below 0 if it left the first ahead, and 0 if it left them level */
    ScBeatList beats;   /* for `direct`, whose order takes in the keys after it */
    size_t skipped;     /* for `repeat`: earlier passes that have no step, and left them level */
    /* Why `among` could not separate them, or SC_NONE twice. For `if all met`, two seats that have
       not met; for `allowing`, the first that could not be placed and one that could equal it. */
    uint32_t in_doubt[2];
} ScRankStep;

/* Set the two entrants, as the ledger numbers them, and ranking fills in the steps. */
typedef struct {
    uint32_t entrants[2];
    SC_LIST(ScRankStep) steps;
} ScWatch;

/* The key that put one place behind another, and the outermost `among` that it stands in, if any.
 */
typedef struct {
    const ScKey *key, *within;
} ScSplit;

/* The seats of a table's own entrants. */
ScIndexList sc_all_seats(const ScFigures *figures);

/* Orders a table's entrants, whoever they are. Check the evaluator's `fault` before trusting this
   or any other ranking. */
ScRanking sc_rank(ScFigures *figures, const ScKeyList *keys);
/* The same for only some of the seats, whose array it takes over. The last so many stay last, and
   get no rank. */
ScRanking sc_rank_seats(ScFigures *figures, ScIndexList seats, size_t unranked,
                        const ScKeyList *keys);
/* The same entrants by other keys, with nobody unranked. */
ScRanking sc_rank_for_pairing(const ScRanking *ranking, const ScKeyList *keys);
/* Goes through a ranking again, to fill in the steps. */
void sc_watch_ranking(const ScRanking *ranking, ScWatch *watch);
/* Goes through it again, to find what parts each place from the one above. There is no key for the
   first, for one that is level with it, or for the unranked. */
const ScSplit *sc_splits_of(const ScRanking *ranking);

/* standings.c */

/* The first of the conditions that holds for a seat, or NULL. */
const ScKey *sc_condition_met(ScFigures *figures, const ScKeyList *conditions, uint32_t seat);
/* Ranks the seats as standings, which apply the level's `annul` and `unranked`. With `annuls` off,
   the first is left out. */
ScRanking sc_rank_standings(ScFigures *figures, ScIndexList seats, const ScKeyList *keys,
                            bool annuls);

/* Whether the standings leave out the seat's matches. */
bool sc_is_annulled(const ScRanking *ranking, uint32_t seat);
ScIndexList sc_annulled_matches(ScArena *arena, const ScRanking *ranking);

static inline uint32_t sc_ranked_entrant(const ScRanking *ranking, size_t place) {
    return ranking->figures->table.entrants.items[ranking->seats[place]];
}
/* An entrant's index in the ranking's order, or SC_NONE. */
uint32_t sc_place_in(const ScRanking *ranking, uint32_t entrant);

/* What `random` draws for an entrant. The higher lot stands ahead. */
int64_t sc_lot(uint64_t seed, const ScEntrant *entrant);

/* series.c */

/* For `path`, `countback` and `latest`: numbers to compare one by one. The higher stands ahead, and
   a list that runs out stands behind. */
typedef SC_LIST(double) ScSeries;
ScSeries sc_series_of(ScArena *arena, ScFigures *figures, const ScKey *key, uint32_t seat);
/* A seat's shares of a `countback` or a `latest`, in the order that they are compared. Those past a
   countback's number are dropped. */
ScShareList sc_ordered_shares(ScArena *arena, ScFigures *figures, const ScKey *key, uint32_t seat);
/* The rounds that a seat won, rising. Without round numbers, their nth match is round n. */
ScIndexList sc_rounds_won(ScArena *arena, ScFigures *figures, uint32_t seat);

#endif
