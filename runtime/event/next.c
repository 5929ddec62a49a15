/* The matches to be played next. They come from the one stage of each division that is under way,
   and only once everything before their round has a result. */
#include "runtime/event/replay.h"

static int by_round(const void *a, const void *b, const void *context) {
    (void)context;
    return SC_ORDER(((const ScFixture *)a)->round, ((const ScFixture *)b)->round);
}

static void next_of_group(ScAt at, const ScGroup *group, ScFixtureList *fixtures) {
    const size_t *obstacles = &at.event->obstacles.counts[SC_SEVERITY_ERROR];
    size_t before = fixtures->count + *obstacles;
    unsigned least = sc_least_sides(at.event);
    at.stage->system->add_fixtures(at, group, fixtures);
    if (fixtures->count + *obstacles == before && !sc_has_begun(at))
        SC_OBSTACLE(at.event, "entrants", 0,
                    "there are too few entrants for the stage `%s`: fewer than %s%s",
                    at.stage->plan->name,
                    least == 2 ? "two" : sc_format(at.event->arena, "%u", least),
                    sc_where_text(at.event, &group->section));
}

/* Returns the latest round in which a group's new fixtures start, or SC_NONE if there are none. */
static uint32_t next_of_stage(ScAt at, ScFixtureList *all) {
    ScFixtureList fixtures = {0};
    uint32_t latest = 0;
    /* A team match that lacks games must have them, and their results, before a later round. */
    uint32_t short_round = at.stage->plan->lineup ? sc_first_short_round(at) : SC_NONE;
    SC_EACH(const ScGroup, group, at.stage->groups) {
        if (group->open_round > short_round)
            continue;
        uint32_t start = SC_NONE;
        size_t i = fixtures.count;
        for (next_of_group(at, group, &fixtures); i < fixtures.count; i++)
            start = fixtures.items[i].round < start ? fixtures.items[i].round : start;
        latest = start != SC_NONE && start > latest ? start : latest;
    }
    if (short_round != SC_NONE && (fixtures.count == 0 || short_round < latest)) {
        fixtures.count = 0;
        latest = short_round;
    }
    if (at.event->boards)
        fixtures = sc_fill_boards(at, fixtures);
    if (fixtures.count == 0)
        return SC_NONE;
    sc_sort(at.event->arena, fixtures.items, fixtures.count, sizeof(ScFixture), by_round, NULL);
    SC_EACH(ScFixture, fixture, fixtures) {
        fixture->balances_tables = at.stage->plan->style.balance_tables;
        SC_PUSH(at.event->arena, *all, *fixture);
    }
    return latest;
}

static void refuse_unplayed(ScEvent *event, const ScDivision *division, uint32_t before) {
    SC_EACH(const uint32_t, index, division->matches) {
        const ScMatch *match = sc_match_at(event, *index);
        if (!match->fixture || match->round >= before)
            continue;
        ScIndexList sides = sc_sides_in(event, *index);
        SC_OBSTACLE(event, "unplayed", match->line, "%s are still to play%s",
                    sc_names_text(event, sides.items, sides.count),
                    match->round ? sc_format(event->arena, ", in round %u", (unsigned)match->round)
                                 : "");
    }
}

/* It stops the event only if there is no other division to get on with. */
static void report_too_small(ScEvent *event, const ScDivision *division) {
    const ScStagePlan *first = event->plan->stages.items;
    bool is_alone = true;
    for (size_t i = 0; i < event->divisions.count && is_alone; i++)
        is_alone =
            event->divisions.items[i].is_too_small || sc_is_history(&event->divisions.items[i]);
    size_t groups = first->groups ? first->groups : 1;
    ScDiagnostic *remark =
        sc_diagnose(is_alone ? &event->obstacles : event->diagnostics,
                    is_alone ? SC_SEVERITY_ERROR : SC_SEVERITY_WARNING, "entrants",
                    event->entrants_file ? event->entrants_file : event->results_file, 0,
                    "there are too few entrants%s for the stage `%s`: it needs %zu, and has %zu",
                    sc_where_text(event, &(ScSection){.division = division->name}), first->name,
                    groups * sc_least_sides(event), division->entrants.count);
    remark->help = !is_alone
                       ? "it is left unpaired; add entrants to it, or move them to another division"
                   : groups > 1 ? "add entrants, or give the stage fewer groups"
                                : NULL;
}

/* SC_NONE, or as next_of_stage. */
static uint32_t next_of_division(ScEvent *event, ScDivision *division, ScFixtureList *fixtures) {
    if (division->is_too_small) {
        report_too_small(event, division);
        return SC_NONE;
    }
    SC_EACH(ScStage, stage, division->stages) {
        if (stage->is_set && !stage->is_over)
            return next_of_stage((ScAt){event, division, stage}, fixtures);
    }
    return SC_NONE;
}

ScFixtureList sc_event_next(ScEvent *event) {
    ScFixtureList fixtures = {0};
    if (event->misfits != event->diagnostics)
        sc_diagnostics_add(sc_has_misfits(event) ? &event->obstacles : event->diagnostics,
                           event->misfits);
    if (sc_has_errors(&event->obstacles))
        return fixtures;
    uint32_t *starts = SC_NEW_ARRAY(event->arena, uint32_t, event->divisions.count);
    for (size_t i = 0; i < event->divisions.count; i++)
        if (!sc_is_history(&event->divisions.items[i]))
            starts[i] = next_of_division(event, &event->divisions.items[i], &fixtures);
    size_t earlier = event->obstacles.list.count;
    for (size_t i = 0; i < event->divisions.count; i++)
        refuse_unplayed(event, &event->divisions.items[i], starts[i]);
    if (event->obstacles.list.count > earlier)
        SC_LAST(event->obstacles.list)->help = "first enter each result, or who forfeits";
    return fixtures;
}
