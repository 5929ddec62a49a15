/* A knockout: the rows are played through the ties of its bracket, which bracket.c lays out.

   Ties are listed after those that feed them, so one pass decides them all. A tie takes the
   earliest unused row of its two sides, and one with a side missing or gone needs none. A row that
   no tie takes is a misfit. */
#include "runtime/event/replay.h"

#include <assert.h>
#include <string.h>

typedef struct {
    ScAt at;
    ScEntrantMap seeds;
    ScMap pairs;                 /* to an index of `rows` */
    SC_LIST(ScIndexList) rows;   /* of each pair, latest first, that no tie has taken */
    uint32_t *places, *last_tie; /* by seed: 0 while they are in, and their latest tie or SC_NONE */
    uint32_t *last_round;        /* by seed: that of their latest row */
    bool is_decided;
} Knockout;

static bool is_entrant(uint32_t side) {
    return side < SC_UNDECIDED_SIDE;
}

static ScIndexList *rows_of(Knockout *knockout, const uint32_t sides[2]) {
    ScArena *arena = knockout->at.event->arena;
    uint32_t index = sc_intern_pair(arena, &knockout->pairs, sides, (uint32_t)knockout->rows.count);
    if (index == knockout->rows.count)
        SC_PUSH(arena, knockout->rows, (ScIndexList){0});
    return &knockout->rows.items[index];
}

static int latest_first(const void *a, const void *b, const void *event) {
    const ScMatch *one = sc_match_at(event, *(const uint32_t *)a),
                  *other = sc_match_at(event, *(const uint32_t *)b);
    return one->round != other->round ? SC_ORDER(other->round, one->round)
                                      : SC_ORDER(other->line, one->line);
}

/* A bye needs no row, so one that is written decides nothing. */
static ScIndexList index_rows(Knockout *knockout) {
    ScEvent *event = knockout->at.event;
    ScIndexList all = {0};
    SC_EACH(const uint32_t, match, knockout->at.stage->matches) {
        if (!sc_match_is_bye(sc_match_at(event, *match)))
            SC_PUSH(event->arena, all, *match);
    }
    sc_sort(event->arena, all.items, all.count, sizeof(uint32_t), latest_first, event);
    SC_EACH(const uint32_t, match, all) {
        ScIndexList *rows = rows_of(knockout, sc_match_at(event, *match)->sides);
        SC_PUSH(event->arena, *rows, *match);
    }
    return all;
}

static void give_place(Knockout *knockout, uint32_t entrant, uint32_t place) {
    if (is_entrant(entrant))
        knockout->places[sc_entrant_value(&knockout->seeds, entrant)] = place;
}

static void fill_sides(Knockout *knockout, ScTie *tie) {
    ScStage *stage = knockout->at.stage;
    tie->round += stage->first_round;
    for (size_t side = 0; side < 2; side++) {
        const ScTie *source =
            tie->sources[side].tie == SC_NONE ? NULL : &stage->ties.items[tie->sources[side].tie];
        if (source) {
            assert(source < tie);
            tie->sides[side] = tie->sources[side].loser ? source->loser : source->winner;
            tie->round = tie->round > source->round ? tie->round : source->round + 1;
        }
        if (is_entrant(tie->sides[side]))
            knockout->last_tie[sc_entrant_value(&knockout->seeds, tie->sides[side])] =
                (uint32_t)(tie - stage->ties.items);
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

/* `stays` says which sides are still there at the end of the tie: one, or neither. */
static void decide(Knockout *knockout, ScTie *tie, const bool stays[2]) {
    bool has_winner = stays[0] || stays[1];
    tie->winner = has_winner ? tie->sides[stays[1]] : SC_NOBODY;
    tie->loser = has_winner ? tie->sides[stays[0]] : SC_NOBODY;
    give_place(knockout, tie->loser, tie->loser_place);
    for (size_t side = 0; side < 2 && !has_winner; side++)
        if (is_entrant(tie->sides[side]))
            give_place(knockout, tie->sides[side], place_on_leaving(knockout->at.stage, tie));
}

static void take_row(Knockout *knockout, ScTie *tie, uint32_t index) {
    ScEvent *event = knockout->at.event;
    const ScMatch *match = sc_match_at(event, index);
    size_t flip = match->sides[0] != tie->sides[0];
    SC_PUSH(event->arena, tie->matches, index);
    tie->round = match->round ? match->round : tie->round;
    for (size_t side = 0; side < 2; side++)
        knockout->last_round[sc_entrant_value(&knockout->seeds, tie->sides[side])] = match->round;
    if (!match->fixture && match->by_side[0].outcome == 0)
        SC_ROW_ERROR(event, "tie", index,
                     "the match between %s is a draw, but a knockout needs a winner",
                     sc_names_text(event, match->sides, 2))
            ->help =
            "enter what decided it, such as a shoot-out; the rules need a point for that, or "
            "an override of the point that decides who wins";
    else if (!match->fixture)
        decide(knockout, tie,
               (bool[]){match->by_side[flip].outcome > 0, match->by_side[!flip].outcome > 0});
}

/* A row cannot be a tie's if it was played before a match that leads to that tie. */
static bool comes_in_time(const Knockout *knockout, const ScTie *tie, uint32_t match) {
    uint32_t round = sc_match_at(knockout->at.event, match)->round;
    for (size_t side = 0; side < 2 && round > 0; side++)
        if (knockout->last_round[sc_entrant_value(&knockout->seeds, tie->sides[side])] > round)
            return false;
    return true;
}

static void play_tie(Knockout *knockout, ScTie *tie) {
    fill_sides(knockout, tie);
    tie->winner = tie->loser = SC_UNDECIDED_SIDE;
    if (tie->sides[0] == SC_UNDECIDED_SIDE || tie->sides[1] == SC_UNDECIDED_SIDE)
        return;
    ScIndexList *rows = rows_of(knockout, tie->sides);
    bool present[2];
    for (size_t side = 0; side < 2; side++)
        present[side] = is_entrant(tie->sides[side]) &&
                        !sc_has_dropped(knockout->at.event, tie->sides[side], tie->round);
    if (rows->count > 0 && comes_in_time(knockout, tie, SC_LAST(*rows)))
        take_row(knockout, tie, rows->items[--rows->count]);
    else if (!present[0] || !present[1])
        decide(knockout, tie, present);
}

/* The winner of the losers' bracket has lost once, so must beat the other finalist twice. */
static void add_replay(Knockout *knockout) {
    ScStage *stage = knockout->at.stage;
    ScTie *final = &SC_LAST(stage->ties), replay = *final;
    if (final->part != SC_BRACKET_GRAND_FINAL || sc_last_row_of(final) == SC_NONE ||
        final->winner != final->sides[1])
        return;
    uint32_t index = (uint32_t)stage->ties.count - 1;
    final->loser_place = 0;
    give_place(knockout, final->loser, 0);
    replay = (ScTie){"Final, second match", replay.part, .legs = 1,
                     .sources = {{index, true}, {index, false}}, .loser_place = 2};
    SC_PUSH(knockout->at.event->arena, stage->ties, replay);
    play_tie(knockout, &SC_LAST(stage->ties));
}

static void place_winners(Knockout *knockout) {
    ScStage *stage = knockout->at.stage;
    knockout->is_decided = true;
    SC_EACH(const ScTie, tie, stage->ties) {
        knockout->is_decided &= tie->winner != SC_UNDECIDED_SIDE;
        stage->last_round = tie->round > stage->last_round ? tie->round : stage->last_round;
        if (tie->loser_place == 2 || tie->part == SC_BRACKET_THIRD_PLACE)
            give_place(knockout, tie->winner, tie->loser_place - 1);
    }
    if (stage->entrants.count == 1)
        give_place(knockout, stage->entrants.items[0], 1);
}

static int worst_first(const void *a, const void *b, const void *places) {
    return SC_ORDER(((const uint32_t *)places)[*(const uint32_t *)b],
                    ((const uint32_t *)places)[*(const uint32_t *)a]);
}

/* A bracket's places allow for its empty slots, which lose first. One who drops out can go before
   they do, and is then moved up to a place that the field has. */
static void fit_places_to_field(Knockout *knockout) {
    const ScStage *stage = knockout->at.stage;
    ScArena *arena = knockout->at.event->arena;
    uint32_t *places = knockout->places;
    ScIndexList seeds = {0};
    for (uint32_t seed = 0; seed < stage->entrants.count; seed++)
        if (is_entrant(stage->entrants.items[seed]))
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

static uint32_t latest_row(const ScStage *stage, uint32_t entrant, uint32_t stray) {
    uint32_t latest = SC_NONE;
    SC_EACH(const ScTie, tie, stage->ties) {
        if (sc_last_row_of(tie) != SC_NONE && sc_last_row_of(tie) != stray &&
            (tie->sides[0] == entrant || tie->sides[1] == entrant))
            latest = sc_last_row_of(tie);
    }
    return latest;
}

/* Only the earliest is reported, since the later ones follow from it. */
static void refuse_stray(const Knockout *knockout, uint32_t index) {
    ScEvent *event = knockout->at.event;
    const uint32_t *sides = sc_match_at(event, index)->sides;
    ScIndexList rows = {0};
    for (size_t side = 0; side < 2; side++) {
        uint32_t seed = sc_entrant_value(&knockout->seeds, sides[side]);
        if (seed == SC_NONE) {
            sc_refuse_unqualified(knockout->at, index, sides[side]);
            return;
        }
        uint32_t last = knockout->last_tie[seed];
        const ScTie *tie = last == SC_NONE ? NULL : &knockout->at.stage->ties.items[last];
        if (tie && sc_last_row_of(tie) != SC_NONE && knockout->places[seed] > 1) {
            sc_refuse_beaten(knockout->at, index, side, sc_last_row_of(tie));
            return;
        }
        sc_add_rows_behind(knockout->at, sides[side],
                           latest_row(knockout->at.stage, sides[side], index), &rows);
    }
    sc_refuse_stray(knockout->at, index,
                    sc_format(event->arena, "%s do not meet here", sc_names_text(event, sides, 2)),
                    rows);
}

static uint32_t first_stray(Knockout *knockout, ScIndexList latest_first) {
    for (size_t i = latest_first.count; i-- > 0;) {
        const ScIndexList *rows =
            rows_of(knockout, sc_match_at(knockout->at.event, latest_first.items[i])->sides);
        if (rows->count > 0 && SC_LAST(*rows) == latest_first.items[i])
            return latest_first.items[i];
    }
    return SC_NONE;
}

static void check_byes(const Knockout *knockout) {
    ScMap byes = {0};
    SC_EACH(const ScTie, tie, knockout->at.stage->ties) {
        if (sc_last_row_of(tie) == SC_NONE)
            sc_allow_bye(knockout->at.event->arena, &byes, tie->winner, tie->round);
    }
    sc_check_bracket_byes(knockout->at, &byes);
}

/* A retired division's seeds may be lost with its entrants. Its places can still be told from the
   rows: by when each was knocked out, and then by whether they won their last match. */
static void place_by_rows(Knockout *knockout, ScIndexList latest_first) {
    ScStage *stage = knockout->at.stage;
    size_t count = stage->entrants.count;
    uint64_t *merit = SC_NEW_ARRAY(knockout->at.event->arena, uint64_t, count),
             lives = stage->plan->is_double ? 2 : 1;
    uint32_t *losses = SC_NEW_ARRAY(knockout->at.event->arena, uint32_t, count);
    stage->ties.count = 0;
    knockout->is_decided = true;
    for (size_t side = 2 * latest_first.count; side-- > 0;) {
        const ScMatch *match = sc_match_at(knockout->at.event, latest_first.items[side / 2]);
        uint32_t seed = sc_entrant_value(&knockout->seeds, match->sides[side % 2]);
        knockout->is_decided &= !match->fixture;
        if (seed == SC_NONE || match->fixture)
            continue;
        bool was_out = losses[seed] >= lives, won = match->by_side[side % 2].outcome > 0;
        merit[seed] = was_out ? merit[seed] + won : 2 * (uint64_t)match->round;
        losses[seed] += !won;
    }
    for (size_t seed = 0; seed < count; seed++) {
        knockout->places[seed] = 1;
        for (size_t other = 0; other < count && losses[seed] >= lives; other++)
            knockout->places[seed] += losses[other] < lives || merit[other] > merit[seed];
    }
}

static bool play(ScAt at, ScGroup *group) {
    assert(at.stage->groups.count == 1 && sc_is_last_stage(at));
    ScArena *arena = at.event->arena;
    ScStage *stage = at.stage;
    size_t count = stage->entrants.count;
    Knockout knockout = {.at = at,
                         .seeds = sc_index_entrants(arena, stage->entrants),
                         .places = SC_NEW_ARRAY(arena, uint32_t, count),
                         .last_tie = SC_NEW_ARRAY(arena, uint32_t, count),
                         .last_round = SC_NEW_ARRAY(arena, uint32_t, count)};
    memset(knockout.last_tie, 0xff, count * sizeof(uint32_t));
    ScIndexList rows = index_rows(&knockout);
    sc_build_bracket(arena, stage);
    SC_EACH(ScTie, tie, stage->ties)
        play_tie(&knockout, tie);
    if (stage->ties.count > 0)
        add_replay(&knockout);
    place_winners(&knockout);
    uint32_t stray = first_stray(&knockout, rows);
    if (stray != SC_NONE && sc_is_history(at.division))
        place_by_rows(&knockout, rows);
    else if (stray != SC_NONE && !sc_has_misfits(at.event))
        refuse_stray(&knockout, stray);
    else if (!sc_is_history(at.division) && !sc_has_misfits(at.event))
        check_byes(&knockout);
    fit_places_to_field(&knockout);
    sc_order_by_places(at, group, knockout.places);
    return knockout.is_decided;
}

static bool is_ready(const ScTie *tie) {
    return tie->winner == SC_UNDECIDED_SIDE && sc_last_row_of(tie) == SC_NONE &&
           tie->sides[0] < SC_UNDECIDED_SIDE && tie->sides[1] < SC_UNDECIDED_SIDE;
}

/* Only those of the earliest round that has any. */
static void add_fixtures(ScAt at, const ScGroup *group, ScFixtureList *fixtures) {
    uint32_t round = SC_NONE;
    SC_EACH(const ScTie, tie, at.stage->ties)
        round = is_ready(tie) && tie->round < round ? tie->round : round;
    SC_EACH(const ScTie, tie, at.stage->ties) {
        if (is_ready(tie) && tie->round == round)
            SC_PUSH(
                at.event->arena, *fixtures,
                (ScFixture){&group->section, round, tie->label,
                            .sides = sc_pair_of(at.event->arena, tie->sides[0], tie->sides[1])});
    }
}

const ScStageSystem sc_knockout_system = {.is_bracket = true,
                                          .can_overrun = true,
                                          .count_rounds = sc_knockout_rounds,
                                          .play = play,
                                          .add_fixtures = add_fixtures};
