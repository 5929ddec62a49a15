/* What the files of the resolver share. It declares every name, then turns statements into a
   rulebook and expressions into terms. It goes on after a mistake, so that the book is good for its
   names even then. Each file below calls only those before it, and rulebook.c calls them in turn.
 */
#ifndef SC_RESOLVE_RESOLVER_H
#define SC_RESOLVE_RESOLVER_H

#include "compiler/resolve/rulebook.h"
#include "runtime/base/map.h"
#include "runtime/base/ratio.h"

typedef enum { SC_SCOPE_TEAM, SC_SCOPE_FILE, SC_SCOPE_PRELUDE, SC_SCOPES } ScScopeKind;

typedef struct {
    ScArena *arena;
    ScDiagnostics *diagnostics;
    ScRulebook *book;
    ScMap scopes[SC_SCOPES];     /* from keys to indices of the book's symbols */
    SC_LIST(ScSymbol *) pending; /* those whose definitions wait on the one at hand */
    size_t mentioned; /* how many of the replaced statements have been recorded as mentions */
    ScSettingList settings;
    size_t depth;    /* of the expressions and keys being resolved */
    size_t expanded; /* how many parts definitions have stood for */
    /* A mistake has hidden some names, or which point is the primary one and the like. */
    bool names_missing, roles_missing;
    struct {
        bool primary, kill, gap;
    } told; /* that no point has this role */
} ScResolver;

/* What an expression's names stand for. */
typedef enum {
    SC_IN_CONSTANT,  /* params only */
    SC_IN_MATCH,     /* one match's values */
    SC_IN_MEASURE,   /* an entrant's totals */
    SC_IN_AGGREGATE, /* one match's values, with `their` and `own` */
} ScContext;

typedef struct ScUse ScUse;

typedef struct {
    ScResolver *resolver;
    ScLevelRules *level;
    ScContext context;
    bool in_prelude;
    ScPer per;        /* in an aggregate */
    const ScUse *use; /* inside a `define`, the use that is being expanded */
    bool is_expanded; /* so too, or in what is given for a parameter */
    bool in_prize;    /* in a prize's `where` */
} ScScope;

struct ScUse {
    const ScSymbol *define;
    const ScExpr *expr;
    const char **arguments; /* in words */
    ScScope outside;
};

static inline bool sc_in_team(ScScope scope) {
    return scope.level == &scope.resolver->book->teams;
}

/* As sc_has_pods. */
static inline bool sc_scope_has_pods(ScScope scope) {
    return scope.level->sides.most > 2;
}

static inline ScScope sc_within(ScScope scope, ScContext context) {
    scope.context = context;
    return scope;
}

#define SC_ERROR(scope, ...) sc_at_use(scope, sc_error((scope).resolver->diagnostics, __VA_ARGS__))

/* statements.c */

/* Moves an error inside a `define` to the use that led to it, and points back at the definition. */
ScDiagnostic *sc_at_use(ScScope scope, ScDiagnostic *error);
/* The statements that stand in a block of this kind (SC_STMT_BROKEN for a file's top level), less
   those that may not and those that a using file replaces. */
ScStatementList sc_standing(ScResolver *resolver, ScStatementList all, ScStatementKind block);
/* The files' `event` blocks as one, with the lines that stand and the place of the last block, or
   NULL. A block with stages replaces those of the files that it uses; any other adds to them. */
const ScStatement *sc_join_events(ScResolver *resolver, ScStatementList top);
/* The first statement of a kind, or NULL. */
const ScStatement *sc_first_of(ScStatementList statements, ScStatementKind kind);
void sc_relate(ScResolver *resolver, ScDiagnostic *diagnostic, ScSpan span, const char *text);
/* Which of the words (up to a NULL) this is. Otherwise -1, after an error that says they are
   `what`. */
int sc_choose_word(ScResolver *resolver, ScName word, const char *const *words, const char *what);

/* names.c */

/* NULL, after an error, if the name is taken. */
ScSymbol *sc_declare(ScScope scope, ScSymbolKind kind, ScName name, const ScStatement *statement);
/* The symbol, with this mention of it recorded, or NULL. */
ScSymbol *sc_lookup(ScScope scope, ScName name);
/* Reports a name that nothing declares, with the nearest declared name or word of `also`. NULL
   where there is no more to be said. */
ScDiagnostic *sc_unknown_name(ScScope scope, ScName name, const char *const *also);
/* Around the work on a symbol's definition. False, after an error, if that is already under way. */
bool sc_begin_symbol(ScScope scope, ScSymbol *symbol, ScSpan mention);
void sc_end_symbol(ScScope scope, ScSymbol *symbol);
/* The field that a name stands for, `primary` and `kill_points` included, or SC_NONE. */
uint32_t sc_field_named(ScScope scope, ScName name);

/* term.c: these give an error term, after an error, for one that is too large. */

const ScTerm *sc_make_term(ScScope scope, ScTerm parts);
const ScTerm *sc_constant_term(ScScope scope, ScRatio value, ScSpan span);
const ScTerm *sc_operation_term(ScScope scope, ScTermKind kind, ScSpan span, const ScTerm *a,
                                const ScTerm *b);
const ScTerm *sc_error_term(ScScope scope);
/* A figure that is worked out becomes a measure, so that an explanation can show both its name and
   its text. Any other is returned as it is. */
const ScTerm *sc_named_figure(ScScope scope, const ScTerm *term, const char *name,
                              const char *text);

/* settings.c */

/* NULL if the param is not set. */
const ScSetting *sc_setting_for(ScResolver *resolver, const ScSymbol *param);
/* NULL after an error. */
const ScExpr *sc_parse_setting(ScResolver *resolver, const ScSetting *setting,
                               const ScSymbol *param, bool is_list);
/* Once the params are resolved: marks those that are set, and refuses a setting of anything else.
 */
void sc_check_settings(ScScope scope);

/* choices.c */

/* False, after an error, if a list of any kind is too long or could be read in two ways. */
bool sc_check_list(ScScope scope, const ScExpr *list);
/* Fills in a field's choices from a list of texts. */
void sc_resolve_choices(ScScope scope, ScField *field, const ScFieldOption *option);
/* The value that a text stands for. SC_NONE, after an error, if the field has no such choice. */
uint32_t sc_find_choice(ScScope scope, const ScField *field, const char *text, ScSpan span);
/* A term as a value to give to a choice, or an error term. */
const ScTerm *sc_as_choice(ScScope scope, const ScField *field, const ScTerm *term);
/* Makes two texts stand for the same words by the same numbers. */
void sc_align_texts(ScScope scope, const ScTerm *texts[2]);

/* places.c */

/* Whether the rules have a `sides` line, or lack one. If not, an error says that the words need it.
 */
bool sc_needs_sides(ScScope scope, ScSpan span);
bool sc_needs_two_sides(ScScope scope, ScSpan span, const char *instead);
/* Any term of a rule, in a view other than the side's own. */
const ScTerm *sc_across_sides(ScScope scope, const ScTerm *term, ScView view, ScSpan span);
/* The place by keys, of which the higher are ahead, among those who meet a condition or NULL. */
const ScTerm *sc_place_term(ScScope scope, const ScPlacing *placing, ScSpan span);
/* `split` as what the sharers get between them and how many they are; and as one over the other. */
void sc_split_parts(ScScope scope, ScRatioList list, ScSpan span, const ScTerm *parts[2]);
const ScTerm *sc_exact_split(ScScope scope, const ScTerm *const parts[2], ScSpan span);
/* Fills in the level's opening and closing place, once all rankings are resolved. */
void sc_settle_placing(ScScope scope, ScStatementList statements);

/* functions.c */

typedef enum {
    SC_CALL_PLAIN,
    SC_CALL_CLAMP,
    SC_CALL_ROUNDING,
    SC_CALL_SPLIT,
    SC_CALL_AGGREGATE
} ScCallKind;
typedef struct {
    const char *name, *usage;
    size_t least, most; /* arguments */
    ScCallKind kind;
    int variant; /* an ScTermKind, ScOp or ScFigureKind, as the kind needs */
} ScFunction;

/* NULL if none has this key. */
const ScFunction *sc_function_named(const char *key);
/* False, after an error, if a call of something that is no aggregate has `per` or `where`. */
bool sc_is_bare_call(ScScope scope, const ScExpr *call);
/* The function of a call. NULL, after an error, if there is none or the call does not suit it. */
const ScFunction *sc_function_of(ScScope scope, const ScExpr *call);

/* references.c */

enum { SC_QUALIFIER_THEIR = SC_VIEW_BOTTOM + 1, SC_QUALIFIER_OWN };
/* What stands before the dot: an ScView, one of those two, or -1 after an error. */
int sc_qualifier_of(ScResolver *resolver, const ScRef *ref);
/* Whether the key is `won`, `gap` or another name that needs no declaration. */
bool sc_is_built_in(const char *key);
/* Or one that a `sides` line brings, such as `sharing`. */
bool sc_is_built_in_for(const ScResolver *resolver, const char *key);
/* Whether it is `direct`, `path` or `random`. */
bool sc_is_ordering(const char *key);
/* Whether something known of the whole event, such as a measure, may be read as this one is. If
   not, an error says that it is `what`. */
bool sc_may_read_overall(ScScope scope, const ScRef *ref, ScView view, const char *what);
const ScTerm *sc_field_term(ScScope scope, uint32_t field, ScView view, ScSpan span);
const ScTerm *sc_trait_term(ScScope scope, const ScSymbol *trait, const ScRef *ref);
/* A built-in name, or else an error. */
const ScTerm *sc_undeclared_term(ScScope scope, const ScRef *ref, ScView view);
/* That error, for a name that is neither declared nor built in. */
void sc_report_unknown(ScScope scope, ScName name);
/* What to write in place of `opp`, under a `sides` line. */
#define SC_NO_OPPONENT                                                                             \
    "each rule runs for every side; read the others with `all.`, `top.`, `bottom.` or `gap.`"
/* The level's primary point. SC_NONE, after an error, if it has none. */
uint32_t sc_need_primary(ScScope scope, ScName word);
/* The same for the point marked `kill`. */
uint32_t sc_need_kill(ScScope scope, ScName word);

/* defines.c */

/* Reports the mistakes that a definition has wherever it is used, and marks it as broken. */
void sc_check_defines(ScScope scope);
/* What a use of a definition, or of a parameter, stands for. There are no keys after an error. */
typedef struct {
    ScScope scope;
    ScKeyNodeList keys;
} ScExpansion;
/* False if the expression is no such use. Any word before its dot is left to the caller. */
bool sc_expand(ScScope scope, const ScExpr *expr, ScExpansion *expansion);
/* The one plain expression of an expansion, or NULL. */
const ScExpr *sc_expression_of(const ScExpansion *expansion);
/* What is given for a parameter, with its scope. Any other expression is returned as it is. */
const ScExpr *sc_argument_for(ScScope *scope, const ScExpr *expr);
/* The same for definitions too, as far as they are plain expressions. */
const ScExpr *sc_unfold(ScScope *scope, const ScExpr *expr);
/* The words of an expression or a key, with what is given in place of each parameter. */
const char *sc_spell(ScScope scope, ScSpan span);
/* A term as another view has it, such as the opponent's. */
const ScTerm *sc_in_view(ScScope scope, const ScTerm *term, ScView view, const ScRef *ref);
/* Goes one level deeper, for the caller to come back from. False, after an error, past a limit. */
bool sc_descend(ScScope scope, ScSpan span);

/* expressions.c */

const ScTerm *sc_resolve_any(ScScope scope, const ScExpr *expr);
/* A call of `countback` or `latest`. NULL for any other expression. */
const ScTerm *sc_resolve_series(ScScope scope, const ScExpr *expr);
/* Refuses a text. */
const ScTerm *sc_as_number(ScScope scope, const ScTerm *term, ScSpan span);
const ScTerm *sc_resolve_number(ScScope scope, const ScExpr *expr);
const ScTerm *sc_resolve_condition(ScScope scope, const ScExpr *expr);
/* A param's value, or a measure's definition. */
const ScTerm *sc_resolve_symbol(ScScope scope, ScSymbol *symbol, ScSpan mention);
bool sc_resolve_constant(ScScope scope, const ScExpr *expr, ScRatio *value);
/* A constant whole number from least to most, which messages call `what`. */
bool sc_resolve_count(ScScope scope, const ScExpr *expr, const char *what, int64_t least,
                      int64_t most, int64_t *count);

/* fields.c, format.c, rules.c, keys.c and examples.c */

/* Declares a point or a fact. Its options wait for sc_resolve_fields, as they may read params. */
void sc_declare_field(ScScope scope, const ScStatement *statement);
/* Declares a field that no statement of its own does. */
void sc_imply_field(ScScope scope, ScName name, ScField field);
void sc_resolve_fields(ScScope scope);
void sc_resolve_format(ScScope scope, const ScStatement *block);
void sc_resolve_rules(ScScope scope, ScStatementList statements);
ScKeyRuleList sc_resolve_keys(ScScope scope, const ScKeyNodeList *nodes);
ScKeyRuleList sc_resolve_prize_keys(ScScope scope, const ScKeyNodeList *nodes);
/* A condition about an entrant, as a key. */
ScKeyRule sc_resolve_condition_key(ScScope scope, const ScExpr *written);
/* The conditions of all the statements of a kind. */
ScKeyRuleList sc_resolve_conditions(ScScope scope, ScStatementList statements,
                                    ScStatementKind kind);
void sc_resolve_rankings(ScScope scope, ScStatementList statements);
void sc_resolve_example(ScScope scope, const ScStatement *statement);

/* sides.c */

/* The field `place`, for rules with a `sides` line. */
void sc_declare_place(ScScope scope, ScStatementList top);
/* The numbers of a `sides` line, if there is one, once the params are resolved. */
void sc_resolve_sides(ScScope scope);
/* Once the team has the games' fields. */
void sc_resolve_team_sides(ScScope team, ScStatementList statements);
/* Once its placing is settled. A rule or a `require` that reads `boards` allows for a short team.
 */
void sc_find_unfair_sum(ScScope team);

/* event/style.c: `pair slide`, `pair fold` and `balance`. */

/* Adds what such a line says. False after an error. */
bool sc_read_style(ScScope scope, ScPairingStyle *style, const ScStatement *line);
/* Applies those that stand outside the event, once the stages are resolved. */
void sc_resolve_style(ScScope scope, ScStatementList top);

/* event/stages.c */

/* A number from 1 to `most`. 0 if it is left out, or after an error. */
uint32_t sc_event_count(ScScope scope, const ScExpr *expr, const char *what, uint32_t most);
/* The trait of this name. SC_NONE, after an error, if there is none. */
uint32_t sc_need_trait(ScScope scope, ScName name);
void sc_resolve_stage(ScScope scope, const ScStatement *block);

/* event/prizes.c, event/fit.c and event/event.c */

void sc_resolve_prize(ScScope scope, const ScStatement *statement);
/* Refuses stages that do not fit together, and prizes for places that they cannot give. */
void sc_check_stages(ScScope scope);
void sc_resolve_event(ScScope scope, const ScStatement *block);

#endif
