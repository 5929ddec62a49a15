/* A `prize` line. */
#include "compiler/resolve/resolver.h"

enum { MAX_PRIZES = 1000 };

/* Where players are paired, `of players` says nothing new. */
static ScScope scope_of_prize(ScScope scope, ScPrizeRules *prize) {
    static const char *const kinds[] = {"players", "teams", NULL};
    ScName of = prize->statement->of;
    int kind = of.text ? sc_choose_word(scope.resolver, of, kinds, "who can win a prize") : -1;
    if (kind == 1 && !sc_in_team(scope))
        SC_ERROR(scope, "event", of.span, "a prize can go to a team only in an event of teams")
            ->help = "pair the teams, as in `swiss 5 rounds of teams`";
    prize->plan.of_players = kind == 0 && sc_in_team(scope);
    if (kind == 0)
        scope.level = &scope.resolver->book->games;
    return scope;
}

static void read_per(ScScope scope, ScPrizeRules *prize, const ScRef *ref) {
    if (ref->qualifier.text)
        SC_ERROR(scope, "type", ref->span, "`per` takes the bare name of a trait");
    else
        prize->plan.per = sc_need_trait(scope, ref->name);
    if (prize->plan.per != SC_NONE && sc_in_team(scope))
        SC_ERROR(scope, "type", ref->span, "`%s` is a trait of players, and teams have none",
                 ref->name.text)
            ->help = "for a prize to players, add `of players`";
}

static void read_option(ScScope scope, ScPrizeRules *prize, const ScFieldOption *option) {
    bool is_per = sc_same(option->word.key, "per");
    if (is_per ? prize->plan.per != SC_NONE : prize->where.count > 0) {
        SC_ERROR(scope, "duplicate", option->word.span, "`%s` is given twice", option->word.text)
            ->help = is_per ? "write a prize for each" : "join the conditions with `and`";
    } else if (is_per) {
        read_per(scope, prize, &option->value->ref);
    } else {
        scope.in_prize = true;
        ScKeyRule condition = sc_resolve_condition_key(scope, option->value);
        SC_PUSH(scope.resolver->arena, prize->where, condition);
    }
}

void sc_resolve_prize(ScScope scope, const ScStatement *statement) {
    ScEventRules *rules = &scope.resolver->book->event;
    if (rules->prizes.count == MAX_PRIZES) {
        SC_ERROR(scope, "limit", scope.resolver->book->event_statement->keyword,
                 "an event can have at most %d prizes", MAX_PRIZES);
        return;
    }
    ScPrizeRules prize = {{.name = statement->text.text, .per = SC_NONE}, .statement = statement};
    scope = scope_of_prize(scope, &prize);
    prize.plan.place = sc_event_count(scope, statement->value, "a place", SC_MAX_FIELD);
    prize.keys = prize.plan.of_players && statement->value
                     ? scope.level->rank_by
                     : sc_resolve_prize_keys(scope, &statement->keys);
    SC_EACH(const ScFieldOption, option, statement->options)
        read_option(scope, &prize, option);
    if (rules->plan.invited && prize.plan.place > rules->plan.invited && !prize.plan.of_players)
        SC_ERROR(scope, "event", statement->value->span,
                 "there is no place %u among the %u who are invited", (unsigned)prize.plan.place,
                 (unsigned)rules->plan.invited);
    SC_PUSH(scope.resolver->arena, rules->prizes, prize);
}
