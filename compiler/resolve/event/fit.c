/* Whether an event's stages fit together, and can give the places that its prizes are for. */
#include "compiler/resolve/resolver.h"

#include "runtime/event/pods/ladder.h"

static ScSpan line_of(const ScStageRules *stage, ScStatementKind kind) {
    return sc_first_of(stage->statement->body, kind)->span;
}

static bool fits_crossed(ScScope scope, const ScStageRules *before, const ScStageRules *stage) {
    uint32_t groups = before ? before->plan.groups : 0;
    bool may_be_given = before && groups == 0 &&
                        before == scope.resolver->book->event.stages.items &&
                        before->plan.kind == SC_STAGE_ROUND_ROBIN;
    if (before && (may_be_given || (groups > 1 && (groups & (groups - 1)) == 0)) &&
        before->plan.advance == 2 && !before->plan.best)
        return true;
    ScDiagnostic *error = SC_ERROR(scope, "event", stage->kind_statement->span,
                                   "a crossed knockout needs the top two of 2, 4, 8 or 16 groups, "
                                   "and so on, from the stage before it");
    error->help =
        "give that stage such a number of groups and `advance 2`, or use `knockout seeded`";
    if (before)
        sc_relate(scope.resolver, error, before->kind_statement->span, NULL);
    return false;
}

/* `entrants` is how many the stage has at most, or 0 if that is not known. */
static bool fits_advance(ScScope scope, const ScStageRules *stage, uint64_t entrants,
                         bool is_last) {
    const ScStagePlan *plan = &stage->plan;
    uint64_t groups = plan->groups ? plan->groups : 1, going = plan->advance * groups + plan->best;
    bool may_be_given = !plan->groups && stage == scope.resolver->book->event.stages.items &&
                        plan->kind == SC_STAGE_ROUND_ROBIN;
    const char *fault = NULL;
    if (is_last)
        fault = "there is no later stage to go on to";
    else if (plan->best && !may_be_given && plan->best > groups)
        fault = sc_format(scope.resolver->arena, "the best %u cannot be chosen from %u group%s",
                          (unsigned)plan->best, (unsigned)groups, sc_plural(groups));
    else if (entrants && going > entrants)
        fault = sc_format(scope.resolver->arena, "%llu cannot go on from a stage of %llu",
                          (unsigned long long)going, (unsigned long long)entrants);
    else if (going < 2 && !may_be_given)
        fault = "the next stage needs at least two";
    else if (going < scope.level->sides.least && !may_be_given)
        fault = sc_format(scope.resolver->arena, "a match of the next stage needs at least %u",
                          (unsigned)scope.level->sides.least);
    if (fault)
        SC_ERROR(scope, "event", line_of(stage, SC_STMT_ADVANCE), "%s", fault);
    return !fault;
}

/* A knockout need not say how many go on if it can only be a final. */
static bool fits_pods(ScScope scope, const ScStageRules *stage, uint64_t entrants) {
    const ScSidesPlan *sides = &scope.level->sides;
    if (sc_first_of(stage->statement->body, SC_STMT_ADVANCE) || sides->is_everyone ||
        (entrants && entrants <= sides->most))
        return true;
    SC_ERROR(scope, "event", stage->kind_statement->span,
             "this knockout does not say how many go on from each match")
        ->help =
        sc_format(scope.resolver->arena,
                  "add `advance %u per match`, or `advance 1 per match` for the winner alone",
                  sides->most < 4 ? 2 : (unsigned)sides->most / 2);
    return false;
}

static bool fits(ScScope scope, const ScStageRules *stage, const ScStageRules *before,
                 uint64_t entrants, bool is_last) {
    const ScStagePlan *plan = &stage->plan;
    if (plan->kind == SC_STAGE_KNOCKOUT && !is_last)
        SC_ERROR(scope, "event", stage->kind_statement->span,
                 "a knockout ends with one winner, so it must be the last stage");
    else if (plan->carry && !before)
        SC_ERROR(scope, "event", line_of(stage, SC_STMT_CARRY),
                 "the first stage has no earlier matches to carry");
    else if (entrants && plan->groups > entrants / 2)
        SC_ERROR(scope, "event", stage->kind_statement->span,
                 "%llu entrants are too few for %u groups", (unsigned long long)entrants,
                 (unsigned)plan->groups);
    else if (entrants && plan->third_place && entrants < 3)
        SC_ERROR(scope, "event", stage->kind_statement->span,
                 "two entrants have no semi-finals, so there is no match for third place");
    else if (!is_last && !plan->advance && stage[1].plan.kind == SC_STAGE_KNOCKOUT &&
             plan->groups > 1)
        SC_ERROR(scope, "event", stage->statement->name.span,
                 "the stage `%s` does not say who goes on to the knockout", plan->name)
            ->help = "add `advance 2`";
    else
        return (!plan->per_match || fits_pods(scope, stage, entrants)) &&
               (!plan->crossed || fits_crossed(scope, before, stage)) &&
               (!plan->advance || fits_advance(scope, stage, entrants, is_last));
    return false;
}

/* Those who go out in a round of several matches share a place. */
static bool pods_give_place(ScScope scope, const ScStagePlan *plan, uint64_t entrants,
                            uint32_t place) {
    ScLadder ladder = sc_plan_ladder(scope.resolver->arena, &scope.level->sides, plan->per_match,
                                     entrants <= SC_MAX_FIELD ? (uint32_t)entrants : 0);
    SC_EACH(const ScRung, rung, ladder) {
        if (rung->matches > 1 && place <= rung->field && place > rung[1].field + 1)
            return false;
    }
    return true;
}

/* Knockout losers share a place, so there is no fourth without a match for third, and no sixth. */
static void check_prize(ScScope scope, const ScStagePlan *last, uint64_t entrants, uint32_t place,
                        const ScStatement *statement) {
    uint32_t ahead = place - 1;
    bool exists = (ahead & (ahead - 1)) == 0 || (place == 4 && last->third_place) ||
                  (last->is_double && ahead % 3 == 0 && (ahead / 3 & (ahead / 3 - 1)) == 0);
    if (last->per_match)
        exists = pods_give_place(scope, last, entrants, place);
    if (place > 0 && last->kind == SC_STAGE_KNOCKOUT && place <= (entrants ? entrants : 4) &&
        !exists)
        SC_ERROR(
            scope, "event", statement->value->span,
            "nobody can finish in place %u, since those who lose in the same round share a place",
            (unsigned)place)
            ->help = place == 4 && !last->per_match ? "add `third_place` to the knockout" : NULL;
}

void sc_check_stages(ScScope scope) {
    const ScEventRules *rules = &scope.resolver->book->event;
    uint64_t entrants = rules->plan.invited;
    SC_EACH(const ScStageRules, stage, rules->stages) {
        const ScStagePlan *plan = &stage->plan;
        bool is_first = stage == rules->stages.items;
        if (!fits(scope, stage, is_first ? NULL : stage - 1, entrants,
                  stage == &SC_LAST(rules->stages)))
            return;
        if (plan->advance)
            entrants =
                is_first && !plan->groups && plan->kind == SC_STAGE_ROUND_ROBIN
                    ? 0
                    : (uint64_t)plan->advance * (plan->groups ? plan->groups : 1) + plan->best;
    }
    SC_EACH(const ScPrizeRules, prize, rules->prizes) {
        if (!prize->plan.of_players && prize->plan.per == SC_NONE && prize->where.count == 0)
            check_prize(scope, &SC_LAST(rules->stages).plan, entrants, prize->plan.place,
                        prize->statement);
    }
}
