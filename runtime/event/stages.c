/* Takes a division through its stages, as far as the results go.

   A stage is set once the one before is over and it is clear who goes on. Only a stage that is set
   is played, so at most one is under way. Later ones may have fixtures, but no result. Each stage's
   rounds follow on from those of the one before. */
#include "runtime/event/replay.h"

#include <assert.h>

extern const ScStageSystem sc_round_robin_system, sc_swiss_system, sc_knockout_system,
    sc_heats_system;

const ScStageSystem *sc_system_of(const ScStagePlan *plan) {
    static const ScStageSystem *const systems[] = {
        [SC_STAGE_ROUND_ROBIN] = &sc_round_robin_system,
        [SC_STAGE_SWISS] = &sc_swiss_system,
        [SC_STAGE_KNOCKOUT] = &sc_knockout_system,
    };
    assert(plan->kind < SC_COUNT(systems));
    return plan->per_match ? &sc_heats_system : systems[plan->kind];
}

static size_t group_count(const ScStage *stage) {
    size_t count = stage->is_set ? stage->groups.count : stage->plan->groups;
    return count > 0 ? count : 1;
}

static void count_rounds(ScAt at, size_t entrants) {
    ScStage *stage = at.stage;
    size_t largest = (entrants + group_count(stage) - 1) / group_count(stage);
    SC_EACH(const ScGroup, group, stage->groups)
        largest = group->section.entrants.count > largest ? group->section.entrants.count : largest;
    uint32_t rounds = stage->system->count_rounds(at, largest);
    stage->last_round = rounds == SC_NONE ? 0 : stage->first_round + rounds - 1;
}

static size_t going_on(const ScStage *stage, size_t entrants) {
    size_t going = stage->plan->advance * group_count(stage) + stage->plan->best;
    return stage->plan->advance && going < entrants ? going : entrants;
}

/* Or SC_NONE. */
static uint32_t first_fixture(const ScEvent *event, ScIndexList matches) {
    SC_EACH(const uint32_t, match, matches) {
        if (sc_match_at(event, *match)->fixture)
            return *match;
    }
    return SC_NONE;
}

static void check_qualified(ScAt at) {
    ScEntrantMap qualified = sc_index_entrants(at.event->arena, at.stage->entrants);
    SC_EACH(const uint32_t, index, at.stage->matches) {
        const ScMatch *match = sc_match_at(at.event, *index);
        SC_EACH_SIDE(side, match) {
            if (!sc_holds_entrant(&qualified, match->sides[side])) {
                sc_refuse_unqualified(at, *index, match->sides[side]);
                return;
            }
        }
    }
}

/* Byes alone can end a bracket, but tables need a match. */
static void play_groups(ScAt at, bool has_all_groups) {
    ScStage *stage = at.stage;
    stage->is_over = (stage->has_bracket || sc_has_begun(at)) && has_all_groups &&
                     first_fixture(at.event, stage->matches) == SC_NONE;
    SC_EACH(ScGroup, group, stage->groups)
        stage->is_over &= stage->system->play(at, group);
}

/* A division on its way through the stages. */
typedef struct {
    ScIndexList rows, adjustments; /* that no stage has taken yet */
    ScIndexList seeds;             /* of the stage at hand, if they are known */
    bool has_seeds;
    size_t expected; /* how many there will be, at most */
} Progress;

static void take_rows(ScAt at, Progress *progress) {
    ScStage *stage = at.stage;
    stage->first_round = sc_stage_before(at) ? sc_stage_before(at)->last_round + 1 : 1;
    stage->is_set = progress->has_seeds;
    stage->has_bracket = stage->is_set && stage->system->is_bracket;
    if (stage->is_set) {
        sc_find_spares(at);
        stage->entrants = sc_with_spares(at, progress->seeds);
        sc_plan_groups(at);
    }
    count_rounds(at, progress->expected);
    if (stage->is_set)
        sc_apply_until(at, progress->rows, progress->adjustments);
    sc_take_rows(at, &progress->rows);
    /* A stage that has rows before it is known who is in it still has a table of them. */
    if (!stage->is_set && stage->matches.count > 0) {
        stage->entrants = sc_entrants_in(at.event, stage->matches);
        sc_plan_groups(at);
    }
}

/* Each step needs the rows to have fitted so far. Who may play in a bracket, and in what round,
   shows only as it is played. */
static void play_stage(ScAt at, Progress *progress) {
    ScStage *stage = at.stage;
    sc_check_sides(at);
    sc_check_finished(at);
    sc_check_lineups(at);
    if (!sc_has_misfits(at.event) && !stage->has_bracket)
        check_qualified(at);
    bool has_all_groups =
        !sc_has_misfits(at.event) && stage->groups.count > 0 && sc_fill_groups(at);
    if (!sc_has_misfits(at.event))
        sc_check_absences(at);
    if (sc_has_misfits(at.event))
        return;
    if (stage->is_set && !stage->ends_early)
        count_rounds(at, progress->expected);
    uint32_t planned = stage->last_round;
    if (!stage->has_bracket)
        stage->last_round = sc_check_rounds(at, planned);
    sc_take_adjustments(at, &progress->adjustments);
    if (sc_has_misfits(at.event) || stage->groups.count == 0)
        return;
    sc_rank_groups(at);
    if (stage->is_set)
        play_groups(at, has_all_groups);
    if (stage->has_bracket && !sc_has_misfits(at.event))
        sc_check_rounds(at, planned);
}

/* "round 2 has no row for `Cy` and `Di`", or NULL if the stage lacks only results. */
static const char *what_is_missing(ScAt at) {
    ScEvent *event = at.event;
    SC_EACH(const ScGroup, group, at.stage->groups) {
        const char *missing = at.stage->system->find_missing(at, group);
        if (missing)
            return missing;
    }
    return first_fixture(event, at.stage->matches) != SC_NONE ? NULL
                                                              : "its groups are not complete";
}

/* Later fixtures may be listed ahead, but a result among them rests on who went on. */
static void check_no_later_result(ScAt at, ScIndexList later) {
    ScEvent *event = at.event;
    SC_EACH(const uint32_t, match, later) {
        if (!sc_was_contested(sc_match_at(event, *match)))
            continue;
        SC_ROW_ERROR(event, "unplayed", *match,
                     "this result comes after the stage `%s`, where %s is still to be played",
                     at.stage->plan->name,
                     sc_row_text(event, first_fixture(event, at.stage->matches)))
            ->help = "enter that result, or a `forfeit`";
        return;
    }
}

/* While a stage lacks rows, one that seems to be a later stage's may well be one of those. */
static void check_nothing_follows(ScAt at, ScIndexList later) {
    ScEvent *event = at.event;
    uint32_t match = sc_first_pairing(event, later);
    if (match == SC_NONE || sc_is_history(at.division))
        return;
    const char *missing = what_is_missing(at);
    if (!missing) {
        check_no_later_result(at, later);
        return;
    }
    const char *name = at.stage->plan->name;
    SC_ROW_ERROR(event, "misfit", match,
                 "this match comes after the stage `%s`, which is not finished: %s", name, missing)
        ->help =
        sc_format(event->arena,
                  "add the missing matches, with no result if they are still to be played; or, "
                  "if this is one of them, correct its round%s",
                  at.stage->system->can_overrun
                      ? sc_format(event->arena, " or give `%s` as its `stage`", name)
                      : "");
}

uint32_t sc_play_stages(ScEvent *event, ScDivision *division, ScIndexList adjustments) {
    Progress progress = {division->matches, adjustments, division->entrants, true,
                         division->entrants.count};
    SC_EACH(const ScStagePlan, plan, event->plan->stages)
        SC_PUSH(event->arena, division->stages,
                (ScStage){.plan = plan, .system = sc_system_of(plan)});
    for (uint32_t i = 0; i < division->stages.count; i++) {
        ScAt at = {event, division, &division->stages.items[i]};
        if (i > 0) {
            ScAt before = {event, division, at.stage - 1};
            progress.has_seeds =
                before.stage->is_over && sc_advance(before, progress.rows, &progress.seeds);
            progress.expected = progress.has_seeds ? progress.seeds.count
                                                   : going_on(before.stage, progress.expected);
        }
        take_rows(at, &progress);
        if (!sc_has_misfits(event))
            play_stage(at, &progress);
        if (!sc_has_misfits(event) && at.stage->is_set && !at.stage->is_over)
            check_nothing_follows(at, progress.rows);
        if (sc_has_misfits(event)) {
            at.stage->groups.count = 0;
            return i;
        }
    }
    assert(progress.rows.count == 0 && progress.adjustments.count == 0);
    division->is_over = SC_LAST(division->stages).is_over;
    return SC_NONE;
}
