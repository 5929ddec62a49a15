/* What the JSON cannot hold besides rules and keys. Most of it changes no played match and no rank,
   so it is only a warning. */
#include "compiler/convert/new_recruit/translate.h"

#include "compiler/prove/prove.h"

static ScDiagnostic *mention(ScNrPlan *plan, ScSpan span, const char *what) {
    return sc_warning(plan->losses, "export", span, SC_NR_CANNOT_HOLD "%s", what);
}

/* Where no rule names a bye or a forfeit, one that reads `won` is what gives them their points. */
static void list_absences(ScNrPlan *plan, const ScLevelRules *level, const ScNrHandling *handling) {
    static const char help[] =
        "played matches score alike without it; enter the others' points in New Recruit";
    const ScTerm *outcome = NULL;
    bool names_absence = false;
    for (size_t i = 0; i < level->rules.count; i++) {
        const ScTerm *absence = sc_nr_find_in(&level->rules.items[i], sc_term_is_absence, NULL);
        if (handling[i] == SC_NR_LEFT_OUT)
            continue;
        outcome =
            outcome ? outcome : sc_nr_find_in(&level->rules.items[i], sc_term_is_outcome, NULL);
        names_absence |= absence != NULL;
        if (absence)
            mention(plan, absence->span,
                    absence->feed.kind == SC_FEED_FORFEIT ? "a rule for forfeits"
                                                          : "a rule for byes")
                ->help = help;
    }
    if (outcome && !names_absence)
        mention(plan, outcome->span, "the points that a bye or a forfeit gets by its outcome")
            ->help = help;
}

static void list_level(ScNrPlan *plan, const ScRulebook *book, bool of_teams) {
    const ScLevelRules *level = sc_nr_level(book, of_teams);
    list_absences(plan, level, plan->handling[of_teams]);
    SC_EACH(const ScClaim, claim, level->requirements)
        mention(plan, claim->statement->span, "`require`")->help =
            "New Recruit will take a result that breaks it";
    SC_EACH(const ScKeyRule, condition, level->unranked)
        sc_nr_lose(plan, condition->span, "`unranked`");
    SC_EACH(const ScKeyRule, condition, level->annul)
        sc_nr_lose(plan, condition->span, "`annul`");
    if (level->show_statement)
        mention(plan, level->show_statement->span, "`show`");
}

/* scorec stops at a match that no band takes in, where calculations would give it no points. Other
   rules may fill a hole that has a guard, so the checker is asked which are open. */
static void list_holes(ScNrPlan *plan, const ScNrDraft *draft) {
    bool has_guard = false;
    SC_EACH(const ScGuard, guard, draft->kept.program->games.guards)
        has_guard |= guard->kind == SC_GUARD_HOLE;
    if (!has_guard)
        return;
    ScCompiled checked = draft->kept;
    checked.diagnostics = sc_nr_unheard(draft->arena);
    sc_prove(draft->arena, &checked);
    SC_EACH(ScDiagnostic *const, finding, checked.diagnostics->list) {
        if (sc_same((*finding)->code, "gap"))
            sc_warning(plan->losses, "export", (*finding)->span,
                       "%s, and New Recruit will not stop at such a match", (*finding)->message)
                ->help = (*finding)->help;
    }
}

/* A rule or a key that reads one of these is a loss of its own. */
static void list_names(ScNrPlan *plan, const ScRulebook *book) {
    SC_EACH(ScSymbol *const, each, book->symbols) {
        const ScSymbol *symbol = *each;
        bool is_fact = symbol->statement && symbol->statement->kind == SC_STMT_FACT;
        const char *kind = symbol->kind == SC_SYMBOL_MEASURE ? "measure"
                           : symbol->kind == SC_SYMBOL_TRAIT ? "trait"
                           : is_fact                         ? "fact"
                                                             : NULL;
        if (kind && !symbol->in_prelude)
            mention(plan, symbol->name.span,
                    sc_format(plan->losses->arena, "the %s `%s`", kind, symbol->name.text));
    }
}

/* Whether the places are just those of one table, by the rules' own keys. */
static bool is_one_table(const ScRulebook *book) {
    const ScEventRules *event = &book->event;
    const ScLevelRules *level = sc_nr_level(book, event->plan.of_teams);
    const ScStageRules *stage = event->stages.items;
    return event->stages.count == 1 && event->plan.divisions.count == 0 &&
           stage->plan.kind != SC_STAGE_KNOCKOUT && stage->plan.groups <= 1 &&
           stage->rank_by.items == level->rank_by.items;
}

static void list_event(ScNrPlan *plan, const ScRulebook *book) {
    SC_EACH(ScStatement *const, each, book->files->flat) {
        ScStatementKind kind = (*each)->kind;
        if (kind == SC_STMT_ENTRANTS || kind == SC_STMT_ADJUSTMENTS || kind == SC_STMT_SEED ||
            kind == SC_STMT_START)
            mention(plan, (*each)->span, "an event's settings");
    }
    if (book->event_statement && is_one_table(book))
        mention(plan, book->event_statement->keyword, "an event's rounds and prizes");
    else if (book->event_statement)
        sc_nr_lose(plan, book->event_statement->keyword, "an event with stages or divisions");
    SC_EACH(ScStatement *const, line, book->event.style_statements)
        mention(plan, (*line)->span,
                sc_format(plan->losses->arena, "`%s`",
                          sc_span_text(plan->losses->arena, (*line)->span)));
    if (book->format_statement)
        sc_nr_lose(plan, book->format_statement->keyword, "a format");
}

static void list_helpers(ScNrPlan *plan, const ScRulebook *book, const ScNrDraft *draft) {
    static const char *const purposes[] = {"keep who has won", "keep which part of a rule applies",
                                           "test the opponent's points against"};
    const ScLevelRules *games = &draft->kept.book->games;
    if (games->fields.count > book->games.fields.count)
        sc_diagnose(plan->losses, SC_SEVERITY_NOTE, "export", NULL, 0,
                    "the JSON has an extra point, `%s`, to rank by wins; a bye or a win by forfeit "
                    "needs a 1 in it",
                    SC_LAST(games->fields).field.name);
    for (size_t i = 0; i < SC_NR_HELPERS; i++)
        if (draft->helpers[i] != SC_NONE)
            sc_diagnose(plan->losses, SC_SEVERITY_NOTE, "export", NULL, 0,
                        "the JSON has an extra point, `%s`, to %s; nobody enters it",
                        draft->scheme.points.items[draft->helpers[i]].name, purposes[i]);
}

void sc_nr_list_asides(ScNrPlan *plan, const ScRulebook *book, const ScNrDraft *draft) {
    list_level(plan, book, false);
    if (book->team_statement)
        list_level(plan, book, true);
    list_names(plan, book);
    list_event(plan, book);
    if (draft->kept.program)
        list_holes(plan, draft);
    if (!sc_has_errors(plan->losses))
        list_helpers(plan, book, draft);
}
