/* The `event` block, but for its stages and its prizes. */
#include "compiler/resolve/resolver.h"

#include "runtime/base/name.h"

#include <string.h>

enum { MAX_HOURS = 24 * 366 };

static const char *key_of(ScScope scope, const char *name) {
    return sc_name_key(scope.resolver->arena, name, strlen(name));
}

static void add_division(ScScope scope, ScEventPlan *plan, const ScStatement *statement) {
    static const char *const words[] = {"tier", "retired", NULL};
    ScDivisionPlan division = {.name = statement->text.text,
                               .key = key_of(scope, statement->text.text)};
    SC_EACH(const ScFieldOption, option, statement->options) {
        int word = sc_choose_word(scope.resolver, option->word, words, "a setting of a division");
        division.retired |= word == 1;
        if (word == 0)
            division.tier = sc_event_count(scope, option->value, "a tier", SC_MAX_DIVISIONS);
    }
    if (plan->divisions.count == SC_MAX_DIVISIONS)
        SC_ERROR(scope, "limit", scope.resolver->book->event_statement->keyword,
                 "an event can have at most %d divisions", SC_MAX_DIVISIONS);
    else if (!*division.key)
        SC_ERROR(scope, "duplicate", statement->text.span, "each division needs a name of its own");
    else
        SC_PUSH(scope.resolver->arena, plan->divisions, division);
}

static bool reads_results(const ScTerm *term, const void *context) {
    if (term->kind == SC_TERM_MEASURE)
        return sc_term_find(term->args[0], reads_results, context) != NULL;
    return term->kind == SC_TERM_TOTAL || term->kind == SC_TERM_AGGREGATE;
}

static void resolve_invitation(ScScope scope, ScEventRules *rules, const ScStatement *statement) {
    rules->plan.invited =
        sc_event_count(scope, statement->value, "the number invited", SC_MAX_FIELD);
    rules->invite_by = sc_resolve_keys(scope, &statement->keys);
    SC_EACH(const ScKeyRule, key, rules->invite_by) {
        if (key->term && key->term->kind != SC_TERM_MEASURE &&
            sc_term_find(key->term, reads_results, NULL))
            SC_ERROR(
                scope, "event", key->span,
                "`%s` comes from the results, and there are none when the entrants are invited",
                key->key.text)
                ->help = "invite by a trait, as in `trait rating number`";
    }
}

/* One stage of teams makes the whole event one of teams. */
static ScScope scope_of_event(ScScope scope, ScStatementList lines, ScEventPlan *plan) {
    static const char *const kinds[] = {"players", "teams", NULL};
    SC_EACH(ScStatement *, line, lines) {
        const ScStatement *swiss = sc_first_of((*line)->body, SC_STMT_SWISS);
        if (!swiss || !swiss->other.text ||
            sc_choose_word(scope.resolver, swiss->other, kinds, "who can be paired") != 1)
            continue;
        if (scope.level->sides.most > 0) {
            SC_ERROR(scope, "event", swiss->other.span,
                     "under a `sides` line it is the players who are paired, and not their teams")
                ->help = "remove `of teams`; a `team { ... }` block still ranks them";
            continue;
        }
        plan->of_teams = scope.resolver->book->team_statement != NULL;
        if (!plan->of_teams)
            SC_ERROR(scope, "event", swiss->other.span,
                     "pairing teams needs a `team { ... }` block to say how they are scored");
    }
    scope.level = plan->of_teams ? &scope.resolver->book->teams : scope.level;
    return scope;
}

void sc_resolve_event(ScScope scope, const ScStatement *block) {
    ScEventRules *rules = &scope.resolver->book->event;
    ScStatementList lines = block->body;
    const ScStatement *invite = sc_first_of(lines, SC_STMT_INVITE),
                      *schedule = sc_first_of(lines, SC_STMT_SCHEDULE);
    size_t errors = scope.resolver->diagnostics->counts[SC_SEVERITY_ERROR];
    scope = scope_of_event(scope, lines, &rules->plan);
    if (invite)
        resolve_invitation(scope, rules, invite);
    if (schedule) {
        rules->plan.rounds_per_day =
            sc_event_count(scope, schedule->value, "the rounds in a day", SC_MAX_ROUNDS);
        rules->plan.registration_hours =
            sc_event_count(scope, schedule->second, "the hours of registration", MAX_HOURS);
    }
    SC_EACH(ScStatement *, line, lines) {
        if ((*line)->kind == SC_STMT_DIVISION)
            add_division(scope, &rules->plan, *line);
        if ((*line)->kind == SC_STMT_STAGE)
            sc_resolve_stage(scope, *line);
        if ((*line)->kind == SC_STMT_PRIZE)
            sc_resolve_prize(scope, *line);
    }
    /* With no stage, the event is an open-ended Swiss. */
    if (rules->stages.count == 0)
        SC_PUSH(scope.resolver->arena, rules->stages,
                (ScStageRules){{.name = "main", .key = "main", .kind = SC_STAGE_SWISS},
                               .rank_by = scope.level->rank_by,
                               .pair_by = scope.level->pair_by});
    if (scope.resolver->diagnostics->counts[SC_SEVERITY_ERROR] == errors && errors == 0)
        sc_check_stages(scope);
}
