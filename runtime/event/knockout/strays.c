/* Rows that no tie of a knockout has taken. They are misfits, but for a retired division's. */
#include "runtime/event/knockout/pairs.h"

static bool is_between(const ScTie *tie, const uint32_t sides[2]) {
    size_t flip = tie->sides[0] != sides[0];
    return tie->sides[flip] == sides[0] && tie->sides[!flip] == sides[1];
}

/* The tie that a seed reached last, or NULL. */
static const ScTie *last_tie(const ScKnockout *knockout, uint32_t entrant) {
    uint32_t tie = sc_run_of(knockout, entrant)->tie;
    return tie == SC_NONE ? NULL : &knockout->at.stage->ties.items[tie];
}

/* These three return whether that was the row's fault. */
static bool refuse_extra_leg(const ScKnockout *knockout, uint32_t row) {
    ScEvent *event = knockout->at.event;
    const uint32_t *sides = sc_match_at(event, row)->sides;
    const ScTie *met = NULL;
    SC_EACH(const ScTie, tie, knockout->at.stage->ties)
        met = is_between(tie, sides) && tie->matches.count > 0 ? tie : met;
    if (!met || !knockout->at.stage->plan->legs)
        return false;
    SC_ROW_ERROR(event, "misfit", row, "the tie between %s needs no more matches than %s",
                 sc_names_text(event, sides, 2), sc_rows_text(event, met->matches))
        ->help = "remove this row, or correct those";
    return true;
}

static bool refuse_beaten(const ScKnockout *knockout, uint32_t row, size_t side) {
    uint32_t entrant = sc_match_at(knockout->at.event, row)->sides[side];
    const ScTie *tie = last_tie(knockout, entrant);
    if (!tie || tie->matches.count == 0 ||
        knockout->places[sc_entrant_value(&knockout->seeds, entrant)] <= 1)
        return false;
    sc_refuse_beaten(knockout->at, row, side, SC_LAST(tie->matches));
    return true;
}

static bool refuse_early(const ScKnockout *knockout, uint32_t row, size_t side) {
    ScEvent *event = knockout->at.event;
    uint32_t entrant = sc_match_at(event, row)->sides[side];
    const ScTie *tie = last_tie(knockout, entrant);
    if (!tie || tie->legs == 1 || tie->matches.count == 0 || tie->winner != SC_UNDECIDED_SIDE)
        return false;
    SC_ROW_ERROR(event, "misfit", row, "`%s` cannot play here, as the tie between %s is not over",
                 sc_entrant_at(event, entrant)->name, sc_names_text(event, tie->sides, 2))
        ->help = sc_format(event->arena, "it has only %s: enter the rest of it, or remove this row",
                           sc_rows_text(event, tie->matches));
    return true;
}

static void refuse_stray(const ScKnockout *knockout, uint32_t row) {
    ScEvent *event = knockout->at.event;
    const uint32_t *sides = sc_match_at(event, row)->sides;
    ScIndexList behind = {0};
    if (refuse_extra_leg(knockout, row))
        return;
    for (size_t side = 0; side < 2; side++) {
        const ScSeedRun *run = sc_run_of(knockout, sides[side]);
        if (!run) {
            sc_refuse_unqualified(knockout->at, row, sides[side]);
            return;
        }
        if (refuse_beaten(knockout, row, side) || refuse_early(knockout, row, side))
            return;
        sc_add_rows_behind(knockout->at, sides[side], run->latest, &behind);
    }
    sc_refuse_stray(knockout->at, row,
                    sc_format(event->arena, "%s do not meet here", sc_names_text(event, sides, 2)),
                    behind);
}

static void check_byes(const ScKnockout *knockout) {
    ScMap byes = {0};
    SC_EACH(const ScTie, tie, knockout->at.stage->ties) {
        for (uint32_t leg = 0; leg < tie->legs && tie->matches.count == 0; leg++)
            sc_allow_bye(knockout->at.event->arena, &byes, tie->winner, tie->round + leg);
    }
    sc_check_bracket_byes(knockout->at, &byes);
}

/* A level tie only stops the event from going on, unless a later match may rest on it. Only the
   earliest stray is reported, since the later ones follow from it. */
void sc_report_faults(const ScKnockout *knockout) {
    ScEvent *event = knockout->at.event;
    uint32_t stray = sc_first_stray(knockout);
    if (sc_has_misfits(event))
        return;
    sc_diagnostics_add(stray == SC_NONE ? &event->obstacles : event->misfits, &knockout->level);
    if (stray == SC_NONE)
        check_byes(knockout);
    else if (!sc_has_misfits(event))
        refuse_stray(knockout, stray);
}

/* The tie that a row begins. It is a final, or for third place, if it is the last of both. */
static ScTie tie_from(ScKnockout *knockout, const ScMatch *match) {
    const uint32_t *sides = match->sides;
    bool is_last = true;
    for (size_t side = 0; side < 2; side++)
        is_last &=
            sc_opponent_in(knockout->at.event, SC_LAST(sc_run_of(knockout, sides[side])->rows),
                           sides[side]) == sides[!side];
    ScTie tie = {"", .round = match->round, .legs = sc_legs_of(knockout->at.stage->plan, is_last),
                 .sides = {sides[0], sides[1]}};
    sc_play_legs(knockout, &tie);
    return tie;
}

/* A retired division's seeds may be lost with its entrants. Its places can still be told from the
   rows: by when each was knocked out, and then by whether they won their last tie. */
bool sc_place_by_rows(ScKnockout *knockout) {
    ScAt at = knockout->at;
    ScKnockout afresh = sc_start_knockout(at);
    size_t count = at.stage->entrants.count;
    uint64_t *merit = SC_NEW_ARRAY(at.event->arena, uint64_t, count);
    uint32_t *losses = SC_NEW_ARRAY(at.event->arena, uint32_t, count),
             lives = at.stage->plan->is_double ? 2 : 1;
    bool is_decided = true;
    at.stage->ties.count = 0;
    SC_EACH(const uint32_t, row, afresh.rows) {
        const ScMatch *match = sc_match_at(at.event, *row);
        if (sc_is_taken(&afresh, *row) || !sc_run_of(&afresh, match->sides[0]) ||
            !sc_run_of(&afresh, match->sides[1]))
            continue;
        ScTie tie = tie_from(&afresh, match);
        bool is_only_final =
            at.stage->plan->single_final && sc_is_taken(&afresh, SC_LAST(afresh.rows));
        is_decided &= tie.winner != SC_UNDECIDED_SIDE;
        for (size_t side = 0; side < 2 && tie.winner != SC_UNDECIDED_SIDE; side++) {
            uint32_t seed = sc_entrant_value(&afresh.seeds, tie.sides[side]);
            bool was_out = losses[seed] >= lives, won = tie.winner == tie.sides[side];
            merit[seed] = was_out ? merit[seed] + won : 2 * (uint64_t)match->round;
            losses[seed] += won ? 0 : is_only_final ? lives : 1;
        }
    }
    for (size_t seed = 0; seed < count; seed++) {
        knockout->places[seed] = 1;
        for (size_t other = 0; other < count && losses[seed] >= lives; other++)
            knockout->places[seed] += losses[other] < lives || merit[other] > merit[seed];
    }
    return is_decided;
}
