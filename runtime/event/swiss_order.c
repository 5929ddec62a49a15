#include "runtime/event/swiss_order.h"

#include <string.h>

static bool is_seeded(ScAt at) {
    return at.stage->plan->style.method != SC_PAIR_NEIGHBOURS;
}

/* With no results to go by, a round of neighbours has no keys, and so is drawn by lot. */
static ScKeyList keys_for(ScAt at, const ScFigures *figures) {
    return figures->table.matches.count > 0 || is_seeded(at) ? at.stage->plan->pair_by
                                                             : (ScKeyList){0};
}

/* Its ranks are the score groups. */
static ScRanking rank_by_score(ScAt at, ScFigures *figures, ScIndexList entrants) {
    ScKeyList *first = SC_NEW(figures->arena, ScKeyList);
    *first = keys_for(at, figures);
    first->count = first->count > 0;
    return sc_rank_entrants(figures, entrants, first);
}

/* Names that only the results give are in the order of the rows, which must decide nothing. */
static bool has_seeds(ScAt at, const ScGroup *group) {
    bool all_listed = true;
    SC_EACH(const uint32_t, entrant, group->section.entrants)
        all_listed &= sc_entrant_at(at.event, *entrant)->line > 0;
    return all_listed || sc_stage_before(at);
}

static ScEntrantMap index_ranks(ScArena *arena, const ScRanking *ranking) {
    ScEntrantMap ranks = {0};
    for (size_t place = 0; place < ranking->count; place++) {
        uint32_t entrant = sc_ranked_entrant(ranking, place);
        sc_map_intern(arena, &ranks, &entrant, sizeof entrant, ranking->ranks[place]);
    }
    return ranks;
}

/* The ranking's entrants, best first, and those who are level by seed. */
static ScIndexList in_seeded_order(ScArena *arena, const ScRanking *ranking, ScIndexList seeds) {
    ScEntrantMap ranks = index_ranks(arena, ranking);
    ScIndexList order = {SC_NEW_ARRAY(arena, uint32_t, ranking->count), ranking->count,
                         ranking->count};
    uint32_t *placed = SC_NEW_ARRAY(arena, uint32_t, ranking->count + 1); /* by rank */
    SC_EACH(const uint32_t, entrant, seeds) {
        uint32_t rank = sc_entrant_value(&ranks, *entrant);
        if (rank != SC_NONE)
            order.items[rank - 1 + placed[rank]++] = *entrant;
    }
    return order;
}

ScIndexList sc_swiss_order(ScAt at, const ScGroup *group, ScIndexList active,
                           ScSwissEntrant *entrants) {
    ScFigures *figures = sc_figures_before(at, group, group->open_round);
    ScKeyList keys = keys_for(at, figures);
    bool by_seed = is_seeded(at) && has_seeds(at, group);
    /* With no results, the `random` that ends most rules' keys would leave seeds no say. */
    if (by_seed && figures->table.matches.count == 0 && keys.count > 0 &&
        SC_LAST(keys).kind == SC_KEY_RANDOM)
        keys.count--;
    ScRanking ranking = sc_rank_entrants(figures, active, &keys),
              by_score = rank_by_score(at, figures, active);
    for (size_t i = 1; i < active.count; i++)
        entrants[i].score_group =
            entrants[i - 1].score_group + (by_score.ranks[i] != by_score.ranks[i - 1]);
    return by_seed ? in_seeded_order(at.event->arena, &ranking, group->section.entrants)
                   : sc_ranked_entrants(at.event, &ranking, group->open_round);
}

/* Each entrant's score group as a round began, without the adjustments of that round or later. */
static ScEntrantMap groups_before(ScAt at, const ScGroup *group, uint32_t round) {
    ScArena *arena = at.event->arena;
    const ScTable *then = &sc_figures_before(at, group, round)->table;
    ScTable table = *then;
    memset(&table.adjustments, 0, sizeof table.adjustments);
    SC_EACH(const ScAdjustment, adjustment, then->adjustments) {
        if (adjustment->round < round)
            SC_PUSH(arena, table.adjustments, *adjustment);
    }
    ScRanking ranking = rank_by_score(at, sc_figures_new(arena, at.event->evaluator, &table),
                                      group->section.entrants);
    return index_ranks(arena, &ranking);
}

typedef struct {
    uint32_t open_round;
    ScEntrantMap places;
    ScSwissEntrant *entrants; /* by place */
} Floats;

static void count_match(const Floats *floats, const ScMatch *match, const ScEntrantMap *groups) {
    for (size_t side = 0; side < 2; side++) {
        uint32_t place = sc_entrant_value(&floats->places, match->sides[side]),
                 own = sc_entrant_value(groups, match->sides[side]),
                 theirs = sc_entrant_value(groups, match->sides[!side]);
        if (place != SC_NONE) {
            floats->entrants[place].ups += theirs < own;
            floats->entrants[place].downs += theirs > own;
        }
    }
}

/* Typed rows and forfeits count. A first round drawn by lot has one score group, so no floats. */
static void count_group(const Floats *floats, ScAt at, const ScGroup *group) {
    ScIndexList rows = sc_in_round_order(at.event, group->matches);
    for (size_t row = 0; row < rows.count;) {
        uint32_t round = sc_match_at(at.event, rows.items[row])->round;
        if (round >= floats->open_round)
            return;
        /* Each round's table is let go before the next is made. */
        ScEvent then = *at.event;
        then.arena = sc_arena_child(at.event->arena);
        ScEntrantMap groups = groups_before((ScAt){&then, at.division, at.stage}, group, round);
        for (; row < rows.count && sc_match_at(&then, rows.items[row])->round == round; row++)
            if (!sc_match_is_bye(sc_match_at(&then, rows.items[row])))
                count_match(floats, sc_match_at(&then, rows.items[row]), &groups);
        sc_arena_free(then.arena);
    }
}

void sc_count_floats(ScAt at, const ScGroup *group, ScIndexList order, ScSwissEntrant *entrants) {
    Floats floats = {group->open_round, sc_index_entrants(at.event->arena, order), entrants};
    const ScStageSystem *swiss = at.stage->system;
    count_group(&floats, at, group);
    while (at.stage->plan->carry && sc_stage_before(at)) {
        at.stage = sc_stage_before(at);
        for (size_t i = 0; i < at.stage->groups.count && at.stage->system == swiss; i++)
            count_group(&floats, at, &at.stage->groups.items[i]);
    }
}
