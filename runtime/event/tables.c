/* Puts entrants in order: by the table of a stage or a group, and by lot where that leaves them
   level. A table is made from a list of rows, so it can be had as it stood at any round. A lot
   never depends on the order of the rows or of the entrants. */
#include "runtime/event/replay.h"

#include "runtime/base/hash.h"

static void add_adjustments(const ScEvent *event, ScTable *table, const ScStage *stage) {
    for (uint32_t seat = 0; seat < table->entrants.count && stage->adjustments.count; seat++) {
        ScIndexList own = sc_bucket_of(&stage->adjusted, &table->entrants.items[seat], sizeof seat);
        SC_EACH(const uint32_t, index, own) {
            SC_PUSH(event->arena, table->adjustments, event->ledger->adjustments.items[*index]);
            SC_LAST(table->adjustments).entrant = seat;
        }
    }
}

ScFigures *sc_figures_of(ScAt at, ScIndexList entrants, ScIndexList matches, const ScStage *first) {
    ScEvent *event = at.event;
    ScIndexList seated = {0};
    ScEntrantMap seats = {0};
    SC_EACH(const uint32_t, entrant, entrants)
        sc_add_entrant(event->arena, &seated, &seats, *entrant);
    SC_EACH(const uint32_t, index, matches) {
        const ScMatch *match = sc_match_at(event, *index);
        for (size_t side = 0; side < match->count; side++)
            sc_add_entrant(event->arena, &seated, &seats, match->sides[side]);
    }
    ScTable table = sc_table_select(event->arena, event->ledger, seated, matches);
    for (const ScStage *stage = first; stage && stage <= at.stage; stage++)
        add_adjustments(event, &table, stage);
    return sc_figures_new(event->arena, event->evaluator, &table);
}

static ScIndexList seats_of(ScFigures *figures, ScIndexList entrants) {
    ScIndexList seats = {0};
    SC_EACH(const uint32_t, entrant, entrants) {
        uint32_t seat = sc_seat_in_table(figures, *entrant);
        if (seat != SC_NONE)
            SC_PUSH(figures->arena, seats, seat);
    }
    return seats;
}

ScRanking sc_rank_entrants(ScFigures *figures, ScIndexList entrants, const ScKeyList *keys) {
    return sc_rank_seats(figures, seats_of(figures, entrants), 0, keys);
}

const ScStage *sc_first_carried(ScAt at) {
    const ScStage *first = at.stage;
    while (first->plan->carry && first > at.division->stages.items)
        first--;
    return first;
}

ScIndexList sc_carried_rows(ScAt at) {
    ScIndexList matches = {0};
    for (const ScStage *stage = sc_first_carried(at); stage <= at.stage; stage++) {
        SC_EACH(const uint32_t, match, stage->matches)
            SC_PUSH(at.event->arena, matches, *match);
    }
    return matches;
}

ScIndexList sc_unannulled_rows(ScAt at, ScIndexList matches) {
    ScIndexList kept = {0};
    SC_EACH(const uint32_t, match, matches) {
        if (sc_map_get(&at.division->annulled, match, sizeof *match) == SC_NONE)
            SC_PUSH(at.event->arena, kept, *match);
    }
    return kept;
}

static void note_annulled(ScAt at, const ScRanking *ranking) {
    ScIndexList annulled = sc_annulled_matches(at.event->arena, ranking);
    SC_EACH(const uint32_t, match, annulled)
        sc_map_intern(at.event->arena, &at.division->annulled, match, sizeof *match, 0);
}

/* For each seat of the figures, or NULL if the stage has no spares. */
static const bool *idle_spares(ScAt at, const ScFigures *figures) {
    if (at.stage->spares.count == 0)
        return NULL;
    const ScTable *table = &figures->table;
    bool *idle = SC_NEW_ARRAY(at.event->arena, bool, table->entrants.count);
    for (size_t seat = 0; seat < table->entrants.count; seat++)
        idle[seat] = sc_is_spare(at.stage, table->entrants.items[seat]);
    for (uint32_t side = 0; side < table->seats.count; side++) {
        ScSideAt place = sc_table_side(table, side);
        if (table->seats.items[side] != SC_NONE &&
            !sc_match_at(at.event, place.kept)->by_side[place.side].is_absent)
            idle[table->seats.items[side]] = false;
    }
    return idle;
}

/* A bracket's ties stand, so it annuls nobody. Those who have qualified for one keep their rank. */
static void rank_group(ScAt at, ScGroup *group, ScFigures *figures) {
    const ScKeyList *keys = &at.stage->plan->rank_by;
    bool is_bracket = at.stage->system->is_bracket;
    if (is_bracket && sc_stage_before(at)) {
        group->ranking = sc_rank_entrants(figures, group->section.entrants, keys);
        return;
    }
    figures->table.idle = idle_spares(at, figures);
    group->ranking =
        sc_rank_standings(figures, seats_of(figures, group->section.entrants), keys, !is_bracket);
    note_annulled(at, &group->ranking);
}

static ScFigures *figures_of_stage(ScAt at) {
    return sc_figures_of(at, at.stage->entrants, sc_unannulled_rows(at, sc_carried_rows(at)),
                         sc_first_carried(at));
}

void sc_rank_groups(ScAt at) {
    ScStage *stage = at.stage;
    bool stand_alone = stage->groups.count > 1 && sc_first_carried(at) == stage;
    size_t annulled = at.division->annulled.count;
    stage->figures = figures_of_stage(at);
    SC_EACH(ScGroup, group, stage->groups)
        rank_group(at, group,
                   stand_alone ? sc_figures_of(at, group->section.entrants, group->matches, stage)
                               : stage->figures);
    if (at.division->annulled.count > annulled)
        stage->figures = figures_of_stage(at);
}

ScFigures *sc_figures_before(ScAt at, const ScGroup *group, uint32_t round) {
    ScFigures *now = group->ranking.figures;
    ScIndexList earlier = {0};
    SC_EACH(const uint32_t, match, now->table.matches) {
        if (sc_match_at(at.event, *match)->round < round)
            SC_PUSH(at.event->arena, earlier, *match);
    }
    return earlier.count == now->table.matches.count
               ? now
               : sc_figures_of(at, now->table.entrants, earlier, sc_first_carried(at));
}

typedef struct {
    int64_t lot;
    uint32_t entrant;
} Ticket;

static int by_lot(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const Ticket *)a)->lot, ((const Ticket *)b)->lot);
}

void sc_shuffle(const ScEvent *event, uint32_t *entrants, size_t count, uint64_t occasion) {
    if (count < 2)
        return;
    Ticket *tickets = SC_NEW_ARRAY(event->arena, Ticket, count);
    uint64_t seed = event->evaluator->seed ^ sc_next_random(&occasion);
    for (size_t i = 0; i < count; i++)
        tickets[i] = (Ticket){sc_lot(seed, sc_entrant_at(event, entrants[i])), entrants[i]};
    sc_sort(event->arena, tickets, count, sizeof *tickets, by_lot, NULL);
    for (size_t i = 0; i < count; i++)
        entrants[i] = tickets[i].entrant;
}

ScIndexList sc_ranked_entrants(const ScEvent *event, const ScRanking *ranking, uint64_t occasion) {
    ScIndexList order = {0};
    for (size_t place = 0; place < ranking->count; place++)
        SC_PUSH(event->arena, order, sc_ranked_entrant(ranking, place));
    for (size_t first = 0, end = 0; first < order.count; first = end) {
        while (end < order.count && ranking->ranks[end] == ranking->ranks[first])
            end++;
        sc_shuffle(event, order.items + first, end - first, occasion);
    }
    return order;
}
