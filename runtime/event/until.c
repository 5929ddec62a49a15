/* `until`: who has finished a Swiss, and whether that ends it early.

   The conditions are read as each round begins, from the stage's rows before it. Like `unranked`,
   they see annulled matches too. This is done before the stage takes its rows, since those after
   an early end are the next stage's. */
#include "runtime/event/replay.h"

typedef struct {
    ScAt at;
    ScIndexList rows;               /* by round, with those that the stage carries */
    ScIndexList adjustments;        /* the stage's own */
    ScEntrantMap seats;             /* of the stage's entrants */
    uint32_t *last_row, *waits_for; /* by seat: the round of their last row, and of their first that
                                       does not count yet, or 0 */
} Race;

static void note_rows(const Race *race) {
    SC_EACH(const uint32_t, index, race->rows) {
        const ScMatch *match = sc_match_at(race->at.event, *index);
        SC_EACH_SIDE(side, match) {
            uint32_t seat = sc_entrant_value(&race->seats, match->sides[side]);
            if (seat == SC_NONE)
                continue;
            race->last_row[seat] = match->round;
            if (!race->waits_for[seat] && !sc_ledger_counts(race->at.event->ledger, match))
                race->waits_for[seat] = match->round;
        }
    }
}

/* As the round began, with or without the adjustments that give no round. */
static ScFigures *figures_at(ScArena *scratch, const Race *race, uint32_t round, bool undated) {
    ScEvent event = *race->at.event;
    event.arena = scratch;
    ScAt at = {&event, race->at.division, race->at.stage};
    ScIndexList earlier = {0};
    SC_EACH(const uint32_t, row, race->rows) {
        if (sc_match_at(&event, *row)->round < round)
            SC_PUSH(scratch, earlier, *row);
    }
    ScFigures *figures = sc_figures_of(at, at.stage->entrants, earlier, sc_first_carried(at));
    SC_EACH(const uint32_t, index, race->adjustments) {
        ScAdjustment adjustment = event.ledger->adjustments.items[*index];
        adjustment.entrant = sc_entrant_value(&race->seats, adjustment.entrant);
        if (adjustment.entrant != SC_NONE &&
            (adjustment.round ? adjustment.round < round : undated))
            SC_PUSH(scratch, figures->table.adjustments, adjustment);
    }
    return figures;
}

/* An adjustment with no round may have come at any time, so it undoes no row. */
static void find_finishers(const Race *race, uint32_t round) {
    ScStage *stage = race->at.stage;
    ScArena *arena = race->at.event->arena, *scratch = sc_arena_child(arena);
    ScFigures *all = figures_at(scratch, race, round, true),
              *dated = race->adjustments.count ? figures_at(scratch, race, round, false) : all;
    for (uint32_t seat = 0; seat < stage->entrants.count; seat++) {
        bool waits = race->waits_for[seat] && race->waits_for[seat] < round;
        if (!waits && sc_condition_met(all, &stage->plan->until, seat) &&
            (race->last_row[seat] < round || sc_condition_met(dated, &stage->plan->until, seat)))
            sc_map_intern(arena, &stage->finished, &stage->entrants.items[seat], sizeof(uint32_t),
                          round);
    }
    sc_arena_free(scratch);
}

/* Whether a group has enough for a match in the round, or later. Spares need someone to play. */
static bool can_go_on(const Race *race, const ScGroup *group, uint32_t round) {
    const ScEvent *event = race->at.event;
    size_t left = 0, spares = 0;
    SC_EACH(const uint32_t, entrant, group->section.entrants) {
        bool has_row = race->last_row[sc_entrant_value(&race->seats, *entrant)] >= round;
        if (sc_has_finished(race->at.stage, *entrant, round) ||
            (sc_has_dropped(event, *entrant, round) && !has_row))
            continue;
        left++;
        spares += sc_is_spare(race->at.stage, *entrant);
    }
    return left > spares && left >= sc_least_sides(event);
}

static bool ends_before(const Race *race, uint32_t round) {
    SC_EACH(const ScGroup, group, race->at.stage->groups) {
        if (can_go_on(race, group, round))
            return false;
    }
    return round > 1;
}

void sc_apply_until(ScAt at, ScIndexList rows, ScIndexList adjustments) {
    ScStage *stage = at.stage;
    ScArena *arena = at.event->arena;
    if (stage->plan->until.count == 0)
        return;
    ScIndexList known = sc_carried_rows(at), own = sc_rows_due(at, rows);
    SC_EACH(const uint32_t, row, own)
        SC_PUSH(arena, known, *row);
    Race race = {at,
                 sc_in_round_order(at.event, known),
                 sc_adjustments_due(at, adjustments),
                 sc_index_entrants(arena, stage->entrants),
                 SC_NEW_ARRAY(arena, uint32_t, stage->entrants.count),
                 SC_NEW_ARRAY(arena, uint32_t, stage->entrants.count)};
    note_rows(&race);
    uint32_t reached = own.count > 0 ? sc_last_round(at.event, own) + 1 : stage->first_round;
    for (uint32_t round = stage->first_round; round <= reached && round <= stage->last_round;
         round++) {
        find_finishers(&race, round);
        stage->ends_early = ends_before(&race, round);
        if (stage->ends_early)
            stage->last_round = round - 1;
    }
}

void sc_check_finished(ScAt at) {
    ScEvent *event = at.event;
    if (at.stage->finished.count == 0 || sc_is_history(at.division))
        return;
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        SC_EACH_SIDE(side, match) {
            uint32_t entrant = match->sides[side];
            if (!sc_has_finished(at.stage, entrant, match->round))
                continue;
            sc_offer_redraw(
                event,
                SC_SIDE_ERROR(event, "misfit", *index, side,
                              "`%s` is paired in round %u, but by `until` had finished the stage "
                              "`%s` before round %u",
                              sc_entrant_at(event, entrant)->name, (unsigned)match->round,
                              at.stage->plan->name,
                              (unsigned)sc_entrant_value(&at.stage->finished, entrant)),
                "correct the match; or, if an earlier result was corrected or adjusted, remove the "
                "later matches that it changes");
            break;
        }
    }
}
