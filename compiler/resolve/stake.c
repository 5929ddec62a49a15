/* Which point the standings turn on, and which way. */
#include "compiler/resolve/rulebook.h"

/* What a ranking key reads, through its measures. */
typedef struct {
    bool outcome;
    uint32_t field; /* the first, or SC_NONE */
} Reads;

static void gather_reads(const ScTerm *term, Reads *reads, size_t *budget) {
    if (!term || *budget == 0)
        return;
    --*budget;
    bool is_feed = term->kind == SC_TERM_TOTAL || term->kind == SC_TERM_FEED;
    reads->outcome |= is_feed && sc_feed_is_outcome(term->feed.kind);
    if (is_feed && term->feed.kind == SC_FEED_FIELD && reads->field == SC_NONE &&
        (term->feed.view == SC_VIEW_SELF || term->feed.view == SC_VIEW_GAP))
        reads->field = term->feed.index;
    for (size_t i = 0; i < SC_OPERANDS; i++)
        gather_reads(term->args[i], reads, budget);
}

static Reads reads_of(const ScKeyRule *key) {
    /* Measures that use one another twice over would take for ever to write out. */
    size_t budget = 10000;
    Reads reads = {!key->term, SC_NONE};
    gather_reads(key->term, &reads, &budget);
    return reads;
}

/* The primary point. Without one, the point that the first key reads, unless that key counts
   outcomes, and so prices a bye and a forfeit itself. */
ScStake sc_find_stake(const ScLevelRules *rules) {
    if (rules->primary == SC_NONE) {
        Reads first = reads_of(rules->rank_by.items);
        return (ScStake){first.outcome ? SC_NONE : first.field, rules->rank_by.items->key.lowest};
    }
    SC_EACH(const ScKeyRule, key, rules->rank_by) {
        if (reads_of(key).field == rules->primary)
            return (ScStake){rules->primary, key->key.lowest};
    }
    return (ScStake){rules->primary, false};
}

/* Some rule for played matches gives the field a value that, unlike a `cap`'s, is not made from it.
 */
static bool is_replaced(const ScLevelRules *rules, uint32_t field) {
    SC_EACH(const ScRule, rule, rules->rules) {
        SC_EACH(const ScBranch, branch, rule->branches) {
            SC_EACH(const ScAction, action, branch->actions)
                if (action->effect == SC_EFFECT_SET && action->field == field &&
                    !sc_term_find(branch->condition, sc_term_is_absence, NULL) &&
                    !sc_term_find(action->value, sc_term_is_field, &field))
                    return true;
        }
    }
    return false;
}

void sc_rank_teams_as_players(ScArena *arena, ScRulebook *book) {
    ScLevelRules *teams = &book->teams;
    ScStake stake = sc_find_stake(&book->games);
    if (teams->rank_statement || teams->primary == SC_NONE || teams->primary != stake.field ||
        !stake.lowest || is_replaced(teams, stake.field))
        return;
    ScKeyRule key = teams->rank_by.items[0];
    key.key.lowest = true;
    teams->rank_by = (ScKeyRuleList){0};
    SC_PUSH(arena, teams->rank_by, key);
    if (!teams->pair_statement)
        teams->pair_by = teams->rank_by;
}
