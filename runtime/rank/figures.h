/* The figures of one table's entrants. Each is worked out for every seat at once, when it is first
   needed, and then kept. Totals are exact, and the rest are doubles, which are never NaN. */
#ifndef SC_RANK_FIGURES_H
#define SC_RANK_FIGURES_H

#include "runtime/model/table.h"

/* The most terms that `per round` may have in one table. */
enum { SC_MAX_ROUND_TERMS = 20000000 };

/* One term's share of an aggregate. */
typedef struct {
    uint32_t seat;
    uint32_t side;     /* as in ScFigures.sides, or SC_NONE for a round with no row */
    uint32_t other;    /* the opponent's side, or SC_NONE */
    uint32_t meetings; /* of the two, if the figure reads that */
    uint32_t round;    /* under `per round` and `latest`, as sc_round_of_side has it */
    uint32_t how_many; /* of the seat's shares are taken, where the figure takes only some */
    double value;
    bool dropped;
} ScShare;
typedef SC_LIST(ScShare) ScShareList;

/* One figure, for each seat. */
typedef struct {
    const double *reals;
    const int64_t *exact; /* over `den`, for a total; otherwise NULL */
    int64_t den;
    const ScShareList *series; /* for `countback` and `latest`; otherwise NULL */
    /* For each seat, the line of a match that lacks a count which their figure needs, or 0. NULL if
       there is none. */
    const uint32_t *lacking;
} ScValues;

/* Why no ranking can be trusted. Its message is NULL if all is well. */
typedef struct {
    const char *code, *message;
    uint32_t line;    /* of the results, or 0 */
    const char *help; /* or NULL */
} ScRankingFault;

static inline ScRankingFault sc_too_large(const char *message) {
    return (ScRankingFault){"overflow", .message = message};
}

/* What the tables of one level share: a machine for each figure. */
typedef struct {
    ScArena *arena;
    const ScLevel *level;
    ScMachine **machines;
    uint64_t seed; /* for lots */
    ScRankingFault fault;
} ScEvaluator;

typedef struct {
    ScArena *arena;
    ScEvaluator *evaluator;
    ScTable table;
    ScValues *values;
    /* The sides that each seat played, by their numbers in the table: those of seat s run
       from sides[first_side[s]] up to sides[first_side[s + 1]]. See sc_index_sides. */
    uint32_t *first_side, *sides;
    uint32_t *marks;  /* for each seat: scratch, which every function leaves as 0 */
    uint32_t *places; /* and where `repeat` last put them */
    ScMap seats;      /* by entrant; see sc_seat_in_table */
} ScFigures;

ScEvaluator *sc_evaluator_new(ScArena *arena, const ScLevel *level, uint64_t seed);
ScFigures *sc_figures_new(ScArena *arena, ScEvaluator *evaluator, const ScTable *table);

/* Takes an entrant as the ledger numbers them. SC_NONE if they are not in the table. */
uint32_t sc_seat_in_table(ScFigures *figures, uint32_t entrant);

const ScValues *sc_figure_values(ScFigures *figures, uint32_t figure);
/* As a decimal with at most `places` places, up to 9, or `inf`. A total is never cut shorter
   than 9. NULL if the figure is not known. */
const char *sc_value_text(ScArena *arena, const ScValues *values, size_t seat, int places);

/* Whether an adjustment goes into a figure. */
bool sc_figure_counts(const ScLevel *level, const ScFigure *figure, const ScAdjustment *adjustment);

/* A seat's shares of an aggregate, in the order of its matches, with those that it drops marked. */
ScShareList sc_aggregate_shares(ScFigures *figures, uint32_t figure, uint32_t seat);

/* unknown.c: figures that need a count which some match does not give. */

/* ScValues.lacking for a figure. Those that it reads must be known. */
const uint32_t *sc_find_lacking(const ScFigures *figures, const ScFigure *figure);
/* Gives the evaluator a fault if the key's figure, as worked out, lacks a count for any seat. */
void sc_need_known(ScFigures *figures, const ScKey *key, const uint32_t *seats, size_t count);

/* shares.c */

/* Fills in first_side and sides, and makes room for marks and places, once. */
void sc_index_sides(ScFigures *figures);

/* A seat's side in a match, and another side of that match. */
typedef struct {
    uint32_t side, other;
    uint32_t opponent; /* the other's seat */
    uint32_t at, end;  /* how far the search has come: in `sides`, and past the match */
} ScEncounter;

/* Once the sides are indexed, visits each opponent with a seat in each of a seat's matches. */
#define SC_EACH_ENCOUNTER(figures, seat, encounter)                                                \
    for (ScEncounter encounter = {.at = (figures)->first_side[seat]};                              \
         sc_next_encounter(figures, seat, &(encounter));)

static inline bool sc_next_encounter(const ScFigures *figures, uint32_t seat,
                                     ScEncounter *encounter) {
    const ScTable *table = &figures->table;
    for (;;) {
        encounter->other += 1 + (encounter->other + 1 == encounter->side);
        if (encounter->other >= encounter->end) {
            if (encounter->at == figures->first_side[seat + 1])
                return false;
            encounter->side = figures->sides[encounter->at++];
            ScSideRun run = sc_table_run(table, encounter->side);
            encounter->other = run.first + (run.first == encounter->side);
            encounter->end = run.end;
        }
        if (encounter->other == encounter->end)
            continue;
        encounter->opponent = table->seats.items[encounter->other];
        if (encounter->opponent != SC_NONE)
            return true;
    }
}

/* Whether both turned up. */
bool sc_is_meeting(const ScTable *table, ScEncounter encounter);

/* The round of sides[i], which is the seat's. Without round numbers, their nth match is round n. */
uint32_t sc_round_of_side(const ScFigures *figures, uint32_t seat, uint32_t i);

/* Runs an aggregate's machine over its terms, and hands on the shares that count. The figures that
   it reads must be known. */
typedef void ScShareTaker(void *context, const ScShare *shares, size_t count);
void sc_stream_shares(ScFigures *figures, const ScFigure *figure, ScMachine *machine,
                      ScShareTaker *take, void *context);

#endif
