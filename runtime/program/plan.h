/* What an `event` block says. */
#ifndef SC_PROGRAM_PLAN_H
#define SC_PROGRAM_PLAN_H

#include "runtime/base/text.h"
#include "runtime/program/figure.h"

enum {
    SC_MAX_DIVISIONS = 1000,
    SC_MAX_STAGES = 32,
    SC_MAX_ROUNDS = 1000,
    SC_MAX_FIELD = 1000000,
    SC_MAX_GROUPS = 10000,
    SC_MAX_WISHES = 4,
    SC_MAX_LEGS = 25,
    SC_MAX_LINEUP = 1000
};

typedef struct {
    const char *name, *key;
    uint32_t tier; /* or 0 */
    bool retired;
} ScDivisionPlan;

typedef struct {
    uint32_t top;    /* it takes this many of the best seeds, or if 0 ... */
    uint32_t figure; /* ... those for whom this is not 0 */
} ScPot;

typedef struct {
    uint32_t trait; /* or, in a knockout, SC_NONE for the group that each has come from */
    uint32_t until; /* the last round that it applies to, or 0 for all */
} ScAvoidance;

typedef enum { SC_STAGE_ROUND_ROBIN, SC_STAGE_SWISS, SC_STAGE_KNOCKOUT } ScStageKind;

/* Who meets whom among those who are level: 1-2 and 3-4, 1-3 and 2-4, or 1-4 and 2-3. */
typedef enum { SC_PAIR_NEIGHBOURS, SC_PAIR_SLIDE, SC_PAIR_FOLD } ScPairMethod;

/* What `pair slide`, `pair fold` and the `balance` lines say. */
typedef struct {
    ScPairMethod method;
    bool balance_home, balance_floats, balance_tables;
} ScPairingStyle;

/* A number that is left out is 0. A list of conditions holds where any of them does. */
typedef struct {
    const char *name, *key;
    ScStageKind kind;
    uint32_t groups, rounds;
    bool twice, carry;
    ScPairingStyle style;
    SC_LIST(ScPot) pots;
    SC_LIST(ScAvoidance) avoid;
    uint32_t advance, best; /* with no `advance`, all go on */
    ScKeyList rank_by, pair_by;
    /* Of a Swiss: */
    ScKeyList until;  /* conditions */
    ScKeyList spares; /* conditions, which are about players even in an event of teams */
    uint32_t lineup;  /* of any kind of stage: its own, or else that of the one before */
    /* Of a knockout: */
    bool crossed, drawn, third_place, is_double, single_final;
    uint32_t legs, final_legs; /* how many matches a tie can take; `final_legs` only if given */
    bool is_best_of;           /* it ends once a side has won more than half of them */
    uint32_t per_match;        /* who go on, where a match can have more than two sides */
    bool splits_ties;          /* it has a `rank by` of its own, for those who finish level */
} ScStagePlan;

typedef struct {
    const char *name;
    uint32_t place;  /* among those who can win it, or 0 for the first by its keys */
    ScKeyList keys;  /* with a `place`, only for players, whom an event of teams does not place */
    ScKeyList where; /* its one condition, if any */
    uint32_t per;    /* the trait for each value of which it is given, or SC_NONE */
    bool of_players; /* in an event of teams; its keys and its condition are then the games' */
} ScPrizePlan;

/* Keys and figures are those of the team level if `of_teams`, and otherwise of the games. */
typedef struct {
    SC_LIST(ScStagePlan) stages; /* none without an `event` block */
    bool of_teams;
    ScPairingStyle style; /* of the open-ended Swiss that rules with no `event` are */
    SC_LIST(ScDivisionPlan) divisions;
    uint32_t invited;
    ScKeyList invite_by;
    uint32_t rounds_per_day, registration_hours;
    SC_LIST(ScPrizePlan) prizes;
} ScEventPlan;

static inline bool sc_has_lineups(const ScEventPlan *plan) {
    return plan->stages.count > 0 && SC_LAST(plan->stages).lineup > 0;
}

/* Whether the entrants' column `table` is read. */
static inline bool sc_pins_tables(const ScEventPlan *plan) {
    bool pins = plan->style.balance_tables;
    SC_EACH(const ScStagePlan, stage, plan->stages)
        pins |= stage->style.balance_tables;
    return pins;
}

/* Takes a division's name as the plan spells it, or NULL. */
static inline bool sc_is_retired(const ScEventPlan *plan, const char *division) {
    SC_EACH(const ScDivisionPlan, declared, plan->divisions) {
        if (declared->retired && sc_same(declared->name, division))
            return true;
    }
    return false;
}

#endif
