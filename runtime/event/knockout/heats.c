/* A knockout of pods: the rows are played through its heats, whose rounds pods/ladder.c plans.

   Those who go on from a heat take over its best seeds in the order that they finished, so the
   bracket is fixed from the start. Heats are listed after those that feed them, and one pass
   decides them all. A match that no heat takes is a misfit. */
#include "runtime/event/knockout/common.h"

#include "runtime/event/pods/ladder.h"

static ScLadder ladder_of(ScAt at, size_t entrants) {
    return sc_plan_ladder(at.event->arena, &at.event->ledger->level->sides,
                          at.stage->plan->per_match, (uint32_t)entrants);
}

static uint32_t count_rounds(ScAt at, size_t entrants) {
    return (uint32_t)ladder_of(at, entrants).count;
}

/* How far a seed has come. */
typedef struct {
    ScIndexList rows; /* theirs, by round */
    uint32_t latest;  /* the last of those that a heat took, or SC_NONE */
    uint32_t heat;    /* the last that they reached, or SC_NONE */
} Run;

typedef struct {
    ScAt at;
    ScLadder ladder;
    ScEntrantMap seeds;
    Run *runs;        /* by seed */
    uint32_t *places; /* by seed: 0 while they are in */
    ScMap taken;      /* the set of matches that a heat has */
    ScMap byes;
    ScDiagnostics ties; /* that decide who goes on */
} Cup;

/* NULL for one who is no seed. */
static Run *run_of(const Cup *cup, uint32_t entrant) {
    uint32_t seed = sc_entrant_value(&cup->seeds, entrant);
    return seed == SC_NONE ? NULL : &cup->runs[seed];
}

static bool is_taken(const Cup *cup, uint32_t match) {
    return sc_map_get(&cup->taken, &match, sizeof match) != SC_NONE;
}

/* A bye needs no row, so one that is written decides nothing. */
static ScIndexList index_rows(Cup *cup) {
    ScEvent *event = cup->at.event;
    ScIndexList all = sc_in_round_order(event, cup->at.stage->matches), rows = {0};
    for (size_t seed = 0; seed < cup->at.stage->entrants.count; seed++)
        cup->runs[seed].latest = cup->runs[seed].heat = SC_NONE;
    SC_EACH(const uint32_t, index, all) {
        const ScMatch *match = sc_match_at(event, *index);
        if (sc_match_is_bye(match))
            continue;
        SC_PUSH(event->arena, rows, *index);
        SC_EACH_SIDE(side, match) {
            Run *run = run_of(cup, match->sides[side]);
            if (run)
                SC_PUSH(event->arena, run->rows, *index);
        }
    }
    return rows;
}

/* ---- The bracket ---- */

static const char *label_of(const Cup *cup, const ScRung *rung) {
    static const char *const names[] = {"Final", "Semi-final", "Quarter-final"};
    size_t to_come = (size_t)(&SC_LAST(cup->ladder) - rung);
    if (rung->going > cup->at.stage->plan->per_match)
        return "Play-in";
    return to_come < SC_COUNT(names)
               ? names[to_come]
               : sc_format(cup->at.event->arena, "Round of %u", (unsigned)rung->field);
}

/* `slots` says where each of the round's seeds comes from, and is left with those of the next. */
static void add_heats(const Cup *cup, uint32_t depth, ScHeatSide *slots) {
    ScArena *arena = cup->at.event->arena;
    ScStage *stage = cup->at.stage;
    const ScRung *rung = &cup->ladder.items[depth];
    ScHeat pattern = {label_of(cup, rung), depth, stage->first_round + depth, rung->going,
                      .match = SC_NONE};
    uint32_t first = (uint32_t)stage->heats.count;
    for (uint32_t i = 0; i < rung->matches; i++)
        SC_PUSH(arena, stage->heats, pattern);
    for (uint32_t seed = rung->byes; seed < rung->field; seed++) {
        uint32_t index = first + sc_match_of_seed(rung, seed);
        ScHeat *heat = &stage->heats.items[index];
        SC_PUSH(arena, heat->sides, slots[seed]);
        slots[seed] =
            (ScHeatSide){SC_UNDECIDED_SIDE, index, .position = (uint32_t)heat->sides.count - 1};
    }
}

static void build_bracket(const Cup *cup) {
    ScIndexList entrants = cup->at.stage->entrants;
    ScHeatSide *slots = SC_NEW_ARRAY(cup->at.event->arena, ScHeatSide, entrants.count);
    for (uint32_t seed = 0; seed < entrants.count; seed++)
        slots[seed] = (ScHeatSide){entrants.items[seed], SC_NONE, .position = seed};
    for (uint32_t depth = 0; depth < cup->ladder.count; depth++)
        add_heats(cup, depth, slots);
}

/* ---- Playing it ---- */

/* Returns whether they are all known. */
static bool fill_sides(Cup *cup, ScHeat *heat) {
    const ScStage *stage = cup->at.stage;
    bool are_known = true;
    SC_EACH(ScHeatSide, side, heat->sides) {
        const ScHeat *source = side->from == SC_NONE ? NULL : &stage->heats.items[side->from];
        if (source && source->round >= heat->round)
            heat->round = source->round + 1;
        if (source && source->order.count > 0) {
            const ScHeatSide *finisher = &source->sides.items[source->order.items[side->position]];
            side->entrant = finisher->entrant;
            side->is_out = !finisher->goes_on;
        }
        are_known &= side->entrant != SC_UNDECIDED_SIDE;
        if (side->entrant == SC_UNDECIDED_SIDE || side->is_out)
            continue;
        run_of(cup, side->entrant)->heat = (uint32_t)(heat - stage->heats.items);
        for (uint32_t depth = source ? source->depth + 1 : 0; depth < heat->depth; depth++)
            sc_allow_bye(cup->at.event->arena, &cup->byes, side->entrant,
                         stage->first_round + depth);
    }
    return are_known;
}

static size_t count_expected(const ScEvent *event, const ScHeat *heat) {
    size_t count = 0;
    SC_EACH(const ScHeatSide, side, heat->sides)
        count += sc_is_expected(event, heat, side);
    return count;
}

/* It must have all who are expected, and no stranger. One who is out may only make up the number.
   It cannot have been played before a match that leads to the heat. */
static bool is_match_of(const Cup *cup, const ScHeat *heat, uint32_t index) {
    const ScEvent *event = cup->at.event;
    const ScMatch *match = sc_match_at(event, index);
    size_t strangers = 0;
    SC_EACH_SIDE(side, match)
        strangers++;
    SC_EACH(const ScHeatSide, side, heat->sides) {
        uint32_t own = sc_match_side_of(match, side->entrant),
                 latest = run_of(cup, side->entrant)->latest;
        if (own == SC_NONE && sc_is_expected(event, heat, side))
            return false;
        if (own == SC_NONE || match->by_side[own].is_absent)
            continue;
        if ((side->is_out && !match->fixture && match->by_side[own].sharers > 0) ||
            (latest != SC_NONE && match->round > 0 &&
             sc_match_at(event, latest)->round > match->round))
            return false;
        strangers--;
    }
    return strangers == 0;
}

static uint32_t find_match(const Cup *cup, const ScHeat *heat) {
    ScMap tried = {0};
    SC_EACH(const ScHeatSide, side, heat->sides) {
        SC_EACH(const uint32_t, row, run_of(cup, side->entrant)->rows) {
            uint32_t next = (uint32_t)tried.count;
            if (!is_taken(cup, *row) &&
                sc_map_intern(cup->at.event->arena, &tried, row, sizeof *row, next) == next &&
                is_match_of(cup, heat, *row))
                return *row;
        }
    }
    return SC_NONE;
}

static void take_match(Cup *cup, ScHeat *heat) {
    const ScMatch *match = sc_match_at(cup->at.event, heat->match);
    sc_map_intern(cup->at.event->arena, &cup->taken, &heat->match, sizeof heat->match, 0);
    heat->round = match->round ? match->round : heat->round;
    SC_EACH_SIDE(side, match)
        run_of(cup, match->sides[side])->latest = heat->match;
}

/* Gives those who go out a place among themselves, which settle_places turns into the field's. They
   keep their order only if the round has no other match. Nobody wins by staying away. */
static void put_out(const Cup *cup, const ScHeat *heat, const ScFinisher *finishers,
                    bool in_order) {
    uint32_t count = 0, place = 0;
    for (const ScFinisher *one = finishers; one < finishers + heat->sides.count; one++) {
        const ScHeatSide *side = &heat->sides.items[one->side];
        uint32_t *own = &cup->places[sc_entrant_value(&cup->seeds, side->entrant)];
        if (side->goes_on || *own != 0)
            continue;
        if (++count == 1 || (in_order && !sc_finish_level(one - 1, one)))
            place = count;
        *own = place + (heat->going == 0 && place == 1 && one->place >= SC_DID_NOT_COME);
    }
}

static void decide(Cup *cup, ScHeat *heat) {
    ScArena *arena = cup->at.event->arena;
    const ScFinisher *finishers = sc_finishers_of(cup->at, heat);
    if (!sc_cut_is_clear(cup->at, heat, finishers, &cup->ties))
        return;
    for (size_t i = 0; i < heat->sides.count; i++) {
        ScHeatSide *side = &heat->sides.items[finishers[i].side];
        SC_PUSH(arena, heat->order, finishers[i].side);
        side->goes_on = i < heat->going && finishers[i].place < SC_DID_NOT_COME;
        if (heat->match == SC_NONE && finishers[i].place < SC_DID_NOT_COME)
            sc_allow_bye(arena, &cup->byes, side->entrant, heat->round);
    }
    put_out(cup, heat, finishers, cup->ladder.items[heat->depth].matches == 1);
}

/* One that could put out nobody who is there needs no match. */
static void play_heat(Cup *cup, ScHeat *heat) {
    if (!fill_sides(cup, heat))
        return;
    heat->match = find_match(cup, heat);
    if (heat->match != SC_NONE)
        take_match(cup, heat);
    if (heat->match != SC_NONE
            ? !sc_match_at(cup->at.event, heat->match)->fixture
            : count_expected(cup->at.event, heat) <= (heat->going ? heat->going : 1))
        decide(cup, heat);
}

/* How many it puts out, or will if they all come. */
static uint32_t count_losers(const ScHeat *heat) {
    uint32_t staying = 0;
    SC_EACH(const ScHeatSide, side, heat->sides)
        staying += !side->is_out && !side->goes_on;
    return heat->order.count > 0 ? staying : staying > heat->going ? staying - heat->going : 0;
}

/* Those who go out come after all who get through that round. */
static void settle_places(const Cup *cup) {
    const ScStage *stage = cup->at.stage;
    uint32_t *through = SC_NEW_ARRAY(cup->at.event->arena, uint32_t, cup->ladder.count),
             left = (uint32_t)stage->entrants.count;
    SC_EACH(const ScHeat, heat, stage->heats)
        through[heat->depth] = left -= count_losers(heat);
    for (size_t seed = 0; seed < stage->entrants.count; seed++)
        if (cup->places[seed] > 0)
            cup->places[seed] += through[stage->heats.items[cup->runs[seed].heat].depth];
    if (stage->entrants.count == 1)
        cup->places[0] = 1;
}

/* ---- Matches that it does not have ---- */

static const char *stray_text(const Cup *cup, uint32_t index, const ScHeat *heat,
                              uint32_t entrant) {
    ScEvent *event = cup->at.event;
    const char *name = sc_entrant_at(event, entrant)->name;
    ScIndexList others = {0};
    SC_EACH(const ScHeatSide, side, heat->sides) {
        if (side->entrant == SC_UNDECIDED_SIDE)
            return sc_format(event->arena, "it is not yet known whom `%s` meets next", name);
        if (side->entrant != entrant && sc_is_expected(event, heat, side))
            SC_PUSH(event->arena, others, side->entrant);
    }
    if (heat->match != SC_NONE || heat->order.count > 0)
        return sc_format(event->arena, "`%s` has no match to play here", name);
    ScIndexList sides = sc_sides_in(event, index);
    return sc_format(event->arena, "this match has %s, but `%s` is to meet %s",
                     sc_names_text(event, sides.items, sides.count), name,
                     sc_names_text(event, others.items, others.count));
}

/* One who is out may stand in a later match to make up its number, without a place. */
static bool is_making_up(const Cup *cup, const ScMatch *match, size_t side) {
    if (!match->fixture && match->by_side[side].sharers > 0)
        return false;
    const ScHeat *heat = &cup->at.stage->heats.items[run_of(cup, match->sides[side])->heat];
    for (size_t i = 0; i < heat->going && i < heat->order.count; i++)
        if (heat->sides.items[heat->order.items[i]].entrant == match->sides[side])
            return true;
    return false;
}

/* Only the earliest is reported, since the later ones follow from it. */
static void refuse_stray(const Cup *cup, uint32_t index) {
    const ScMatch *match = sc_match_at(cup->at.event, index);
    ScIndexList rows = {0};
    uint32_t named = match->sides[0];
    SC_EACH_SIDE(side, match) {
        const Run *run = run_of(cup, match->sides[side]);
        if (!run) {
            sc_refuse_unqualified(cup->at, index, match->sides[side]);
            return;
        }
        bool is_out = cup->places[run - cup->runs] > 1;
        if (is_out && run->latest != SC_NONE && !is_making_up(cup, match, side)) {
            sc_refuse_beaten(cup->at, index, side, run->latest);
            return;
        }
        named = cup->places[sc_entrant_value(&cup->seeds, named)] > 1 ? match->sides[side] : named;
        sc_add_rows_behind(cup->at, match->sides[side], run->latest, &rows);
    }
    uint32_t heat = run_of(cup, named)->heat;
    sc_refuse_stray(cup->at, index,
                    stray_text(cup, index, &cup->at.stage->heats.items[heat], named), rows);
}

/* The seeds of a match, as a heat that nobody goes on from. */
static ScHeat heat_of_match(const Cup *cup, uint32_t index) {
    ScHeat heat = {.match = index};
    ScIndexList sides = sc_sides_in(cup->at.event, index);
    SC_EACH(const uint32_t, entrant, sides) {
        if (run_of(cup, *entrant))
            SC_PUSH(cup->at.event->arena, heat.sides, (ScHeatSide){.entrant = *entrant});
    }
    return heat;
}

/* A retired division's seeds may be lost with its entrants. Its places can still be told from the
   rows: by the last round that each was in. Returns whether they are all played. */
static bool place_by_rows(Cup *cup, ScIndexList rows) {
    ScEvent *event = cup->at.event;
    size_t count = cup->at.stage->entrants.count;
    uint32_t *places = SC_NEW_ARRAY(event->arena, uint32_t, count), ahead = 0;
    cup->at.stage->heats.count = 0;
    cup->places = places;
    SC_EACH(const uint32_t, row, rows) {
        if (sc_match_at(event, *row)->fixture)
            return false;
    }
    ScHeat final = heat_of_match(cup, SC_LAST(rows));
    put_out(cup, &final, sc_finishers_of(cup->at, &final), true);
    uint32_t place = 0, round = sc_match_at(event, final.match)->round;
    for (size_t seed = 0; seed < count; seed++)
        ahead += places[seed] > 0;
    for (size_t i = rows.count - 1; i-- > 0;) {
        ScHeat heat = heat_of_match(cup, rows.items[i]);
        place = place && sc_match_at(event, heat.match)->round == round ? place : ahead + 1;
        round = sc_match_at(event, heat.match)->round;
        SC_EACH(const ScHeatSide, side, heat.sides) {
            uint32_t *own = &places[sc_entrant_value(&cup->seeds, side->entrant)];
            ahead += *own == 0;
            *own = *own ? *own : place;
        }
    }
    for (size_t seed = 0; seed < count; seed++)
        places[seed] = places[seed] ? places[seed] : ahead + 1;
    return true;
}

/* A tie only stops the event from going on, unless a later match may rest on it. */
static void report_faults(const Cup *cup, uint32_t stray) {
    ScEvent *event = cup->at.event;
    if (sc_has_errors(&cup->ties))
        sc_diagnostics_add(stray == SC_NONE ? &event->obstacles : event->misfits, &cup->ties);
    else if (stray != SC_NONE)
        refuse_stray(cup, stray);
    else
        sc_check_bracket_byes(cup->at, &cup->byes);
}

static bool play(ScAt at, ScGroup *group) {
    ScArena *arena = at.event->arena;
    ScStage *stage = at.stage;
    size_t count = stage->entrants.count;
    Cup cup = {at,
               ladder_of(at, count),
               sc_index_entrants(arena, stage->entrants),
               SC_NEW_ARRAY(arena, Run, count),
               SC_NEW_ARRAY(arena, uint32_t, count),
               .ties = {.arena = arena, .items = at.event->diagnostics->items}};
    ScIndexList rows = index_rows(&cup);
    build_bracket(&cup);
    SC_EACH(ScHeat, heat, stage->heats) {
        play_heat(&cup, heat);
        stage->last_round = heat->round > stage->last_round ? heat->round : stage->last_round;
    }
    settle_places(&cup);
    bool is_decided = stage->heats.count == 0 || SC_LAST(stage->heats).order.count > 0;
    uint32_t stray = SC_NONE;
    for (size_t i = rows.count; i-- > 0;)
        stray = is_taken(&cup, rows.items[i]) ? stray : rows.items[i];
    if (!sc_is_history(at.division))
        report_faults(&cup, stray);
    else if (stray != SC_NONE)
        is_decided = place_by_rows(&cup, rows);
    sc_order_by_places(at, group, cup.places);
    return is_decided;
}

/* ---- What is next ---- */

static bool is_ready(const ScHeat *heat) {
    bool are_known = true;
    SC_EACH(const ScHeatSide, side, heat->sides)
        are_known &= side->entrant != SC_UNDECIDED_SIDE;
    return are_known && heat->match == SC_NONE && heat->order.count == 0;
}

/* Those who are gone are listed only where a match would be too small without them. */
static ScIndexList line_up(ScEvent *event, const ScHeat *heat) {
    ScIndexList sides = {0};
    size_t count = count_expected(event, heat);
    SC_EACH(const ScHeatSide, side, heat->sides) {
        bool is_expected = sc_is_expected(event, heat, side);
        if (!is_expected && count++ >= sc_least_sides(event))
            continue;
        SC_PUSH(event->arena, sides, side->entrant);
        if (!is_expected)
            sc_diagnose(
                event->diagnostics, SC_SEVERITY_WARNING, "drop", NULL, 0,
                "`%s` is out, and is listed in round %u only because a match needs %u sides",
                sc_entrant_at(event, side->entrant)->name, (unsigned)heat->round,
                (unsigned)sc_least_sides(event))
                ->help = side->is_out ? "give their `forfeit` when you enter the result"
                                      : "leave their row empty, and it counts as a forfeit";
    }
    return sides;
}

/* Only those of the earliest round that has any. */
static void add_fixtures(ScAt at, const ScGroup *group, ScFixtureList *fixtures) {
    uint32_t round = SC_NONE;
    SC_EACH(const ScHeat, heat, at.stage->heats)
        round = is_ready(heat) && heat->round < round ? heat->round : round;
    SC_EACH(const ScHeat, heat, at.stage->heats) {
        if (!is_ready(heat) || heat->round != round)
            continue;
        if (heat->sides.count < sc_least_sides(at.event))
            SC_OBSTACLE(at.event, "entrants", 0,
                        "there are too few entrants for the stage `%s`: fewer than %u%s",
                        at.stage->plan->name, (unsigned)sc_least_sides(at.event),
                        sc_where_text(at.event, &group->section));
        else
            SC_PUSH(
                at.event->arena, *fixtures,
                (ScFixture){&group->section, round, heat->label, .sides = line_up(at.event, heat)});
    }
}

const ScStageSystem sc_heats_system = {.is_bracket = true,
                                       .can_overrun = true,
                                       .count_rounds = count_rounds,
                                       .play = play,
                                       .add_fixtures = add_fixtures};
