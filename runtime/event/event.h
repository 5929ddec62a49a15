/* Where an event stands, worked out afresh from its entrants and results.

   An event has divisions, each of which plays every stage of the plan, and a stage has groups,
   each with a table. Entrants and matches are numbered as in the ledger, which is that of team
   matches in an event of teams. Nothing here changes the ledger. */
#ifndef SC_EVENT_EVENT_H
#define SC_EVENT_EVENT_H

#include "runtime/base/buckets.h"
#include "runtime/base/diagnostic.h"
#include "runtime/model/teams.h"
#include "runtime/rank/ranking.h"

/* A table of a stage. A knockout has one, ordered by how far each has gone. */
typedef struct {
    ScSection section;   /* its names, and its entrants in the order of their seeds */
    ScIndexList matches; /* its own rows, fixtures included */
    ScRanking ranking;
    uint32_t *places; /* in a knockout, for each place of the ranking: 0 while they are still in */
    /* In a Swiss: the first round in which enough for a match have no row, or 0, and who they are.
     */
    uint32_t open_round;
    ScIndexList unpaired;
} ScGroup;

/* In place of an entrant in a bracket. */
#define SC_NOBODY SC_NONE
#define SC_UNDECIDED_SIDE (SC_NONE - 1)

typedef enum {
    SC_BRACKET_MAIN,
    SC_BRACKET_LOSERS,
    SC_BRACKET_THIRD_PLACE,
    SC_BRACKET_GRAND_FINAL
} ScBracketPart;

/* Where a side of a tie comes from. */
typedef struct {
    uint32_t tie; /* an earlier one, or SC_NONE for a seed */
    bool loser;
} ScTieSource;

/* A match of a tie, whether or not it has a row yet. */
typedef struct {
    const char *label; /* such as "Semi-final, first leg" */
    uint32_t round;    /* its row's, or else the first that it can have */
    uint32_t match;    /* or SC_NONE */
    bool is_due;       /* it has no result, and will be needed however those before it end */
} ScLeg;

/* A place in a bracket where two meet, or where one has a bye. */
typedef struct {
    const char *label;
    ScBracketPart part;
    uint32_t round; /* of its first match */
    uint32_t legs;  /* how many matches it can take, each in a round of its own */
    ScTieSource sources[2];
    uint32_t sides[2], winner, loser;
    ScIndexList matches;  /* its rows so far, in order; their sides may be the other way round */
    uint32_t loser_place; /* 0 if the loser goes on */
    /* Those rows, then the matches that it may still take. A walkover has one, which is not due. */
    SC_LIST(ScLeg) schedule;
    /* If the stage's keys decided it: the one that did, and the figures over its matches alone,
       with its sides in seats 0 and 1. Otherwise NULL. */
    const ScKey *decided_by;
    ScFigures *figures;
} ScTie;

/* A place in a match of a knockout of pods. */
typedef struct {
    uint32_t entrant;  /* or SC_UNDECIDED_SIDE */
    uint32_t from;     /* the earlier heat that fills it, or SC_NONE for a seed */
    uint32_t position; /* from 0: who of that heat does, or which seed */
    bool is_out;       /* already: they have it only because too few turned up to that heat */
    bool goes_on;
} ScHeatSide;

/* A match of a knockout of pods. One who has a bye is in none until a later round. */
typedef struct {
    const char *label;
    uint32_t depth; /* how many rounds of the bracket come before it */
    uint32_t round;
    uint32_t going;            /* how many go on, or 0 from the final */
    SC_LIST(ScHeatSide) sides; /* best seed first */
    uint32_t match;            /* its rows, whose sides may be in another order, or SC_NONE */
    ScIndexList order;         /* of its sides, best first; empty until it is decided */
} ScHeat;

typedef struct {
    const ScStagePlan *plan;
    const struct ScStageSystem *system;
    /* As far as can be told. The last is 0 if the stage is open-ended. */
    uint32_t first_round, last_round;
    bool is_set;      /* it is known who is in it, so it has groups */
    bool has_bracket; /* it is set, and its ties say how it stands, in place of a table's keys */
    bool is_over;
    ScIndexList entrants; /* by seed */
    ScIndexList matches, adjustments;
    ScBuckets adjusted; /* those adjustments, by entrant */
    SC_LIST(ScGroup) groups;
    SC_LIST(ScTie) ties; /* of a knockout: each part round by round, from the top of the bracket */
    SC_LIST(ScHeat) heats; /* in their stead, if the plan has `per_match`: round by round */
    ScFigures *figures;    /* of all its groups together, with what it carries */
    /* Maps each entrant whom `until` has finished to the first round that they sit out. */
    ScMap finished;
    bool ends_early; /* that leaves too few for the rest of its rounds, so `last_round` is sooner */
    /* The sets of its entrants who are spares, and of the players who are. They differ in an event
       of teams, where a team is a spare if all its players are. */
    ScMap spares, spare_players;
} ScStage;

/* Whether `until` keeps the entrant out of this round of the stage. */
static inline bool sc_has_finished(const ScStage *stage, uint32_t entrant, uint32_t round) {
    uint32_t from = sc_map_get(&stage->finished, &entrant, sizeof entrant);
    return from != SC_NONE && from <= round;
}

static inline bool sc_is_spare(const ScStage *stage, uint32_t entrant) {
    return sc_map_get(&stage->spares, &entrant, sizeof entrant) != SC_NONE;
}

/* One who was invited. */
typedef struct {
    uint32_t entrant;
    bool locked;   /* they are still in */
    bool unranked; /* so they get no place and no prize */
    /* That they played or, if still in, are sure to; 0 for none or open-ended. */
    uint32_t last_round;
    uint32_t place; /* 0 until it is settled */
    ScStringList prizes;
} ScParticipant;

typedef struct {
    const char *name;           /* NULL in an event without divisions */
    const ScDivisionPlan *plan; /* NULL unless it is declared */
    ScIndexList entrants, matches;
    ScIndexList withdrawn; /* they would have been invited, but dropped before the start */
    ScMap annulled;        /* the set of its matches that count for nobody */
    SC_LIST(ScStage) stages;
    SC_LIST(ScParticipant) participants;   /* by place, then by seed */
    SC_LIST(ScParticipant) prized_players; /* in an event of teams: only `entrant` and `prizes` */
    bool is_over;
    bool is_too_small; /* to begin its first stage, so it waits while the others play */
} ScDivision;

/* A match that is next to be played. */
typedef struct {
    const ScSection *section;
    uint32_t round;
    const char *label;    /* or NULL */
    ScIndexList sides;    /* a bye has one */
    uint32_t teams[2];    /* only in an event of teams, where the sides are then players */
    bool balances_tables; /* its stage does */
    const char *table;    /* NULL until show/fixture_tables.c gives it one */
} ScFixture;
typedef SC_LIST(ScFixture) ScFixtureList;

typedef struct {
    ScArena *arena;
    const ScEventPlan *plan; /* with one open-ended Swiss stage if the rules have no event */
    const ScProgram *program;
    const ScLedger *ledger;
    const ScLedger *games;     /* the same, unless it is between teams */
    const ScIndexList *boards; /* if it is, the games of each of their matches; otherwise NULL */
    ScEvaluator *evaluator;
    const char *results_file, *entrants_file, *adjustments_file; /* for messages, or NULL */
    const char *only_division;                                   /* a name, or NULL for all */
    ScDiagnostics *diagnostics;
    /* What stops it from going on, such as a tie, but not from being shown. */
    ScDiagnostics obstacles;
    /* Where rows that do not fit the plan are reported: among the diagnostics. Rules with no event
       promise no plan, so there they are held back, and only stop the next round. */
    ScDiagnostics *misfits;
    SC_LIST(ScDivision) divisions;
    /* In an event of teams: */
    const ScIndexList *members; /* for each team, its players as they are listed */
    ScIndexList teamless;       /* the players who are listed in none */
    ScMap booked;               /* while a round is paired: each player and round that has a game */
} ScEvent;

/* Takes an event with everything above `obstacles` filled in, but for `plan`. Each row is put
   in one division, stage and group, or is an error among the diagnostics. */
void sc_event_replay(ScEvent *event);

/* Those who have gone on from a stage with `advance`, or would if it ended as it stands. Any who
   are level across the cut, or drop before the next stage, are left out. */
ScIndexList sc_going_on(const ScEvent *event, const ScStage *stage);

/* What is missing from the first open round of each division, or from all of a round robin. The
   fixtures of earlier rounds must be played. */
ScFixtureList sc_event_next(ScEvent *event);

#endif
