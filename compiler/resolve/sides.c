/* The lines `sides` and `counting`, and the field `place` that comes with the first. */
#include "compiler/resolve/resolver.h"

void sc_declare_place(ScScope scope, ScStatementList top) {
    const ScStatement *line = scope.resolver->book->sides_statement;
    bool is_entered = !sc_first_of(top, SC_STMT_PLACE) && !sc_first_of(top, SC_STMT_FORMAT);
    uint32_t field = (uint32_t)scope.level->fields.count;
    sc_imply_field(scope, (ScName){"place", "place", line->keyword},
                   (ScField){.label = "Place",
                             .origin = is_entered ? SC_ORIGIN_ENTERED : SC_ORIGIN_COMPUTED,
                             .has_default = true});
    if (scope.level->fields.count > field)
        scope.level->sides =
            (ScSidesPlan){2, SC_MAX_SIDES, !line->value, .place = field, .unfair_sum = SC_NONE};
}

void sc_resolve_sides(ScScope scope) {
    const ScStatement *line = scope.resolver->book->sides_statement;
    ScSidesPlan *plan = &scope.level->sides;
    int64_t least = 0, most = 0;
    if (plan->most == 0)
        return;
    if (line->value &&
        sc_resolve_count(scope, line->value, "the number of sides", 2, SC_MAX_SIDES, &least) &&
        sc_resolve_count(scope, line->second ? line->second : line->value, "the most sides", least,
                         SC_MAX_SIDES, &most)) {
        plan->least = (uint32_t)least;
        plan->most = (uint32_t)most;
    }
    ScField *place = &scope.level->fields.items[plan->place].field;
    place->min = sc_whole(0);
    place->max = sc_whole(plan->most);
}

void sc_resolve_team_sides(ScScope team, ScStatementList statements) {
    const ScStatement *counting = sc_first_of(statements, SC_STMT_COUNTING);
    ScSidesPlan *plan = &team.level->sides;
    int64_t count = 0;
    *plan = team.resolver->book->games.sides;
    if (counting && sc_needs_sides(team, counting->keyword) &&
        sc_resolve_count(team, counting->value, "the number that count", 1, plan->most, &count))
        plan->counting = (uint32_t)count;
    if (plan->most == 0)
        return;
    plan->least = 2;
    team.level->fields.items[plan->place].field.origin = SC_ORIGIN_COMPUTED;
}

static bool branch_reads(const ScBranch *branch, uint32_t field) {
    bool found = sc_term_find(branch->condition, sc_term_is_field, &field) != NULL;
    SC_EACH(const ScAction, action, branch->actions)
        found |= sc_term_find(action->value, sc_term_is_field, &field) != NULL;
    return found;
}

/* The field that the placing puts lowest first, or SC_NONE. */
static uint32_t lowest_field(const ScPlacing *placing) {
    const ScPlaceKey *key = placing->keys.items;
    const ScTerm *read =
        key && key->lowest ? sc_term_find(key->value, sc_term_is_field, NULL) : NULL;
    return read ? read->feed.index : SC_NONE;
}

void sc_find_unfair_sum(ScScope team) {
    ScLevelRules *level = team.level;
    uint32_t boards = (uint32_t)team.resolver->book->games.fields.count;
    uint32_t field = lowest_field(&level->implied_placing);
    bool is_allowed_for = false;
    SC_EACH(const ScRule, rule, level->rules) {
        SC_EACH(const ScBranch, branch, rule->branches) {
            is_allowed_for |= branch_reads(branch, boards);
            field = branch->placing.keys.count > 0 ? lowest_field(&branch->placing) : field;
        }
    }
    SC_EACH(const ScClaim, claim, level->requirements)
        is_allowed_for |= sc_term_find(claim->condition, sc_term_is_field, &boards) != NULL;
    if (level->sides.most > 0 && !is_allowed_for)
        level->sides.unfair_sum = field;
}
