/* The draw for a stage's groups: entrants go into pots, and the pots are dealt out. */
#include "runtime/event/replay.h"

/* Pots are judged by what is known when the stage begins. */
static ScFigures *figures_before(ScAt at) {
    const ScStage *before = sc_stage_before(at);
    return sc_figures_of(
        at, at.stage->entrants,
        before && before->figures ? before->figures->table.matches : (ScIndexList){0}, NULL);
}

static ScIndexList fill_pot(ScAt at, const ScPot *pot, ScFigures *figures, bool *taken) {
    ScIndexList members = {0};
    const double *belongs = pot && !pot->top ? sc_figure_values(figures, pot->figure)->reals : NULL;
    for (size_t seed = 0;
         seed < at.stage->entrants.count && (!pot || !pot->top || members.count < pot->top);
         seed++) {
        if (taken[seed] || (belongs && belongs[seed] == 0))
            continue;
        taken[seed] = true;
        SC_PUSH(at.event->arena, members, at.stage->entrants.items[seed]);
    }
    return members;
}

/* Each pot is dealt on from the group where the last one stopped. That spreads every pot as evenly
   as it can be, and fills with the fuller pots what the emptier ones leave. */
ScIndexList *sc_draw_groups(ScAt at) {
    ScArena *arena = at.event->arena;
    const ScStagePlan *plan = at.stage->plan;
    ScIndexList *groups = SC_NEW_ARRAY(arena, ScIndexList, plan->groups),
                *pots = SC_NEW_ARRAY(arena, ScIndexList, plan->pots.count + 1);
    ScFigures *figures = figures_before(at);
    bool *taken = SC_NEW_ARRAY(arena, bool, at.stage->entrants.count);
    size_t dealt = 0;
    for (size_t i = 0; i <= plan->pots.count; i++) {
        pots[i] = fill_pot(at, i < plan->pots.count ? &plan->pots.items[i] : NULL, figures, taken);
        sc_shuffle(at.event, pots[i].items, pots[i].count, at.stage->first_round);
        SC_EACH(const uint32_t, entrant, pots[i]) {
            ScIndexList *group = &groups[dealt++ % plan->groups];
            SC_PUSH(arena, *group, *entrant);
        }
    }
    if (plan->avoid.count > 0)
        sc_spread_traits(at, pots, groups);
    return groups;
}
