/* A knockout of pairs: the rows are played through the ties of its bracket.

   Ties are listed after those that feed them, so one pass decides them all. A row that no tie takes
   is a misfit. */
#include "runtime/event/knockout/pairs.h"

#include <assert.h>

static void give_place(ScKnockout *knockout, uint32_t entrant, uint32_t place) {
    if (sc_is_entrant(entrant))
        knockout->places[sc_entrant_value(&knockout->seeds, entrant)] = place;
}

/* A draw has already given its ties their sides. */
static void fill_sides(ScKnockout *knockout, ScTie *tie) {
    const ScStage *stage = knockout->at.stage;
    for (size_t side = 0; side < 2; side++) {
        ScTieSource from = tie->sources[side];
        if (from.tie != SC_NONE) {
            const ScTie *source = &stage->ties.items[from.tie];
            uint32_t free_from = SC_LAST(source->schedule).round + 1;
            assert(source < tie);
            if (!stage->plan->drawn || from.loser)
                tie->sides[side] = from.loser ? source->loser : source->winner;
            tie->round = tie->round > free_from ? tie->round : free_from;
        }
        if (sc_is_entrant(tie->sides[side]))
            sc_run_of(knockout, tie->sides[side])->tie = (uint32_t)(tie - stage->ties.items);
    }
}

/* The place of one who leaves at a tie that they could have lost and gone on from. */
static uint32_t place_on_leaving(const ScStage *stage, const ScTie *tie) {
    for (const ScTie *later = tie;
         later < stage->ties.items + stage->ties.count && tie->loser_place == 0; later++)
        for (size_t side = 0; side < 2; side++)
            if (later->sources[side].tie == (uint32_t)(tie - stage->ties.items) &&
                later->sources[side].loser)
                return later->loser_place;
    return tie->loser_place;
}

static void play_tie(ScKnockout *knockout, ScTie *tie) {
    fill_sides(knockout, tie);
    sc_play_legs(knockout, tie);
    give_place(knockout, tie->loser, tie->loser_place);
    for (size_t side = 0; side < 2 && tie->winner == SC_NOBODY; side++)
        if (sc_is_entrant(tie->sides[side]))
            give_place(knockout, tie->sides[side], place_on_leaving(knockout->at.stage, tie));
}

/* The winner of the losers' bracket has lost once, so must beat the other finalist twice. */
static void add_second_final(ScKnockout *knockout) {
    ScStage *stage = knockout->at.stage;
    ScTie *final = &SC_LAST(stage->ties);
    if (final->matches.count == 0 || final->winner != final->sides[1])
        return;
    uint32_t index = (uint32_t)stage->ties.count - 1;
    ScTie second = {final->legs > 1 ? "Second final" : "Final, second match", final->part,
                    .legs = final->legs, .sources = {{index, true}, {index, false}},
                    .loser_place = 2};
    final->loser_place = 0;
    give_place(knockout, final->loser, 0);
    SC_PUSH(knockout->at.event->arena, stage->ties, second);
    play_tie(knockout, &SC_LAST(stage->ties));
}

static void play_ties(ScKnockout *knockout) {
    ScStage *stage = knockout->at.stage;
    const ScStagePlan *plan = stage->plan;
    /* The round to be drawn next: its first tie, and how many it has. */
    uint32_t undrawn = 0, size = (1U << sc_bracket_depth(stage->entrants.count)) / 2;
    for (uint32_t i = 0; i < stage->ties.count; i++) {
        if (plan->drawn && i == undrawn && size > 0) {
            sc_draw_round(knockout, undrawn, size);
            undrawn += size;
            size /= 2;
        }
        play_tie(knockout, &stage->ties.items[i]);
    }
    if (stage->ties.count > 0 && plan->is_double && !plan->single_final)
        add_second_final(knockout);
}

/* Returns whether every tie is decided. */
static bool place_winners(ScKnockout *knockout) {
    ScStage *stage = knockout->at.stage;
    bool is_decided = true;
    SC_EACH(const ScTie, tie, stage->ties) {
        uint32_t end = SC_LAST(tie->schedule).round;
        is_decided &= tie->winner != SC_UNDECIDED_SIDE;
        stage->last_round = end > stage->last_round ? end : stage->last_round;
        if (tie->loser_place == 2 || tie->part == SC_BRACKET_THIRD_PLACE)
            give_place(knockout, tie->winner, tie->loser_place - 1);
    }
    if (stage->entrants.count == 1)
        give_place(knockout, stage->entrants.items[0], 1);
    return is_decided;
}

static int worst_first(const void *a, const void *b, const void *places) {
    return SC_ORDER(((const uint32_t *)places)[*(const uint32_t *)b],
                    ((const uint32_t *)places)[*(const uint32_t *)a]);
}

/* A bracket's places allow for its empty slots, which lose first. One who drops out can go before
   they do, and is then moved up to a place that the field has. */
static void fit_places_to_field(ScKnockout *knockout) {
    const ScStage *stage = knockout->at.stage;
    ScArena *arena = knockout->at.event->arena;
    uint32_t *places = knockout->places;
    ScIndexList seeds = {0};
    for (uint32_t seed = 0; seed < stage->entrants.count; seed++)
        if (sc_is_entrant(stage->entrants.items[seed]))
            SC_PUSH(arena, seeds, seed);
    sc_sort(arena, seeds.items, seeds.count, sizeof *seeds.items, worst_first, places);
    for (size_t first = 0, end = 0; first < seeds.count; first = end) {
        uint32_t place = places[seeds.items[first]];
        while (end < seeds.count && places[seeds.items[end]] == place)
            end++;
        for (size_t i = first; i < end && place > seeds.count - first; i++)
            places[seeds.items[i]] = (uint32_t)(seeds.count - end + 1);
    }
}

static bool play(ScAt at, ScGroup *group) {
    assert(at.stage->groups.count == 1 && sc_is_last_stage(at));
    const ScStagePlan *plan = at.stage->plan;
    ScKnockout knockout = sc_start_knockout(at);
    bool moves_seeds = plan->avoid.count > 0 && !plan->drawn && !plan->crossed;
    sc_build_bracket(at.event->arena, at.stage,
                     moves_seeds ? sc_seeds_apart(at) : at.stage->entrants);
    play_ties(&knockout);
    bool is_decided = place_winners(&knockout);
    if (!sc_is_history(at.division))
        sc_report_faults(&knockout);
    else if (sc_first_stray(&knockout) != SC_NONE)
        is_decided = sc_place_by_rows(&knockout);
    if (plan->drawn)
        sc_untangle_bracket(at.event->arena, at.stage);
    fit_places_to_field(&knockout);
    sc_order_by_places(at, group, knockout.places);
    return is_decided;
}

/* The one that it is to be given a row for, or NULL. Each waits for the result before it. */
static const ScLeg *next_leg(const ScTie *tie) {
    if (!sc_is_entrant(tie->sides[0]) || !sc_is_entrant(tie->sides[1]))
        return NULL;
    SC_EACH(const ScLeg, leg, tie->schedule) {
        if (leg->is_due)
            return leg->match == SC_NONE ? leg : NULL;
    }
    return NULL;
}

/* Whoever was away in the latest row is at home in the next. */
static ScIndexList next_sides(const ScEvent *event, const ScTie *tie) {
    if (tie->matches.count == 0)
        return sc_pair_of(event->arena, tie->sides[0], tie->sides[1]);
    const uint32_t *latest = sc_match_at(event, SC_LAST(tie->matches))->sides;
    return sc_pair_of(event->arena, latest[1], latest[0]);
}

/* Only those of the earliest round that has any. */
static void add_fixtures(ScAt at, const ScGroup *group, ScFixtureList *fixtures) {
    uint32_t round = SC_NONE;
    SC_EACH(const ScTie, tie, at.stage->ties) {
        const ScLeg *leg = next_leg(tie);
        round = leg && leg->round < round ? leg->round : round;
    }
    SC_EACH(const ScTie, tie, at.stage->ties) {
        const ScLeg *leg = next_leg(tie);
        if (leg && leg->round == round)
            SC_PUSH(at.event->arena, *fixtures,
                    (ScFixture){&group->section, round, leg->label,
                                .sides = next_sides(at.event, tie)});
    }
}

const ScStageSystem sc_knockout_system = {.is_bracket = true,
                                          .can_overrun = true,
                                          .count_rounds = sc_knockout_rounds,
                                          .play = play,
                                          .add_fixtures = add_fixtures};
