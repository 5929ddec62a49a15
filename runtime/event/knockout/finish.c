/* The order in which the sides of a heat finished. Those who turned up go by their places, and the
   unplaced come after them. Sharers are split only by keys that the stage gives itself. */
#include "runtime/event/knockout/common.h"

bool sc_is_expected(const ScEvent *event, const ScHeat *heat, const ScHeatSide *side) {
    return side->entrant != SC_UNDECIDED_SIDE && !side->is_out &&
           !sc_has_dropped(event, side->entrant, heat->round);
}

static uint32_t place_of(const ScEvent *event, const ScHeat *heat, const ScHeatSide *side) {
    if (side->is_out)
        return SC_WAS_OUT;
    if (heat->match == SC_NONE)
        return sc_is_expected(event, heat, side) ? 1 : SC_DID_NOT_COME;
    const ScMatch *match = sc_match_at(event, heat->match);
    uint32_t own = sc_match_side_of(match, side->entrant);
    if (own == SC_NONE || !sc_side_turned_up(match, own))
        return SC_DID_NOT_COME;
    return (uint32_t)sc_ledger_score(event->ledger, heat->match, event->ledger->level->sides.place,
                                     own)
        .num;
}

static int best_first(const void *a, const void *b, const void *context) {
    (void)context;
    const ScFinisher *one = a, *other = b;
    return one->place != other->place ? SC_ORDER(one->place, other->place)
                                      : SC_ORDER(one->split, other->split);
}

static ScIndexList entrants_of(ScArena *arena, const ScHeat *heat, const ScFinisher *first,
                               const ScFinisher *end) {
    ScIndexList entrants = {0};
    for (; first < end; first++)
        SC_PUSH(arena, entrants, heat->sides.items[first->side].entrant);
    return entrants;
}

/* The keys see this match alone, so that no later result can change who went on. */
static void split_sharers(ScAt at, const ScHeat *heat, ScFinisher *finishers) {
    ScArena *arena = at.event->arena;
    ScFigures *figures = NULL;
    uint32_t match = heat->match;
    const ScFinisher *all = finishers + heat->sides.count;
    for (ScFinisher *first = finishers, *end = first; first < all; first = end) {
        while (end < all && end->place == first->place)
            end++;
        if (end - first < 2 || first->place >= SC_DID_NOT_COME)
            continue;
        figures = figures ? figures
                          : sc_figures_of(at, (ScIndexList){0}, (ScIndexList){&match, 1, 1}, NULL);
        ScIndexList sharers = entrants_of(arena, heat, first, end);
        ScRanking ranking = sc_rank_entrants(figures, sharers, &at.stage->plan->rank_by);
        for (size_t i = 0; i < sharers.count; i++)
            first[i].split = ranking.ranks[sc_place_in(&ranking, sharers.items[i])];
    }
    sc_sort(arena, finishers, heat->sides.count, sizeof *finishers, best_first, NULL);
}

ScFinisher *sc_finishers_of(ScAt at, const ScHeat *heat) {
    ScFinisher *finishers = SC_NEW_ARRAY(at.event->arena, ScFinisher, heat->sides.count);
    for (uint32_t side = 0; side < heat->sides.count; side++)
        finishers[side] =
            (ScFinisher){side, .place = place_of(at.event, heat, &heat->sides.items[side])};
    sc_sort(at.event->arena, finishers, heat->sides.count, sizeof *finishers, best_first, NULL);
    if (at.stage->plan->splits_ties && heat->match != SC_NONE)
        split_sharers(at, heat, finishers);
    return finishers;
}

static const char *how_to_settle(ScAt at) {
    return sc_format(at.event->arena, "%s, or %s",
                     sc_places_are_entered(at.event->ledger->level)
                         ? "give them the places that settle it"
                         : "enter what settled it, in a point that places them",
                     at.stage->plan->splits_ties
                         ? "add a last key to the stage's `rank by`, such as `random`"
                         : "give the stage a `rank by` of its own, such as `rank by random`");
}

bool sc_cut_is_clear(ScAt at, const ScHeat *heat, const ScFinisher *finishers,
                     ScDiagnostics *doubts) {
    ScEvent *event = at.event;
    const ScFinisher *cut = finishers + heat->going, *first = cut, *end = cut;
    if (heat->going == 0 || cut->place >= SC_DID_NOT_COME || !sc_finish_level(cut - 1, cut))
        return true;
    while (first > finishers && sc_finish_level(first - 1, cut))
        first--;
    while (end < finishers + heat->sides.count && sc_finish_level(end, cut))
        end++;
    ScIndexList level = entrants_of(event->arena, heat, first, end);
    const ScMatch *match = sc_match_at(event, heat->match);
    size_t side = sc_match_side_of(match, heat->sides.items[first->side].entrant);
    sc_diagnose(doubts, SC_SEVERITY_ERROR, "tie", event->results_file, sc_line_of_side(match, side),
                "%s %s, but only %zu of them can go on",
                sc_names_text(event, level.items, level.count),
                match->by_side[side].sharers
                    ? sc_format(event->arena, "share place %u", (unsigned)cut->place)
                    : "have no place",
                (size_t)(cut - first))
        ->help = how_to_settle(at);
    return false;
}
