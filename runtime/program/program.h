/* Compiled rules: what the compiler makes, a bytecode file holds and the runtime reads. A program
   never changes once it is made, and one that has passed sc_verify has no index out of range. */
#ifndef SC_PROGRAM_PROGRAM_H
#define SC_PROGRAM_PROGRAM_H

#include "runtime/program/format.h"
#include "runtime/program/plan.h"

/* No entered number may lie further from 0. */
#define SC_ENTRY_LIMIT 1000000000
/* The most games in one team match. */
#define SC_MAX_BOARDS 1000
/* The most keys in one list. */
#define SC_MAX_KEYS 100

/* Every `key` here is its name's, as in runtime/base/name.h. A `label` is the long name, or NULL.
 */

typedef enum {
    SC_KIND_NUMBER,
    SC_KIND_PLAYER,
    SC_KIND_TWO_PLAYER,
    SC_KIND_FLAG,
    SC_KIND_CHOICE
} ScKind;

/* Whether its values are 1 for yes and 0 for no. */
static inline bool sc_kind_is_yes_no(ScKind kind) {
    return kind != SC_KIND_NUMBER && kind != SC_KIND_CHOICE;
}

/* Where a field's value comes from before any rule runs. */
typedef enum {
    SC_ORIGIN_ENTERED,    /* an editable point or a fact */
    SC_ORIGIN_COMPUTED,   /* its default */
    SC_ORIGIN_COUNTED,    /* how many of the format's tier `source` the side won */
    SC_ORIGIN_SUMMED,     /* the sum of the games' field `source` */
    SC_ORIGIN_BOARDS,     /* the games in a team match */
    SC_ORIGIN_BOARDS_WON, /* those that the side won */
} ScOrigin;

/* A point or a fact. Values are whole numbers over a fixed denominator, the scale. */
typedef struct {
    const char *name, *key, *label;
    ScKind kind;
    ScOrigin origin;
    uint32_t source;
    bool is_fact; /* both sides hold the same value */
    bool has_default;
    ScRatio initial;        /* the default, or 0 */
    ScRatio min, max, step; /* what may be entered, or given as an override */
    int64_t input_scale;    /* of values given to the kernel */
    int64_t scale;          /* of scored values */
    ScStringList choices;   /* a choice's value numbers them from 1, and is 0 for none */
} ScField;

/* Whether each side has a number for it, which a total can add up. */
static inline bool sc_field_is_summable(const ScField *field) {
    return !field->is_fact && field->kind != SC_KIND_CHOICE;
}

/* The value of a choice that a text stands for, in any letter case, or SC_NONE. */
uint32_t sc_choice_named(const ScField *field, const char *text);
/* The text that a value stands for: "" for none. */
const char *sc_choice_text(const ScField *field, int64_t value);
/* All of them, as a rule file writes them. */
ScStringList sc_quoted_choices(ScArena *arena, const ScField *field);
/* A value as a table shows it: a decimal, or a choice's text. */
const char *sc_field_text(ScArena *arena, const ScField *field, ScRatio value);

/* Why a match kernel may refuse a match. A level lists its guards in this order. */
typedef enum {
    SC_GUARD_REQUIRE,  /* the result is not one that may be entered */
    SC_GUARD_UNPRICED, /* no rule says what this bye or forfeit is worth */
    SC_GUARD_HOLE,     /* no band of a table takes the match in */
    SC_GUARD_ENSURE,   /* the score breaks a promise of the rules */
} ScGuardKind;

/* The code of its diagnostics. */
static inline const char *sc_guard_code(ScGuardKind kind) {
    static const char *const codes[] = {[SC_GUARD_REQUIRE] = "require",
                                        [SC_GUARD_UNPRICED] = "unpriced",
                                        [SC_GUARD_HOLE] = "gap",
                                        [SC_GUARD_ENSURE] = "ensure"};
    return codes[kind];
}

typedef struct {
    ScGuardKind kind;
    const char *message, *help;
} ScGuard;

/* The outputs of a match kernel: these, then each field. */
enum {
    SC_OUTPUT_OUTCOME, /* 1, 0 or -1 */
    SC_OUTPUT_UNMET,   /* 1 + the first guard that refuses the side, or 0 */
    SC_OUTPUT_FIELDS,
};

enum { SC_MAX_SIDES = 1000 };

/* What a `sides` line says. It is all 0 for rules without one, whose two sides have no places. */
typedef struct {
    uint32_t least, most;
    bool is_everyone;  /* `sides all` */
    uint32_t place;    /* the field, which is entered as 0 for one who is unplaced */
    uint32_t counting; /* of a team: so many of its sides count, or all if it is 0 */
    /* Of a team: the field of which less is better, if no rule allows for a team that has fewer to
       sum. Otherwise SC_NONE. */
    uint32_t unfair_sum;
} ScSidesPlan;

/* How one kind of match is scored and ranked: games, or team matches. */
typedef struct {
    SC_LIST(ScField) fields;
    uint32_t primary, kill; /* fields, or SC_NONE */
    ScFormat format;        /* games only */
    SC_LIST(ScGuard) guards;
    ScKernel general;   /* scores any match */
    ScKernel plain;     /* the same scores, faster, where there is no bye, forfeit or override */
    ScFeedList tallies; /* what is totalled exactly for each entrant */
    SC_LIST(ScFigure) figures;
    ScKeyList rank_by, pair_by;
    ScKeyList show;
    ScKeyList unranked, annul; /* conditions, any of which will do */
    ScKeyList primary_key;     /* the primary point as one key; empty without one */
    ScSidesPlan sides;
} ScLevel;

static inline bool sc_has_places(const ScLevel *level) {
    return level->sides.most > 0;
}

static inline bool sc_is_place(const ScLevel *level, size_t field) {
    return sc_has_places(level) && field == level->sides.place;
}

/* Whether a match can have more than two sides. Under `sides 2`, an event still pairs. */
static inline bool sc_has_pods(const ScLevel *level) {
    return level->sides.most > 2;
}

/* As against worked out, by `place by`, a format or a team's points. */
static inline bool sc_places_are_entered(const ScLevel *level) {
    return sc_has_places(level) &&
           level->fields.items[level->sides.place].origin == SC_ORIGIN_ENTERED;
}

/* In a match of so many sides. One who is unplaced has the place after it. */
static inline uint32_t sc_last_place(const ScSidesPlan *plan, uint32_t sides) {
    return plan->is_everyone ? sides : plan->most;
}

typedef struct {
    const char *name, *key, *label;
    bool is_text;
    bool is_optional; /* it needs no column */
    bool is_idle;     /* only measures that nothing uses read it, so even its column is not read */
} ScTrait;

typedef struct {
    const char *name;
    const char *value; /* exact, as the language writes it: `1/3`, `[10, 6, 4]` */
    bool was_set;      /* from outside the sources */
} ScParam;

/* A file that the rules were compiled from. The first is the main one. */
typedef struct {
    const char *path, *text;
    ScIndexList uses; /* the source that each of its `use` lines brought in */
} ScProgramSource;

typedef struct {
    uint32_t version;  /* of the bytecode file that it was read from, or 0 */
    const char *title; /* this and the settings are NULL if not given */
    const char *entrants_file, *adjustments_file, *start;
    int64_t seed;
    SC_LIST(ScParam) params;
    SC_LIST(ScTrait) traits;
    ScLevel games;
    bool has_teams;
    ScLevel teams;
    ScEventPlan event;
    SC_LIST(ScProgramSource) sources;
} ScProgram;

/* The number that stands for a text, given its key, so that a kernel can compare texts. */
int64_t sc_text_code(const char *key);

/* Works out each figure's `reach` and `needs_matches`, which a bytecode file does not hold. */
void sc_mark_figures(ScLevel *level);
/* Whether a table that is ranked by the keys takes more than each entrant's totals. */
bool sc_table_needs_matches(const ScLevel *level, const ScKeyList *keys);
/* Whether a match's score or its acceptance turns on `round_number`. */
bool sc_rules_read_round(const ScLevel *level);

#endif
