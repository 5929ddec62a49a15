/* How rounds are paired. These lines may stand in a stage, or outside the event for all of it. */
#include "compiler/resolve/resolver.h"

bool sc_read_style(ScScope scope, ScPairingStyle *style, const ScStatement *line) {
    enum { HOME, FLOATS, TABLES };
    static const char *const words[] = {"home", "floats", "tables", NULL};
    bool is_method = line->kind == SC_STMT_METHOD;
    int word =
        is_method ? -1 : sc_choose_word(scope.resolver, line->name, words, "something to balance");
    if ((is_method || word == FLOATS) && sc_scope_has_pods(scope))
        return sc_needs_two_sides(scope, line->span, "remove it: pods are made of neighbours");
    if (is_method)
        style->method = sc_same(line->name.key, "slide") ? SC_PAIR_SLIDE : SC_PAIR_FOLD;
    style->balance_home |= word == HOME;
    style->balance_floats |= word == FLOATS;
    style->balance_tables |= word == TABLES;
    return is_method || word >= 0;
}

/* A stage's own method stands. */
static void inherit(ScStagePlan *stage, const ScPairingStyle *outer) {
    ScPairingStyle *style = &stage->style;
    style->balance_tables |= outer->balance_tables;
    if (stage->kind != SC_STAGE_SWISS)
        return;
    style->balance_home |= outer->balance_home;
    style->balance_floats |= outer->balance_floats;
    if (style->method == SC_PAIR_NEIGHBOURS)
        style->method = outer->method;
}

void sc_resolve_style(ScScope scope, ScStatementList top) {
    ScEventRules *rules = &scope.resolver->book->event;
    SC_EACH(ScStatement *, line, top) {
        bool is_style = (*line)->kind == SC_STMT_BALANCE || (*line)->kind == SC_STMT_METHOD;
        if (is_style && sc_read_style(scope, &rules->plan.style, *line))
            SC_PUSH(scope.resolver->arena, rules->style_statements, *line);
    }
    SC_EACH(ScStageRules, stage, rules->stages)
        inherit(&stage->plan, &rules->plan.style);
}
