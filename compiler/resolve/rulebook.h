/* Rules with every name resolved: what code generation, the prover and the exporters read. */
#ifndef SC_RESOLVE_RULEBOOK_H
#define SC_RESOLVE_RULEBOOK_H

#include "compiler/resolve/files.h"
#include "compiler/resolve/term.h"

enum {
    SC_MAX_RULES = 5000,
    SC_MAX_FIELDS = 200,
    SC_MAX_NAMES = 2000,
    SC_MAX_CLAIMS = 1000,
    SC_MAX_ITEMS = 1000
};

/* Another value for a param, as an expression. Of two for one param, the later stands. */
typedef struct {
    const char *name, *value;
    bool is_typed; /* by a person, who may group digits */
} ScSetting;
typedef SC_LIST(ScSetting) ScSettingList;

/* For a number such as `4.500` or `4,500`, a sentence that says how to write each of its readings.
   NULL for any other text. */
const char *sc_two_readings(ScArena *arena, const char *text);

/* Whether an expression is more than numbers and signs. */
bool sc_reads_names(const ScExpr *expression);

/* A setting of a list may leave out its brackets. This puts them in. */
const char *sc_in_brackets(ScArena *arena, const char *items);

typedef struct {
    ScField field;                /* without its scales, which code generation finds */
    const ScStatement *statement; /* NULL for one that is implied */
    bool has_min, has_max, has_step;
    ScRatio min, max; /* as declared, or 0 and 1 for a point that is held or not */
} ScFieldRule;

typedef enum { SC_EFFECT_SET, SC_EFFECT_ADD, SC_EFFECT_OUTCOME } ScEffect;

typedef struct {
    ScEffect effect;
    ScSpan span;
    bool on_opponent;
    uint32_t field;
    const ScTerm *value; /* for an outcome, the constant 1, 0 or -1 */
} ScAction;

typedef struct {
    const char *text; /* without `lowest` */
    const ScTerm *value;
    bool lowest;
} ScPlaceKey;

/* What sides are placed by. */
typedef struct {
    SC_LIST(ScPlaceKey) keys;
    const ScTerm *condition; /* for having a place at all; NULL, as is its text, without one */
    const char *condition_text;
} ScPlacing;

typedef struct {
    const ScStatement *statement;
    const ScTerm *condition; /* NULL for `always`, a plain `else`, `place by` or a team's `cap` */
    SC_LIST(ScAction) actions;
    ScPlacing placing; /* it has keys only for `place by`, whose one action sets the place */
} ScBranch;

/* A `when` or `always` line with its `else` lines. */
typedef struct {
    SC_LIST(ScBranch) branches;
} ScRule;

/* A `require` or an `ensure`. */
typedef struct {
    const ScStatement *statement;
    const ScTerm *condition;
} ScClaim;
typedef SC_LIST(ScClaim) ScClaimList;

typedef struct ScKeyRule ScKeyRule;
typedef SC_LIST(ScKeyRule) ScKeyRuleList;
struct ScKeyRule {
    ScKey key; /* without its figure and `among` */
    ScSpan span;
    const char *definition; /* what its text stands for, if that is the name of a `define` */
    const ScTerm *term;     /* for a key that has a figure */
    ScKeyRuleList among;
};

/* One field in an example. */
typedef struct {
    ScSpan span;
    uint32_t field;
    bool *given; /* for each side of the example, of which self is the first */
    ScRatio *values;
} ScExampleValue;
typedef SC_LIST(ScExampleValue) ScExampleValueList;

typedef struct {
    const ScStatement *statement;
    ScSettingList settings;
    ScExampleValueList inputs, results; /* an input for a computed point is an override */
    uint32_t sides;                     /* under rules for two, a bye has two as well */
    bool *forfeits, *absent;            /* for each side */
    bool bye, blank;
    uint32_t round;
    const ScExampleItem *outcome_item; /* NULL if the outcome is not stated */
    int outcome;
} ScExample;

typedef struct {
    const ScStatement *statement; /* NULL for a variant that is left out */
    bool from_param;              /* one of its numbers is not written as a plain number */
} ScTierSource;

typedef struct {
    ScFormat format;
    ScTierSource sources[SC_MAX_TIERS][SC_TIER_VARIANTS];
} ScFormatRules;

typedef struct {
    ScFormatRules format;
    SC_LIST(ScFieldRule) fields;
    uint32_t primary, kill; /* fields, or SC_NONE */
    uint32_t gap_field;     /* the field of a bare `gap`, or SC_NONE */
    SC_LIST(ScRule) rules;
    ScSidesPlan sides;
    /* Each side's place before the first rule and after the last, or NULL where it is not set then.
     */
    const ScTerm *opening_place, *closing_place;
    ScPlacing
        implied_placing; /* of the later of those, where a format or a team's points give it */
    bool reads_round;    /* some rule or claim does */
    ScClaimList requirements, guarantees;
    SC_LIST(ScExample) examples; /* of the main file */
    ScKeyRuleList rank_by, pair_by, show, primary_key, unranked, annul;
    const ScStatement *rank_statement, *pair_statement, *show_statement; /* NULL if not written */
} ScLevelRules;

/* The point that entrants are ranked by, and that a bye or a forfeit must not be left to chance in.
 */
typedef struct {
    uint32_t field; /* or SC_NONE */
    bool lowest;    /* less of it ranks higher */
} ScStake;
ScStake sc_find_stake(const ScLevelRules *rules);

/* A test for sc_term_find, given the level: an outcome, `place`, `placed` or `sharing`. */
bool sc_term_is_of_place(const ScTerm *term, const void *level);
/* The first such term in a line, or NULL. */
const ScTerm *sc_place_read_by(const ScLevelRules *level, const ScBranch *branch);

typedef struct {
    ScStagePlan plan; /* without its keys and figures */
    const ScStatement *statement, *kind_statement;
    ScKeyRuleList rank_by, pair_by, until, spares;
    SC_LIST(const ScTerm *) pot_conditions; /* for each pot; NULL for `top` */
} ScStageRules;

typedef struct {
    ScPrizePlan plan; /* without its keys */
    const ScStatement *statement;
    ScKeyRuleList keys, where;
} ScPrizeRules;

typedef struct {
    ScEventPlan plan; /* without its stages, prizes and keys */
    SC_LIST(ScStageRules) stages;
    SC_LIST(ScPrizeRules) prizes;
    ScKeyRuleList invite_by;
    ScStatementList style_statements; /* those outside the `event` block */
} ScEventRules;

typedef enum {
    SC_SYMBOL_PARAM,
    SC_SYMBOL_FIELD,
    SC_SYMBOL_TRAIT,
    SC_SYMBOL_MEASURE,
    SC_SYMBOL_DEFINE,
    SC_SYMBOL_BROKEN
} ScSymbolKind;

/* A declared name. */
typedef struct {
    ScSymbolKind kind;
    ScName name;
    const ScStatement *statement; /* NULL for one that is implied */
    uint32_t index;               /* of a field or a trait */
    bool in_prelude, in_team;
    bool replaces_param;
    SC_LIST(ScSpan) mentions; /* its declarations, and its uses in statements that count */
    /* A param's value or a measure's definition, for games and for teams, once resolved. */
    const ScTerm *terms[2];
    bool resolving;
    bool is_inspected[2]; /* a `define` has been looked over, for games and for teams */
} ScSymbol;

/* A share that is a constant, such as `10% cost`. */
typedef struct {
    ScSpan span;
    ScRatio value;
} ScConstantShare;

typedef struct {
    const ScRuleFiles *files;
    ScProgram header; /* the title, settings, params and traits */
    SC_LIST(ScSymbol *) symbols;
    ScStatementList replaced;        /* declarations that a using file replaces */
    SC_LIST(ScConstantShare) shares; /* for an editor to show, as folding leaves no trace of them */
    ScLevelRules games, teams;
    ScEventRules event;
    const ScStatement *team_statement, *format_statement, *event_statement,
        *sides_statement; /* or NULL */
    bool lacks_names;     /* a mistake has hidden some, so unknown ones went unreported */
} ScRulebook;

/* With no `rank by` of their own, teams go by the lowest sum if their players go by the lowest. */
void sc_rank_teams_as_players(ScArena *arena, ScRulebook *book);

/* Reports every name and type error. After one, the rulebook is only good for looking names up. */
const ScRulebook *sc_resolve(ScArena *arena, const ScRuleFiles *files, ScSettingList settings,
                             ScDiagnostics *diagnostics);

#endif
