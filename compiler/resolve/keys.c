/* Ranking keys. */
#include "compiler/resolve/resolver.h"

#include "runtime/base/suggest.h"

enum { MAX_AMONG = 200 };

/* In the order of ScKeyKind, from SC_KEY_DIRECT. */
static const char *const orderings[] = {"direct", "path", "random"};

/* The kind of a key that is one bare, undeclared word. Reports a near miss of an ordering. */
static bool find_ordering(ScScope scope, const ScExpr *expr, ScKeyKind *kind) {
    ScName name = expr->ref.name;
    if (expr->kind != SC_EXPR_REF || expr->ref.qualifier.text ||
        sc_lookup(scope, (ScName){.key = name.key}))
        return false;
    ScSuggestion near = {.word = name.key};
    for (size_t i = 0; i < SC_COUNT(orderings); i++) {
        sc_suggest(&near, orderings[i]);
        if (near.best == orderings[i])
            *kind = (ScKeyKind)(SC_KEY_DIRECT + i);
    }
    if (near.best && near.distance > 0)
        sc_unknown_name(scope, name, (const char *const[]){near.best, NULL});
    return near.best != NULL;
}

static const char *label_of(ScScope scope, const ScExpr *expr) {
    if (expr->kind != SC_EXPR_REF || expr->ref.qualifier.text)
        return NULL;
    const ScSymbol *symbol = sc_lookup(scope, (ScName){.key = expr->ref.name.key});
    return symbol && symbol->statement ? symbol->statement->text.text : NULL;
}

/* Penalties are below 0, so the fewest are the highest. */
static void refuse_lowest_penalties(ScScope scope, const ScKeyRule *rule, const char *highest) {
    const ScTerm *term = rule->term;
    while (term && term->kind == SC_TERM_MEASURE)
        term = term->args[0];
    if (!rule->key.lowest || !term || term->kind != SC_TERM_BUILT_IN ||
        term->figure != SC_FIGURE_PENALTIES)
        return;
    ScArena *arena = scope.resolver->arena;
    sc_did_you_mean(scope.resolver->diagnostics,
                    SC_ERROR(scope, "key", rule->span,
                             "`%s` puts the most penalised first, since penalties are below 0",
                             sc_span_text(arena, rule->span)),
                    rule->span, sc_format(arena, "%s%s", highest, rule->key.text));
}

/* A list of keys in the making. A definition may add several. */
typedef struct {
    ScKeyRuleList keys;
    const char *highest; /* what is written before a key that is not `lowest` */
    bool is_shown;
    size_t depth; /* how many `among` it stands in */
} KeyList;

static void add_keys(ScScope scope, KeyList *list, ScKeyNodeList nodes, bool turned);

static void resolve_allowance(ScScope scope, const ScKeyNode *node, ScKeyRule *rule) {
    rule->key.allowance = sc_whole(0);
    if (sc_resolve_constant(scope, node->allowing, &rule->key.allowance) &&
        rule->key.allowance.num < 0)
        SC_ERROR(scope, "type", node->allowing->span,
                 "what a missing match could add cannot be below 0");
    if (rule->among.count > 1 ||
        (rule->among.count == 1 && rule->among.items->key.kind != SC_KEY_FIGURE))
        SC_ERROR(scope, "type", node->span, "`allowing` takes one key, which is a number")->help =
            "as in `among tied (pts) allowing 1`; put any other keys after it";
}

static void resolve_among(ScScope scope, const KeyList *list, const ScKeyNode *node,
                          ScKeyRule *rule) {
    KeyList inner = {.highest = "", .depth = list->depth + 1};
    if (inner.depth > MAX_AMONG)
        SC_ERROR(scope, "limit", node->span, "`among` can nest at most %d deep", MAX_AMONG);
    else
        add_keys(scope, &inner, node->among, false);
    rule->among = inner.keys;
    rule->key.kind = SC_KEY_AMONG;
    rule->key.repeat = node->repeat;
    rule->key.form = node->common       ? SC_AMONG_COMMON
                     : node->if_all_met ? SC_AMONG_IF_ALL_MET
                     : node->allowing   ? SC_AMONG_ALLOWING
                                        : SC_AMONG_TIED;
    if (node->allowing)
        resolve_allowance(scope, node, rule);
}

static bool is_text_trait(const ScTerm *term) {
    return term->kind == SC_TERM_BUILT_IN && term->type == SC_TYPE_TEXT;
}

static void resolve_value(ScScope scope, const KeyList *list, const ScExpr *expr, ScKeyRule *rule) {
    scope = sc_within(scope, SC_IN_MEASURE);
    if (find_ordering(scope, expr, &rule->key.kind))
        return;
    rule->term = sc_resolve_series(scope, expr);
    if (rule->term) {
        rule->key.kind = SC_KEY_SERIES;
        return;
    }
    rule->key.label = label_of(scope, expr);
    rule->term = sc_resolve_any(scope, expr);
    if (list->is_shown && is_text_trait(rule->term))
        rule->key.kind = SC_KEY_TEXT;
    else
        rule->term = sc_as_number(scope, rule->term, expr->span);
}

static void name_for_use(ScScope scope, ScKeyRule *rule, const char *name) {
    if (rule->key.kind == SC_KEY_FIGURE && rule->term && !sc_same(rule->key.text, name))
        rule->term = sc_named_figure(scope, rule->term, name, rule->key.text);
    if (!rule->definition && !sc_same(rule->key.text, name))
        rule->definition = rule->key.text;
    rule->key.text = name;
}

/* Findings about the keys are shown at the use. */
static void add_expansion(ScScope scope, KeyList *list, const ScKeyNode *node,
                          const ScExpansion *expansion, bool lowest) {
    size_t first = list->keys.count;
    add_keys(expansion->scope, list, expansion->keys, lowest);
    for (size_t i = first; i < list->keys.count; i++) {
        ScKeyRule *rule = &list->keys.items[i];
        rule->span = node->span;
        if (lowest && rule->key.kind == SC_KEY_AMONG)
            SC_ERROR(scope, "type", node->span, "`lowest` goes on the keys inside `among`");
    }
}

static void add_key(ScScope scope, KeyList *list, const ScKeyNode *node, bool lowest) {
    ScExpansion expansion;
    size_t first = list->keys.count;
    if (node->value && !node->value->ref.qualifier.text &&
        sc_expand(scope, node->value, &expansion)) {
        add_expansion(scope, list, node, &expansion, lowest);
        if (list->keys.count == first + 1)
            name_for_use(scope, &SC_LAST(list->keys), sc_spell(scope, node->value->span));
        return;
    }
    ScKeyRule rule = {.key = {.lowest = lowest}, .span = node->span};
    rule.key.text = sc_spell(scope, node->value ? node->value->span : node->span);
    if (node->value)
        resolve_value(scope, list, node->value, &rule);
    else
        resolve_among(scope, list, node, &rule);
    refuse_lowest_penalties(scope, &rule, list->highest);
    SC_PUSH(scope.resolver->arena, list->keys, rule);
}

/* `turned` says that they stand after a `lowest`. */
static void add_keys(ScScope scope, KeyList *list, ScKeyNodeList nodes, bool turned) {
    SC_EACH(const ScKeyNode, node, nodes) {
        if (list->keys.count == SC_MAX_KEYS) {
            SC_ERROR(scope, "limit", node->span, "a list can have at most %d keys", SC_MAX_KEYS);
            return;
        }
        if (!sc_descend(scope, node->span))
            return;
        add_key(scope, list, node, node->lowest != turned);
        scope.resolver->depth--;
    }
}

static ScKeyRuleList resolve_keys(ScScope scope, const ScKeyNodeList *nodes, KeyList list) {
    add_keys(scope, &list, *nodes, false);
    return list.keys;
}

ScKeyRuleList sc_resolve_keys(ScScope scope, const ScKeyNodeList *nodes) {
    return resolve_keys(scope, nodes, (KeyList){.highest = ""});
}

ScKeyRuleList sc_resolve_prize_keys(ScScope scope, const ScKeyNodeList *nodes) {
    return resolve_keys(scope, nodes, (KeyList){.highest = "highest "});
}

ScKeyRule sc_resolve_condition_key(ScScope scope, const ScExpr *written) {
    return (ScKeyRule){.key.text = sc_spell(scope, written->span),
                       .span = written->span,
                       .term = sc_resolve_condition(sc_within(scope, SC_IN_MEASURE), written)};
}

ScKeyRuleList sc_resolve_conditions(ScScope scope, ScStatementList statements,
                                    ScStatementKind kind) {
    ScKeyRuleList conditions = {0};
    SC_EACH(ScStatement *const, each, statements) {
        if ((*each)->kind != kind)
            continue;
        if (conditions.count == SC_MAX_KEYS) {
            SC_ERROR(scope, "limit", (*each)->keyword, "there can be at most %d such lines",
                     SC_MAX_KEYS);
            break;
        }
        ScKeyRule condition = sc_resolve_condition_key(scope, (*each)->value);
        SC_PUSH(scope.resolver->arena, conditions, condition);
    }
    return conditions;
}

static ScKeyRuleList implied_key(ScScope scope, const ScTerm *term, const char *text,
                                 const char *label) {
    ScKeyRuleList keys = {0};
    SC_PUSH(scope.resolver->arena, keys,
            (ScKeyRule){.key = {.text = text, .label = label}, .term = term});
    return keys;
}

static ScKeyRuleList default_keys(ScScope scope) {
    if (scope.level->primary_key.count > 0)
        return scope.level->primary_key;
    ScTerm wins = {SC_TERM_TOTAL, SC_TYPE_NUMBER, .feed = {.kind = SC_FEED_WON}};
    return implied_key(scope, sc_make_term(scope, wins), "wins", NULL);
}

void sc_resolve_rankings(ScScope scope, ScStatementList statements) {
    ScLevelRules *level = scope.level;
    if (level->primary != SC_NONE) {
        const ScField *field = &level->fields.items[level->primary].field;
        const ScTerm *total = sc_field_term(sc_within(scope, SC_IN_MEASURE), level->primary,
                                            SC_VIEW_SELF, (ScSpan){0});
        level->primary_key = implied_key(scope, total, field->name, field->label);
    }
    level->rank_statement = sc_first_of(statements, SC_STMT_RANK);
    level->pair_statement = sc_first_of(statements, SC_STMT_PAIR);
    level->show_statement = sc_first_of(statements, SC_STMT_SHOW);
    level->rank_by = level->rank_statement ? sc_resolve_keys(scope, &level->rank_statement->keys)
                                           : default_keys(scope);
    level->pair_by = level->pair_statement ? sc_resolve_keys(scope, &level->pair_statement->keys)
                                           : level->rank_by;
    level->unranked = sc_resolve_conditions(scope, statements, SC_STMT_UNRANKED);
    level->annul = sc_resolve_conditions(scope, statements, SC_STMT_ANNUL);
    if (level->show_statement)
        level->show = resolve_keys(scope, &level->show_statement->keys,
                                   (KeyList){.highest = "", .is_shown = true});
    SC_EACH(const ScKeyRule, shown, level->show) {
        if (shown->key.kind != SC_KEY_FIGURE && shown->key.kind != SC_KEY_TEXT)
            SC_ERROR(scope, "type", shown->span, "`%s` orders entrants, but has no number to show",
                     shown->key.text);
    }
}
