/* A table as standings: those whom the rules leave unranked come last, and the matches of those
   whom they annul count for nobody. Both conditions read the table as it was given. */
#include "runtime/rank/ranking.h"

const ScKey *sc_condition_met(ScFigures *figures, const ScKeyList *conditions, uint32_t seat) {
    SC_EACH(const ScKey, condition, *conditions) {
        bool holds = sc_figure_values(figures, condition->figure)->reals[seat] != 0;
        sc_need_known(figures, condition, &seat, 1);
        if (holds)
            return condition;
    }
    return NULL;
}

static bool has_any(const ScTable *table, size_t match, const bool *marked) {
    for (uint32_t side = sc_table_first(table, match); side < sc_table_first(table, match + 1);
         side++)
        if (table->seats.items[side] != SC_NONE && marked[table->seats.items[side]])
            return true;
    return false;
}

/* The same table, with the same seats, less the matches of some of them. */
static ScFigures *without_matches_of(ScFigures *figures, ScIndexList seats) {
    const ScTable *whole = &figures->table;
    bool *annulled = SC_NEW_ARRAY(figures->arena, bool, whole->entrants.count);
    SC_EACH(const uint32_t, seat, seats)
        annulled[*seat] = true;
    ScIndexList matches = {0};
    for (size_t match = 0; match < whole->matches.count; match++) {
        if (!has_any(whole, match, annulled))
            SC_PUSH(figures->arena, matches, whole->matches.items[match]);
    }
    if (matches.count == whole->matches.count)
        return figures;
    ScTable table = sc_table_select(figures->arena, whole->ledger, whole->entrants, matches);
    table.waiting = whole->waiting;
    table.adjustments = whole->adjustments;
    return sc_figures_new(figures->arena, figures->evaluator, &table);
}

/* By a condition that reads no result. */
static bool is_barred(ScFigures *figures, uint32_t seat) {
    const ScLevel *level = figures->evaluator->level;
    SC_EACH(const ScKey, condition, level->annul) {
        if (level->figures.items[condition->figure].reach == 0 &&
            sc_figure_values(figures, condition->figure)->reals[seat] != 0)
            return true;
    }
    return false;
}

ScRanking sc_rank_standings(ScFigures *figures, ScIndexList seats, const ScKeyList *keys,
                            bool annuls) {
    const ScLevel *level = figures->evaluator->level;
    ScIndexList unranked = {0}, annulled = {0};
    size_t ranked = 0;
    SC_EACH(const uint32_t, seat, seats) {
        bool is_annulled = annuls && sc_condition_met(figures, &level->annul, *seat);
        if (is_annulled)
            SC_PUSH(figures->arena, annulled, *seat);
        if (is_annulled || is_barred(figures, *seat) ||
            (figures->table.idle && figures->table.idle[*seat]) ||
            sc_condition_met(figures, &level->unranked, *seat))
            SC_PUSH(figures->arena, unranked, *seat);
        else
            seats.items[ranked++] = *seat;
    }
    SC_EACH(const uint32_t, seat, unranked)
        seats.items[ranked++] = *seat;
    ScFigures *counted = annulled.count > 0 ? without_matches_of(figures, annulled) : figures;
    ScRanking ranking = sc_rank_seats(counted, seats, unranked.count, keys);
    ranking.unannulled = figures;
    return ranking;
}

bool sc_is_annulled(const ScRanking *ranking, uint32_t seat) {
    return ranking->unannulled && ranking->unannulled != ranking->figures &&
           sc_condition_met(ranking->unannulled, &ranking->figures->evaluator->level->annul, seat);
}

/* Those that count are the whole table's, in its order, less these. */
ScIndexList sc_annulled_matches(ScArena *arena, const ScRanking *ranking) {
    ScIndexList annulled = {0};
    if (!ranking->unannulled || ranking->unannulled == ranking->figures)
        return annulled;
    const ScIndexList *counted = &ranking->figures->table.matches;
    size_t next = 0;
    SC_EACH(const uint32_t, match, ranking->unannulled->table.matches) {
        if (next < counted->count && counted->items[next] == *match)
            next++;
        else
            SC_PUSH(arena, annulled, *match);
    }
    return annulled;
}
