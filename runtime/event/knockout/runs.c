/* Each seed's rows, which the ties of a knockout take one by one. */
#include "runtime/event/knockout/pairs.h"

ScSeedRun *sc_run_of(const ScKnockout *knockout, uint32_t entrant) {
    uint32_t seed = sc_entrant_value(&knockout->seeds, entrant);
    return seed == SC_NONE ? NULL : &knockout->runs[seed];
}

static void share_out_row(ScKnockout *knockout, uint32_t index) {
    ScArena *arena = knockout->at.event->arena;
    const ScMatch *match = sc_match_at(knockout->at.event, index);
    if (!sc_match_is_bye(match))
        SC_PUSH(arena, knockout->rows, index);
    SC_EACH_SIDE(side, match) {
        ScSeedRun *run = sc_run_of(knockout, match->sides[side]);
        if (run && sc_match_is_bye(match))
            SC_PUSH(arena, run->byes, index);
        else if (run)
            SC_PUSH(arena, run->rows, index);
    }
}

ScKnockout sc_start_knockout(ScAt at) {
    ScArena *arena = at.event->arena;
    size_t count = at.stage->entrants.count;
    ScKnockout knockout = {at, sc_index_entrants(arena, at.stage->entrants),
                           SC_NEW_ARRAY(arena, ScSeedRun, count),
                           SC_NEW_ARRAY(arena, uint32_t, count),
                           .level = {.arena = arena, .items = at.event->diagnostics->items}};
    for (size_t seed = 0; seed < count; seed++)
        knockout.runs[seed].latest = knockout.runs[seed].tie = SC_NONE;
    ScIndexList rows = sc_in_round_order(at.event, at.stage->matches);
    SC_EACH(const uint32_t, row, rows)
        share_out_row(&knockout, *row);
    SC_EACH(const uint32_t, index, at.stage->adjustments) {
        ScSeedRun *run = sc_run_of(&knockout, at.event->ledger->adjustments.items[*index].entrant);
        if (run)
            SC_PUSH(arena, run->adjustments, *index);
    }
    return knockout;
}

bool sc_is_taken(const ScKnockout *knockout, uint32_t match) {
    return sc_map_get(&knockout->taken, &match, sizeof match) != SC_NONE;
}

uint32_t sc_next_row(const ScKnockout *knockout, uint32_t entrant, uint32_t opponent,
                     uint32_t round) {
    const ScEvent *event = knockout->at.event;
    const ScSeedRun *run = sc_run_of(knockout, entrant);
    uint32_t unnumbered = SC_NONE;
    SC_EACH(const uint32_t, row, run->rows) {
        uint32_t own = sc_match_at(event, *row)->round;
        if ((opponent != SC_NONE && sc_opponent_in(event, *row, entrant) != opponent) ||
            sc_is_taken(knockout, *row))
            continue;
        if (own > 0)
            return own <= round || unnumbered == SC_NONE ? *row : unnumbered;
        unnumbered = unnumbered == SC_NONE ? *row : unnumbered;
    }
    return unnumbered;
}

void sc_take_row(ScKnockout *knockout, ScTie *tie, uint32_t match) {
    ScArena *arena = knockout->at.event->arena;
    sc_map_intern(arena, &knockout->taken, &match, sizeof match, 0);
    SC_PUSH(arena, tie->matches, match);
    for (size_t side = 0; side < 2; side++)
        sc_run_of(knockout, tie->sides[side])->latest = match;
}

uint32_t sc_first_stray(const ScKnockout *knockout) {
    SC_EACH(const uint32_t, row, knockout->rows) {
        if (!sc_is_taken(knockout, *row))
            return *row;
    }
    return SC_NONE;
}
